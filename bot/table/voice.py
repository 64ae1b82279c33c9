"""What a move says, and to whom."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.table.refusal import Refusal
from bot.table.state import Offered, Said
from bot.table.text import MAX_NOTE, clean, quote
from bot.table.tracker import Tracker
from bot.table.values import Line, Person, Tone


class Voice:
    """The part of a `Table` that gathers its words."""

    def __init__(self, me: Person) -> None:
        self.me = me
        self.said: list[Said] = []
        self._notes: list[Line] = []
        self._last: list[Said] = []
        self._whispers: list[Said] = []
        self._remarks: dict[str, dict[str, None]] = {}
        self._offers: list[Offered] = []
        self._called: set[int | None] = set()
        self._secret = False
        self._reader: int | None = None

    def say(
        self,
        text: str,
        tone: Tone | None = None,
        *,
        headline: str | bool = False,
        about: Tracker | None = None,
    ) -> None:
        """The headline is made of the first line, and of those that ask to be in it."""
        line = Line(text=text, tone=tone, secret=self._secret, reader=self._reader)
        self.said.append(Said(line, headline, about.id if about else None))

    def confide(self, text: str, *, headline: str | bool = False) -> None:
        """For the GMs alone, whoever reads the rest."""
        self.said.append(Said(Line(text=text, secret=True), headline, confided=True))

    def say_of(self, who: Person | None, text: str, *, headline: str | bool = False) -> None:
        """For a line with someone's own figures in it. An NPC's are confided."""
        if who and who.member is None:
            self.confide(text, headline=headline)
        else:
            self.say(text, headline=headline)

    def say_last(self, text: str, *, confided: bool = False) -> None:
        """For a cost, which is paid first but should not lead the reply."""
        secret, reader = confided or self._secret, None if confided else self._reader
        self._last.append(Said(Line(text=text, secret=secret, reader=reader), confided=confided))

    def call_on(self, who: Person | None) -> None:
        """Pings someone whose turn is not new. With an NPC or None, a GM."""
        self._called.add(who.member if who else None)

    def offer(self, offer: object, *, private: bool = False) -> None:
        """A way on from here. A manifest's `offers` gives it its buttons."""
        if (offered := Offered(offer, private or self._secret)) not in self._offers:
            self._offers.append(offered)

    def note(self, text: str | None) -> None:
        """Call it before rolling, as it may refuse. Notes follow everything else that is said."""
        if text and (note := clean(text)):
            if len(note) > MAX_NOTE:
                raise Refusal(f"A note is at most {MAX_NOTE} characters, not {len(note)}.")
            self._notes.append(
                Line(
                    text=quote(note, MAX_NOTE),
                    member=self.me.member,
                    secret=self._secret,
                    reader=self._reader,
                )
            )

    def whisper(self, text: str) -> None:
        """For the actor alone, and not for the history."""
        self._whispers.append(Said(Line(text=text)))

    def remark(self, sentence: str, about: object = "") -> None:
        """Said once, after all else. All that it is `about` is listed in place of its `{}`."""
        self._remarks.setdefault(sentence, {})[str(about)] = None

    @contextmanager
    def secretly(self, secret: bool = True, reader: int | None = None) -> Iterator[None]:
        """What is said, noted or rolled in here is for the GMs, and for `reader`."""
        outside = self._secret, self._reader
        if secret:
            self._secret, self._reader = True, reader
        try:
            yield
        finally:
            self._secret, self._reader = outside

    @property
    def transcript(self) -> tuple[Line, ...]:
        return (*(each.line for each in self.said), *self._notes)

    @property
    def _has_secret_lines(self) -> bool:
        return any(each.line.secret for each in self.said)
