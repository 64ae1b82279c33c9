"""Gather a move's journal entry and its reply, while the move is being made."""

from datetime import datetime

from bot.table.journal import Entry, UndoRight
from bot.table.recording_dice import RecordingDice
from bot.table.state import Offered, PingRequest, Said
from bot.table.values import Audience, Person


class PendingEntry:
    """This is `table.entry`: what the move has said and rolled so far, and who may undo it.

    The actor may undo a move, unless it calls one of the two methods for that. The last call holds.
    """

    def __init__(self) -> None:
        self.said: list[Said] = []
        self.notes: list[Said] = []
        self.dice: list[RecordingDice] = []
        self.appearing: list[str] = []
        """The keys of the NPCs without a sheet whom the move shows to the players."""
        self.for_gm = ""
        """Word for the next GM who makes a move, of something that the actor may not know."""
        self.is_play = True
        self._undo: UndoRight = "actor"
        self._rules = ""

    @property
    def transcript(self) -> tuple[Said, ...]:
        """Return all that goes into the history. The actor's notes come last."""
        return (*self.said, *self.notes)

    @property
    def has_secret_lines(self) -> bool:
        """Tell whether any of what was said is secret."""
        return any(each.line.secret for each in self.said)

    @property
    def is_undoable(self) -> bool:
        """Tell whether anyone will be able to undo the move."""
        return self._undo != "nobody"

    def leave_undo_to_gms(self) -> None:
        """Let only a GM undo the move, as for a roll or a GM's ruling."""
        self._undo = "gm"

    def forbid_undo(self) -> None:
        """Let nobody undo the move."""
        self._undo = "nobody"

    def leave_off_roster(self) -> None:
        """Keep the move from counting as the actor's having played here."""
        self.is_play = False

    def cite_rules(self, rules: str) -> None:
        """Record the edition and the house rules that the move's dice were read under."""
        self._rules = rules

    def finished(
        self,
        label: str,
        at: datetime,
        actor: Person,
        channel: int | None,
        scene: int | None,
        linked: int | None,
    ) -> Entry:
        """Return the entry as the journal stores it."""
        undo = self._undo
        as_player = Audience(member=actor.member)
        # Whether a player's undo goes through would tell them if a secret had changed since.
        if undo == "actor" and not all(each.line.is_for(as_player) for each in self.said):
            undo = "gm"
        return Entry(
            label=label,
            at=at,
            actor=actor,
            lines=tuple(each.line for each in self.transcript),
            throws=tuple(throw for dice in self.dice for throw in dice.throws()),
            rules=self._rules,
            undo=undo,
            channel=channel,
            scene=scene,
            linked=linked,
        )


class PendingReply:
    """This is `table.reply`: whatever the reply needs that the history does not keep."""

    def __init__(self) -> None:
        self.whispers: list[Said] = []
        self.offers: list[Offered] = []
        self.pings: list[PingRequest] = []
        self.shown: dict[str, bool] = {}
        self.shown_privately: set[str] = set()
        self.remarks: dict[str, dict[str, None]] = {}
        self.doubted_npcs: dict[Person, str] = {}
        self._is_new_message = self._is_private = False
        self._pings_new_turns = True

    @property
    def is_new_message(self) -> bool:
        """Tell whether `send_as_new_message` was called."""
        return self._is_new_message

    @property
    def is_private(self) -> bool:
        """Tell whether `keep_private` was called."""
        return self._is_private

    @property
    def pings_new_turns(self) -> bool:
        """Tell whether the reply pings those whose turn it has become."""
        return self._pings_new_turns

    def send_as_new_message(self) -> None:
        """Post the reply, and do not edit the pressed card, where it would be missed."""
        self._is_new_message = True

    def keep_private(self) -> None:
        """Show a card of odds to the actor alone, because another's figures went into it."""
        self._is_private = True

    def skip_turn_pings(self) -> None:
        """Ping nobody for a turn that this move only restores or moves to another scene."""
        self._pings_new_turns = False

    def remark(self, sentence: str, name: object) -> None:
        """Tell how a name was read. All such names are listed in place of the sentence's `{}`."""
        self.remarks.setdefault(sentence, {})[str(name)] = None

    def doubt_npc(self, npc: Person, notice: str = "") -> None:
        """Offer the button It's a member, if the NPC holds anything when the move ends."""
        self.doubted_npcs[npc] = self.doubted_npcs.get(npc) or notice
