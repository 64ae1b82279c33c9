"""What a move says and to whom, gathered into a journal entry and a reply.

A *move* is all that one command or button does to a table, and its *actor* is whoever makes it.
The journal, or history, keeps one entry for each move.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from bot.table.journal import Entry, RecordingDice, Throw, UndoRight
from bot.table.refusal import Offer, Refusal
from bot.table.state import Offered, PingRequest, SpokenLine
from bot.table.text import MAX_NOTE, clean, quote
from bot.table.tracker import Tracker, Wait
from bot.table.values import Audience, Line, Part, Person, Tone


class Voice(NamedTuple):
    """Says things to one audience. Each method fills one part of the reply's card.

    The methods may be called in any order, and they ignore empty text.
    """

    add_line: Callable[[Line], None]

    def verdict(self, text: str, tone: Tone | None = None) -> None:
        """Say who did what and how it came out. A notification shows only this."""
        self._say("verdict", text, tone)

    def words(self, text: str) -> None:
        """Add a reason or a warning, which stands under the verdict at full size."""
        self._say("words", text)

    def throw(self, text: str) -> None:
        """Add a row of dice."""
        self._say("throw", text)

    def change(self, text: str) -> None:
        """Add a row for a tally, a clock, a track or a wound that has changed."""
        self._say("change", text)

    def small_print(self, *pieces: str) -> None:
        """Add to the small print, from which a table can check the result."""
        for piece in pieces:
            self._say("working", piece)  # The journal stores the small print under that name.

    def repeat(self, line: Line) -> None:
        """Say a stored line again to this audience, even if it was a secret from them."""
        self.add_line(line.but(secret=False, reader=None))

    def _say(self, part: Part, text: str, tone: Tone | None = None) -> None:
        if text:
            self.add_line(Line(text=text, part=part, tone=tone))


class PendingEntry:
    """`table.entry`: what the move has said and rolled so far, and who may undo it.

    The actor may undo a move, unless it calls `leave_undo_to_gms` or `forbid_undo`. The last of
    those calls decides.
    """

    def __init__(self) -> None:
        self.said: list[SpokenLine] = []
        self.notes: list[SpokenLine] = []
        """The notes that the actor typed."""
        self.dice: list[RecordingDice] = []
        self.revealed_npcs: list[str] = []
        """The keys of the NPCs without a sheet whom the move shows to the players."""
        self.falls_announced: set[str] = set()
        """The keys of the people whom the move has already said to be down, or up again."""
        self.notice_for_next_gm = ""
        """Text to show to the next GM who makes a move. It may be a secret from the actor."""
        self.counts_as_play = True
        """Whether the move puts the actor on the roster of those who have played here."""
        self.amends: str | None = None
        """For `/amend`: the label, such as `12`, of the entry whose roll the move corrects."""
        self.game = ""
        """The game that the move rolls for, if that is no secret."""
        self._undo: UndoRight = "actor"
        self._rules = ""

    @property
    def transcript(self) -> tuple[SpokenLine, ...]:
        """All that goes into the history. The actor's notes come last."""
        return (*self.said, *self.notes)

    @property
    def has_secret_lines(self) -> bool:
        return any(said.line.secret for said in self.said)

    @property
    def is_undoable(self) -> bool:
        return self._undo != "nobody"

    def leave_undo_to_gms(self) -> None:
        """Let only a GM undo the move, as for a roll or a GM's ruling."""
        self._undo = "gm"

    def leave_undo_to_actor(self) -> None:
        """Let the actor undo the move though it rolled. Use it only if undoing gains no reroll."""
        self._undo = "actor"

    def forbid_undo(self) -> None:
        self._undo = "nobody"

    def leave_off_roster(self) -> None:
        """Keep the move from counting as the actor's having played here."""
        self.counts_as_play = False

    def cite_rules(self, rules: str) -> None:
        """Record the edition and the house rules that the move's dice were read under."""
        self._rules = rules

    def to_entry(
        self,
        *,
        label: str,
        at: datetime,
        actor: Person,
        channel: int | None,
        scene: int | None,
        linked: int | None,
    ) -> Entry:
        """Return the entry as the journal stores it.

        `linked` is the channel of a move outside any scene, if it uses another channel's table.
        """
        throws: list[Throw] = []
        for dice in self.dice:
            throws += dice.throws()
        return Entry(
            label=label,
            at=at,
            actor=actor,
            lines=tuple(said.line for said in self.transcript),
            throws=tuple(throws),
            rules=self._rules,
            undo_right=self._who_may_undo(actor),
            amends=self.amends,
            channel=channel,
            scene=scene,
            linked_channel=linked,
        )

    def _who_may_undo(self, actor: Person) -> UndoRight:
        if self._undo != "actor":
            return self._undo
        actor_as_player = Audience(member=actor.member)
        if all(said.line.is_for(actor_as_player) for said in self.said):
            return "actor"
        # The move has a secret part. If the player could undo it, a refusal would tell them that
        # the secret had changed since.
        return "gm"


