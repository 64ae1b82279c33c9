"""Define `Table`, which gives a move the trackers, the actor's rights, dice, and ways to reply.

A *move* is the work of one command or button, and the *actor* is whoever used it. A *tracker* is
one thing that a table stores, such as a clock. `entry` is the history entry that the move will
write, and `reply` is what its answer will show. A *scene* is a channel with trackers of its own.
A *linked channel* is one that plays at another channel's table.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from typing import Any, TypeAlias

from bot.table.attendance import EMPTY_ATTENDANCE, OUTSIDE_SCENES
from bot.table.character import Npc
from bot.table.games import NO_GAMES, Games
from bot.table.house import HouseRules
from bot.table.journal import RecordingDice
from bot.table.members import NO_GMS, Gms, gms_in
from bot.table.refusal import NeedsAgreement, NoGm, NotFound, Refusal
from bot.table.scenes import MAX_SCENES
from bot.table.seen import OUT_OF_DATE, Outdated, Seen
from bot.table.speech import Speech
from bot.table.state import Actor, SpokenLine, State
from bot.table.text import fold, join_words, quote
from bot.table.tracker import T, Tracker
from bot.table.typed import suggest
from bot.table.values import PLAYERS, Audience, Line, Person
from bot.table.working_copy import WorkingCopy, check_quota, check_slot
from rules import Dice

Move: TypeAlias = Callable[["Table"], None]
"""Changes trackers and says what happened, or raises a `Refusal`."""
Reaction: TypeAlias = Callable[["Table", Any], None]
"""Takes the table and an event. See `Table.fire_event`."""
SkipAbsent: TypeAlias = Callable[["Table", Any, bool], bool]
"""Takes the table, a tracker and whether it is overdue. See `Table.skip_absent`."""

MOST_NAMES_OFFERED = 5

# The values of `reply.shown`, which says by tracker id how much of its card the reply shows.
WHOLE_CARD = True
BUTTONS_AND_WAITS = False


class Id(str):
    """The id of a tracker or a person, which a button gives where a command would give a name."""


class WholeName(str):
    """A typed name that must match in full, even where the start of a name is usually enough."""


class Table(WorkingCopy, Speech):
    """One move's own copy of a table. `move.make_move` runs the move and finishes it.

    As a `View` it finds trackers (`all`, `get`, `held_by`), as a `WorkingCopy` it changes them
    (`put`, `remove`), and as `Speech` it speaks (`say`, `to_gms`, `to_actor`). `me` is the actor.
    """

    def __init__(
        self, state: State, actor: Actor, dice: Dice, now: datetime, games: Games = NO_GAMES
    ) -> None:
        WorkingCopy.__init__(self, state, now, games)
        Speech.__init__(self, actor.person)
        self.actor = actor
        self._dice = dice

    def fresh_copy(self) -> "Table":
        """Return another table for the same actor, as this one was before the move began."""
        return Table(self.state, self.actor, self._dice, self.now, self.games)

    @contextmanager
    def as_member(self, member: Person) -> Iterator[None]:
        """Run this block with another member's name and rights, to repeat a step of their move."""
        real_actor = self.actor
        is_someone_else = member.member != self.me.member
        if is_someone_else:
            # Their Discord roles are not at hand, so give them the GM role if they are a GM.
            roles: frozenset[int] = frozenset()
            if self.state.gm_role and member.member in self.gm_ids:
                roles = frozenset([self.state.gm_role])
            self.actor = Actor(member, roles)
            self.me = member
        try:
            yield
        finally:
            self.actor = real_actor
            self.me = real_actor.person

    # Who may do what

    @property
    def gms(self) -> Gms:
        return gms_in(self.trackers)

    @property
    def has_gm_role(self) -> bool:
        """Whether the actor has the server's GM role."""
        return self.state.gm_role in self.actor.roles

    @property
    def is_gm(self) -> bool:
        """Whether the actor is a GM: by appointment, by role, in a DM, or in a timed move."""
        for gm in self.gms.appointed:
            if gm.member == self.me.member:
                return True
        is_in_dm = self.state.server is None
        return self.has_gm_role or is_in_dm or self.actor.is_timer

    @property
    def gm_ids(self) -> set[int | None]:
        """Every GM: the appointed, those who last played with the GM role, and an acting GM."""
        ids = {gm.member for gm in self.gms.appointed}
        if self.is_gm:
            ids.add(self.me.member)
        if self.state.gm_role:
            ids.update(self.state.ledger.gms_by_role)
        return ids

    @property
    def never_had_gm(self) -> bool:
        """Whether nobody was ever appointed, the server has no GM role, and the actor is no GM."""
        if self.is_gm or self.state.gm_role:
            return False
        return self.gms is NO_GMS  # A table whose GMs have all left has an empty `Gms` of its own.

    @property
    def needs_agreement(self) -> bool:
        """Whether another player must agree before the actor becomes the first GM."""
        return bool(self.other_members) and not self.actor.manages_channel

    @property
    def members(self) -> list[Person]:
        """The actor, and then the other members who have played here lately."""
        return [self.me, *self.other_members]

    @property
    def other_members(self) -> list[Person]:
        """The members who have played here lately, except for the actor."""
        others = [member for member in self.state.ledger.roster if member.key != self.me.key]
        # Sort by name, since the roster's own order would reveal who acted last, even in secret.
        return sorted(others, key=lambda member: member.name)

    @property
    def audience(self) -> Audience:
        """The actor as a reader, for filtering secrets."""
        return Audience(gm=self.is_gm, member=self.me.member)

    @property
    def seen(self) -> Seen:
        """What the actor may see of the table."""
        return self.seen_by(self.audience)

    def seen_by(self, audience: Audience) -> Seen:
        """Return what an audience may see of the table, as it is at this point of the move."""
        return Seen(self, audience)

    def require_gm(self, act: str) -> None:
        """Refuse anyone but a GM. `act` completes "Only a GM can …"."""
        if self.never_had_gm:
            raise NoGm(act)
        if not self.is_gm:
            raise Refusal(f"Only a GM can {act}. {self.whom_to_ask()}")

    def require_or_become_gm(self, act: str) -> None:
        """Require a GM, and let only a GM undo the move.

        At a table that never had a GM, a typed command makes the actor its first GM. A button
        does not. `act` completes "Only a GM can …".
        """
        if self.never_had_gm and self.actor.is_typed_command:
            self.become_first_gm()
        self.require_gm(act)
        self.entry.leave_undo_to_gms()

    def become_first_gm(self) -> None:
        """Make the actor the GM. A GM sees all secrets, so another player may have to agree."""
        if self.needs_agreement:
            raise NeedsAgreement
        self.put(Gms(appointed=(self.me,)))
        # The line does not go through `say`, because it must be public even in a secret move.
        announcement = Line(text=f"{self.me} is now this table's GM.", survives_undo=True)
        self.entry.said.append(SpokenLine(announcement))

    def whom_to_ask(self) -> str:
        """Write a sentence that names the GMs, or says how to appoint one."""
        gms = [str(gm) for gm in self.gms.appointed]
        if self.state.gm_role:
            gms.append(f"anyone with <@&{self.state.gm_role}>")
        if not gms:
            return "A member with Manage Channels can appoint one with `/gm add`."
        return f"Ask {join_words(gms, 'or')}."

    # Trackers

    def find(self, kind: type[T], name: str) -> T:
        """Return the open tracker with this name or `Id`, including its secret fields, or refuse.

        A tracker that the actor may not see gets the same refusal as one that does not exist.
        """
        if isinstance(name, Id):
            visible = _find_by_id(self.seen, kind, name)
        else:
            visible = _find_by_name(self.seen, kind, name)
        with_secrets = self.get(kind, visible.id)
        assert with_secrets  # `seen` is a filtered view of this table, so it has nothing more.
        return with_secrets

    def require_as_shown(self, tracker: Tracker, *, pressed: str, present: str) -> None:
        """Refuse a button press if its card is out of date, and show the current card instead.

        `pressed` is a hash of what the card showed, which the button carried. `present` is the
        same hash, computed now.
        """
        if pressed != present:
            raise Outdated(OUT_OF_DATE, tracker, self.seen)

    def require_free_name_and_room(self, tracker: Tracker) -> None:
        """Refuse a tracker whose name is taken, or that would exceed its quota."""
        seen = self.seen
        check_slot(tracker, whole=self, seen=seen)
        check_quota(tracker, self.trackers, seen)

    def add(self, tracker: T) -> T:
        """Store a new or renamed tracker if there is room for it, and return it as stored."""
        self.require_free_name_and_room(tracker)
        return self.put(tracker)

    # What the players know

    def reveal_npc(self, npc: Person) -> None:
        """Let players in this scene see the NPC's name."""
        # The players may be unable to read a linked channel, so only a scene there reveals an NPC.
        if self.scene is None and self.state.linked_channel:
            return
        sheets = self.held_by(Npc, npc)
        if not sheets and npc.is_npc:  # There is no sheet to record it on, so use the entry.
            self.entry.revealed_npcs.append(npc.key)
        for sheet in sheets:
            if not sheet.has_appeared(self):
                scenes_newest_first = (self.scene, *sheet.appeared_in)
                latest_scenes = scenes_newest_first[:MAX_SCENES]
                self.put(sheet.but(appeared_in=latest_scenes))

    def has_appeared(self, who: Person) -> bool:
        """Whether the players of this scene know of someone, so that news may name them."""
        return who.key in self.entry.revealed_npcs or self.seen_by(PLAYERS).has_appeared(who)

    def secretly_if_unmet(self, who: Person) -> AbstractContextManager[None]:
        """Keep what is said in this block from the players, if they have not met this NPC."""
        return self.secretly(secret=not self.has_appeared(who))

    def is_sheet_public(self, who: Person) -> bool:
        """Whether every player may read someone's sheet, so that a public card may use it."""
        return self.seen_by(PLAYERS).shows_sheet_of(who)

    # Calling on other packages

    def fire_event(self, event: object) -> None:
        """Run, within this move, the reactions that the manifests list for the event's type."""
        for react in self.games.reactions.get(type(event), ()):
            react(self, event)

    def skip_absent(self, tracker: Tracker, *, is_overdue: bool) -> bool:
        """Make a tracker skip the members who are away or, if it `is_overdue`, all it waits for.

        Return False if its kind has no way to skip anyone, or if this tracker cannot go on yet.
        """
        skip_absent = self.games.skip_absent.get(type(tracker))
        if skip_absent is None:
            return False
        has_gone_on = skip_absent(self, tracker, is_overdue)
        if not has_gone_on:
            return False
        self.entry.leave_undo_to_gms()
        return True

    # Dice and cards

    def dice_for(self, who: Person) -> RecordingDice:
        """Return the dice for someone's roll, whose faces the journal will keep.

        Only a GM can then undo the move, and its reply is a new message. A public roll for an NPC
        reveals the NPC to the players.
        """
        self.entry.leave_undo_to_gms()
        self.reply.send_as_new_message()
        if who.is_npc and not self.is_speaking_secretly:
            self.reveal_npc(who)
        dice = RecordingDice(self._dice, who.member, secret=self.is_speaking_secretly)
        self.entry.dice.append(dice)
        return dice

    @property
    def last_game_played(self) -> str:
        """The game last played in this channel, or else at the table outside scenes, if any."""
        attendances = self.state.ledger.attendances  # Who and what has been played in each place.
        for place in (self.attendance_key, OUTSIDE_SCENES):
            attendance = attendances.get(place, EMPTY_ATTENDANCE)
            if attendance.game:
                return attendance.game
        return ""

    @property
    def attendance_key(self) -> int:
        """The key in the ledger's `attendances` of the place where the move is made."""
        if self.scene:
            return self.scene
        return self.state.linked_channel or OUTSIDE_SCENES

    def count_as_game(self, game: str) -> None:
        """Note on the entry which game is being played, unless the move is secret.

        `move.make_move` makes it the game last played here, if the move rolled dice in public.
        """
        if not self.is_speaking_secretly:
            self.entry.game = game

    def cite_rules(self, house: HouseRules[Any]) -> None:
        """Record the rules that a roll is made under, and show them if they are not the usual.

        A public roll also records the rules' game, such as "wod", as the one last played here.
        """
        self.count_as_game(house.key)
        description = house.describe(self)
        self.entry.cite_rules(description)
        if house.at(self) != house.default:
            self.say.small_print(description)

    def show(self, tracker: Tracker, *, private: bool = False) -> None:
        """Put the tracker's whole card in the reply, or only in the reply's `private` part."""
        self.reply.shown[tracker.id] = WHOLE_CARD
        if private:
            self.reply.shown_privately.add(tracker.id)
        self._flag_npcs_named_like_members(tracker)

    def show_buttons(self, tracker: Tracker) -> None:
        """Put only the tracker's buttons, and whom it waits for, in the reply."""
        self.reply.shown[tracker.id] = BUTTONS_AND_WAITS
        self._flag_npcs_named_like_members(tracker)

    def _flag_npcs_named_like_members(self, tracker: Tracker) -> None:
        """If an NPC has a member's name, have the reply offer to hand the NPC to that member."""
        npcs = [person for person in tracker.people() if person.is_npc]
        for npc in npcs:
            if any(fold(member.name) == fold(npc.name) for member in self.members):
                self.reply.flag_possible_member(npc)


