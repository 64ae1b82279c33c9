"""Define the trackers of a turn of several actions."""

import re
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.fights.trackers import Plan
from bot.games.storyteller.trackers.pools import PreparedPool
from bot.table.games import trait_key
from bot.table.text import MAX_TYPED, count, escape, fold
from bot.table.tracker import Tracker, Wait
from bot.table.values import Key, Name, Person, Value, short_hash, stored_as
from bot.table.view import View

MAX_ACTIONS = 10
# Stems, so as to find "dodging", "parries", "defence", "defend", "defense" and "evade" in a name.
# A stem starts a word, or follows an underscore as in "quick_dodge".
DEFENCE_WORD = re.compile(r"(?<![^\W_])(?:dodg|block|parr[yi]|defen[cds]|evad)", re.IGNORECASE)


class TurnAction(Value):
    """One of the actions that a character declared for a turn."""

    name: Name
    reduced_pool: Annotated[PreparedPool, stored_as("declared")]
    """Its pool, less any dice that taking several actions costs."""
    text: Annotated[str, Field(max_length=MAX_TYPED)]
    """Its pool as it was typed. Typing that again also picks this action."""
    is_held: bool = False
    """Whether an attack has reserved it, and will roll it once the target answers."""
    attack_id: Key | None = None
    """The attack that reserved it. If it is held and this is None, any attack that was made with
    an action of this name may use it up or free it."""

    @property
    def id(self) -> str:
        """A hash of its name, for buttons. Two actions of one name have the same id."""
        return short_hash(trait_key(self.name), length=8)

    @property
    def is_defence(self) -> bool:
        return bool(DEFENCE_WORD.search(self.name))

    def is_same_as(self, other: "TurnAction") -> bool:
        """Whether both were declared in the same words, in whichever rounds."""
        return self.id == other.id and fold(self.text) == fold(other.text)


class DeclaredTurn(Plan):
    """The actions that a character has declared and not rolled yet."""

    kind: str = "turn"
    holder: Person
    unrolled_actions: Annotated[
        tuple[TurnAction, ...], Field(max_length=MAX_ACTIONS), stored_as("left")
    ] = ()
    in_fight: bool = False
    """Whether it is for a round of a fight, where actions are taken by name and in any order."""
    used_names: Annotated[tuple[Name, ...], Field(max_length=MAX_ACTIONS), stored_as("used")] = ()
    """The names of the actions that have been rolled. They are kept only in a fight."""

    noun: ClassVar[str] = "turn"
    how_to_start: ClassVar[str] = "Declare new actions with `/multiple`."
    board_section: ClassVar[str | None] = "Actions"
    is_transient: ClassVar[bool] = True

    @property
    def is_open(self) -> bool:
        """Whether it is still in play. In a fight it stays so after its last action is used."""
        return bool(self.unrolled_actions or self.used_names)

    @property
    def free_actions(self) -> list[TurnAction]:
        """The unrolled actions that no attack has reserved."""
        return [action for action in self.unrolled_actions if not action.is_held]

    @property
    def listing(self) -> str:
        """All its actions on one line, with the used ones struck out. An NPC's dice are hidden."""
        entries = [f"~~{escape(name)}~~" for name in self.used_names]
        for action in self.unrolled_actions:
            entry = escape(action.name)
            if not self.holder.is_npc:
                dice = count(action.reduced_pool.pool.dice, "die", "dice")
                entry += f" ({dice})"
            entries.append(entry)
        return ", ".join(entries)

    @property
    def left_for_own_turn(self) -> list[str]:
        """The names of the free actions, except for defences, which are used in others' turns."""
        return [action.name for action in self.free_actions if not action.is_defence]

    def replacing(self, action: TurnAction, new: TurnAction) -> Self:
        """Return the turn with `new` in place of `action`."""
        actions = list(self.unrolled_actions)
        for index, candidate in enumerate(self.unrolled_actions):
            if candidate is action:  # Not `==`, since a turn may have two equal actions.
                actions[index] = new
        return self.but(unrolled_actions=tuple(actions))

    def without(self, action: TurnAction) -> Self:
        """Return the turn after `action` has been used. Another that is equal to it stays."""
        remaining = tuple(other for other in self.unrolled_actions if other is not action)
        if self.in_fight:
            return self.but(unrolled_actions=remaining, used_names=(*self.used_names, action.name))
        # With no used names, the turn closes as soon as its last action is rolled.
        return self.but(unrolled_actions=remaining, used_names=())

    def summary(self, view: View) -> str:
        if not self.is_open:
            return ""
        return f"{self.holder} has {count(len(self.unrolled_actions), 'action')} left"

    def waits(self) -> list[Wait]:
        """Wait for the holder's next action, unless a fight says whose turn it is."""
        if self.unrolled_actions and not self.in_fight:
            return [Wait(self.holder, ping_text="next action", verb="take the next action")]
        return []


class ShorterTurn(Tracker):
    """An offer of fewer actions, made when a character declared more than they have dice for."""

    kind: str = "shorter-turn"
    holder: Person
    actions: Annotated[tuple[TurnAction, ...], Field(min_length=1, max_length=MAX_ACTIONS)]
    one_by_one: bool = False
    """Whether to roll only the first action, and offer the next with a button."""

    noun: ClassVar[str] = "shorter turn"

    @property
    def is_open(self) -> bool:
        """Never count as in play, so that it is on no list and is loaded only for its button."""
        return False