class PendingReply:
    """`table.reply`: whatever the reply needs that the history does not keep."""

    def __init__(self) -> None:
        self.said_to_actor: list[SpokenLine] = []
        self.offers: list[Offered] = []
        self.pings: list[PingRequest] = []
        self.shown: dict[str, bool] = {}
        """By tracker id: True shows its whole card, False only its buttons and who is awaited."""
        self.shown_privately: set[str] = set()
        self.name_explanations: dict[str, dict[str, None]] = {}
        """For `explain_name`: the names to list in each sentence, in a dict as an ordered set."""
        self.possible_members: dict[Person, str] = {}
        """The NPCs who may really be members, each with the notice to give."""
        self._is_new_message = False
        self._is_private = False
        self._pings_new_turns = True

    @property
    def is_new_message(self) -> bool:
        return self._is_new_message

    @property
    def is_private(self) -> bool:
        return self._is_private

    @property
    def pings_new_turns(self) -> bool:
        """Whether the reply pings those whose turn it has become."""
        return self._pings_new_turns

    def send_as_new_message(self) -> None:
        """Post the reply as a new message, since an edit of the pressed card would be missed."""
        self._is_new_message = True

    def keep_odds_private(self) -> None:
        """If the reply is a card of odds, show it to the actor alone, since it uses a secret."""
        self._is_private = True

    def skip_turn_pings(self) -> None:
        """Ping nobody for a turn that this move only restores or moves to another scene."""
        self._pings_new_turns = False

    def explain_name(self, sentence: str, name: object) -> None:
        """Have the reply say how a typed name was understood.

        Each sentence is said once, with all the names that were given for it in place of its `{}`.
        """
        names = self.name_explanations.setdefault(sentence, {})
        names[str(name)] = None

    def flag_possible_member(self, npc: Person, notice: str = "") -> None:
        """Mark an NPC whose name may have been meant as a member's.

        If a tracker names the NPC when the move ends, the reply shows `notice` and the button
        "It's a member". The first notice that is not empty is the one that is kept.
        """
        earlier_notice = self.possible_members.get(npc)
        if not earlier_notice:
            self.possible_members[npc] = notice