def _find_by_id(seen: Seen, kind: type[T], tracker_id: str) -> T:
    tracker = seen.get(kind, tracker_id)
    if tracker is None:
        raise Refusal(f"That {kind.noun} is no longer at this table. See `/board`.")
    if not tracker.is_open:
        raise Refusal(f"That {kind.noun} is over. {kind.how_to_start}")
    return tracker


def _find_by_name(seen: Seen, kind: type[T], name: str) -> T:
    matches = seen.named(kind, name)
    if matches:
        return matches[0]
    if kind.is_found_by_prefix and not isinstance(name, WholeName):
        matches = _with_prefix(seen, kind, name)
    if not matches:
        hint = _hint_for_unknown_name(seen, kind, name)
        raise NotFound(f"There is no {kind.noun} called {quote(name)} here.{hint}")
    if len(matches) > 1:
        names = join_words(matches[:MOST_NAMES_OFFERED], "or")
        raise Refusal(f"Several names start with {quote(name)}. Do you mean {names}?")
    return matches[0]


def _with_prefix(seen: Seen, kind: type[T], typed: str) -> list[T]:
    """List the trackers of a kind whose names start with the text."""
    prefix = fold(typed)
    if not prefix:
        return []
    return [tracker for tracker in seen.all(kind) if fold(tracker.name).startswith(prefix)]


