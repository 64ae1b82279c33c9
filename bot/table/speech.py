"""Let a move choose whom it speaks to."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.table.pending import PendingEntry, PendingReply
from bot.table.refusal import Offer, Refusal
from bot.table.state import Offered, PingRequest, Said
from bot.table.text import MAX_NOTE, clean, quote
from bot.table.tracker import Tracker, Wait
from bot.table.values import Line, Person
from bot.table.voice import Voice


class Speech:
    """This is the part of a `Table` that takes what a move says, as in `table.say.verdict(...)`."""

    def __init__(self, me: Person) -> None:
        self.me = me
        self.entry, self.reply = PendingEntry(), PendingReply()
        self._secret = False
        self._reader: int | None = None
        self._sheet_of: int | None = None
        self._about: str | None = None

    @property
    def say(self) -> Voice:
        """Speak to the table, in the reply and in the history."""
        return Voice(self._keep)

    @property
    def confide(self) -> Voice:
        """Speak to the GMs alone, even within a secret roll that is revealed later."""
        said = self.entry.said
        return Voice(lambda line: said.append(Said(line.but(secret=True), confided=True)))

    @property
    def whisper(self) -> Voice:
        """Speak to the actor alone, and leave it out of the history."""
        return Voice(lambda line: self.reply.whispers.append(Said(line)))

    @property
    def log(self) -> Voice:
        """Write only in the history, for what the reply shows on a tracker's card."""
        return Voice(partial(self._keep, in_reply=False))

    def say_of(self, who: Person | None) -> Voice:
        """Return the voice for someone's own figures: `confide` for an NPC, and else `say`."""
        return self.confide if who and who.member is None else self.say

    @contextmanager
    def secretly(self, secret: bool = True, reader: int | None = None) -> Iterator[None]:
        """Keep what is said, noted or rolled in this block for the GMs, and for `reader`."""
        outside = self._secret, self._reader
        if secret:
            self._secret, self._reader = True, reader
        try:
            yield
        finally:
            self._secret, self._reader = outside

    @contextmanager
    def on_sheet_of(self, who: Person) -> Iterator[None]:
        """Keep what is said or noted in this block for the character's player and the GMs."""
        outside = self._sheet_of
        self._sheet_of = who.member
        try:
            with self.secretly(reader=who.member):
                yield
        finally:
            self._sheet_of = outside

    @property
    def is_speaking_secretly(self) -> bool:
        """Tell whether the move is inside a block that the players do not hear."""
        return self._secret

    @contextmanager
    def about(self, tracker: Tracker) -> Iterator[None]:
        """Put what is said in this block on the tracker's own card, if the reply shows that."""
        outside, self._about = self._about, tracker.id
        try:
            yield
        finally:
            self._about = outside

    def note(self, text: str | None) -> None:
        """Quote what the actor typed as a note. Call it before rolling, since it may refuse."""
        if text and (note := clean(text)):
            if len(note) > MAX_NOTE:
                raise Refusal(f"A note is at most {MAX_NOTE} characters, not {len(note)}.")
            line = Line(text=quote(note, MAX_NOTE), member=self.me.member)
            self.entry.notes.append(Said(self._addressed(line)))

    def offer(self, offer: Offer, *, private: bool = False) -> None:
        """Offer a next step, such as Try again. A manifest's `offers` gives it its buttons."""
        if (offered := Offered(offer, private or self._secret)) not in self.reply.offers:
            self.reply.offers.append(offered)

    def ping(self, wait: Wait) -> None:
        """Ping someone whose turn is not new. One whose turn is new is pinged without this."""
        self.reply.pings.append(PingRequest(wait, self._about))

    def _keep(self, line: Line, *, in_reply: bool = True) -> None:
        self.entry.said.append(Said(self._addressed(line), self._about, in_reply=in_reply))

    def _addressed(self, line: Line) -> Line:
        if not self._secret:
            return line
        return line.but(secret=True, reader=self._reader, member=self._sheet_of or line.member)