class Speech:
    """The part of a `Table` that takes what a move says, as in `table.say.verdict(...)`."""

    def __init__(self, me: Person) -> None:
        self.me = me
        """The actor: whoever makes the move."""
        self.entry = PendingEntry()
        self.reply = PendingReply()
        # What the enclosing `secretly`, `on_sheet_of` and `about` blocks have set.
        self._is_secret = False
        self._secret_reader: int | None = None
        self._sheet_owner: int | None = None
        self._about_tracker: str | None = None

    @property
    def say(self) -> Voice:
        """Speak to the table, in the reply and in the history."""
        return Voice(self._add_for_table)

    @property
    def to_gms(self) -> Voice:
        """Speak to the GMs alone, even within a secret roll that is revealed later."""
        return Voice(self._add_for_gms)

    @property
    def to_actor(self) -> Voice:
        """Speak to the actor alone, and leave it out of the history."""
        return Voice(self._add_for_actor)

    @property
    def to_history(self) -> Voice:
        """Write only in the history, for what the reply shows on a tracker's card."""
        return Voice(self._add_for_history)

    def say_secretly_if_npc(self, who: Person | None) -> Voice:
        """Return `to_gms` for an NPC, whose figures are secret, and `say` for anyone else."""
        is_npc = who is not None and who.is_npc
        return self.to_gms if is_npc else self.say

    @contextmanager
    def secretly(self, secret: bool = True, reader: int | None = None) -> Iterator[None]:
        """Keep what is said, noted or rolled in this block for the GMs, and the member `reader`.

        If `secret` is false, the block changes nothing.
        """
        was_secret = self._is_secret
        previous_reader = self._secret_reader
        if secret:
            self._is_secret = True
            self._secret_reader = reader
        try:
            yield
        finally:
            self._is_secret = was_secret
            self._secret_reader = previous_reader

    @contextmanager
    def on_sheet_of(self, who: Person) -> Iterator[None]:
        """Keep what is said or noted in this block for the character's player and the GMs."""
        previous_owner = self._sheet_owner
        self._sheet_owner = who.member
        try:
            with self.secretly(reader=who.member):
                yield
        finally:
            self._sheet_owner = previous_owner

    @property
    def is_speaking_secretly(self) -> bool:
        """Whether the move is inside a block that the players do not hear."""
        return self._is_secret

    @property
    def secret_reader(self) -> int | None:
        """The member who, besides the GMs, hears what the move now says in secret."""
        return self._secret_reader

    @contextmanager
    def about(self, tracker: Tracker) -> Iterator[None]:
        """Put what is said in this block on the tracker's own card, if the reply shows that."""
        previous_tracker = self._about_tracker
        self._about_tracker = tracker.id
        try:
            yield
        finally:
            self._about_tracker = previous_tracker

    def note(self, text: str | None) -> None:
        """Quote what the actor typed as a note. Call it before rolling, since it may refuse."""
        if not text:
            return
        note = clean(text)
        if not note:
            return
        if len(note) > MAX_NOTE:
            raise Refusal(f"A note is at most {MAX_NOTE} characters, not {len(note)}.")
        line = Line(text=quote(note, MAX_NOTE), member=self.me.member)
        self.entry.notes.append(SpokenLine(self._with_secrecy(line)))

    def offer(self, offer: Offer, *, private: bool = False) -> None:
        """Put the buttons for a next step, such as Try again, on the reply."""
        offered = Offered(offer, private=private or self._is_secret)
        if offered not in self.reply.offers:
            self.reply.offers.append(offered)

    def ping(self, wait: Wait) -> None:
        """Ping the person in `wait`. Anyone whose turn begins with this move is pinged anyway."""
        self.reply.pings.append(PingRequest(wait, self._about_tracker))

    def _add_for_table(self, line: Line) -> None:
        self.entry.said.append(SpokenLine(self._with_secrecy(line), self._about_tracker))

    def _add_for_history(self, line: Line) -> None:
        spoken = SpokenLine(self._with_secrecy(line), self._about_tracker, in_reply=False)
        self.entry.said.append(spoken)

    def _add_for_gms(self, line: Line) -> None:
        # `secret` hides the line now. `is_for_gms_only` keeps it hidden if the roll is revealed.
        self.entry.said.append(SpokenLine(line.but(secret=True), is_for_gms_only=True))

    def _add_for_actor(self, line: Line) -> None:
        self.reply.said_to_actor.append(SpokenLine(line))

    def _with_secrecy(self, line: Line) -> Line:
        """Make the line as secret as the enclosing blocks ask."""
        if not self._is_secret:
            return line
        # A line about a sheet belongs to its player, and is removed if they have their data erased.
        owner = self._sheet_owner or line.member
        return line.but(secret=True, reader=self._secret_reader, member=owner)