def _hint_for_unknown_name(seen: Seen, kind: type[Tracker], name: str) -> str:
    """Write the last sentence of the refusal, with a space before it."""
    if seen.scene:
        outside_scenes = seen.in_scene(None)
        if outside_scenes.named(kind, name):
            return " This channel is a scene, and that one is outside it."

    suggestion = suggest(name, [tracker.name for tracker in seen.listed(kind)])
    if suggestion:
        return suggestion

    of_other_kinds = seen.named(Tracker, name)
    if of_other_kinds:
        namesake = of_other_kinds[0]
        has_name = bool(namesake.name)  # Blank text matches the trackers that have no name.
        is_on_board = bool(namesake.board_section)
        if has_name and is_on_board:
            return f" That is the name of the {namesake.noun}: see `/board`."
    return f" {kind.how_to_start}"


def show_all(table: Table, kind: type[Tracker], title: str, if_none: str) -> None:
    """Tell the actor alone the summary of each tracker of this kind that they may see."""
    seen = table.seen
    trackers = seen.listed(kind)
    if not trackers:
        table.to_actor.verdict(if_none)
        return
    table.to_actor.verdict(f"{title}: {len(trackers)}")
    for tracker in trackers:
        table.to_actor.change(f"- {tracker.summary(seen)}")
