"""Keep a roll's dice and what they were for, so that `/amend` can count them again.

A roll's *purpose* holds all that is needed to count it: the action, the task or the call.
"""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from bot.games.storyteller.trackers.actions import LastPool
from bot.games.storyteller.trackers.attempts import Attempt
from bot.games.storyteller.trackers.extended import Rest
from bot.games.storyteller.trackers.pools import Amendment, Difficulty, PreparedPool
from bot.table.tracker import Tracker
from bot.table.values import (
    Count,
    Key,
    Name,
    Person,
    Snowflake,
    Value,
    Words,
    short_hash,
    stored_as,
)
from rules.storyteller import HouseRules
from rules.storyteller.house import MIN_DIFFICULTY


class Purpose(Value):
    """What a roll was for."""

    @property
    def action_id(self) -> str | None:
        """The id of the action that the roll was for, if any."""
        return None

    def amended(self, who: Person, amendment: Amendment) -> Self:
        """Return this purpose as it would be if `who` had rolled on the amended terms."""
        return self


class ForAttempt(Purpose):
    """A `/wod` roll, a retry of one, or a repeat."""

    kind: Literal["attempt"] = "attempt"
    attempt: Attempt
    base_difficulty: Difficulty
    """Its difficulty before earlier failures were added."""
    task_name: Words = ""
    had_task: bool = False
    """Whether the table kept a count of failures under that name before this roll. If so, a roll
    that does not count failures says "no retry penalty"."""
    counts_failures: bool
    """Whether a failure offers a harder retry. It does not in combat, for example."""
    failures: Count = 0
    """The earlier failures that raised its difficulty."""
    is_combat: bool = False
    is_declared: bool = False
    """Whether it used up an action that was declared in a fight."""
    note: str | None = None

    def amended(self, who: Person, amendment: Amendment) -> Self:
        if amendment.difficulty:
            # The GM types the final difficulty, which includes 1 for each earlier failure.
            without_failures = amendment.difficulty - self.failures
            base_difficulty = max(MIN_DIFFICULTY, without_failures)
            typed = self.attempt.typed.amended(amendment.but(difficulty=base_difficulty))
        else:
            base_difficulty = self.base_difficulty
            typed = self.attempt.typed.amended(amendment)
        return self.but(attempt=self.attempt.but(typed=typed), base_difficulty=base_difficulty)


class ForTurn(Purpose):
    """One of the actions of `/multiple`, unless it is a roll of an extended action."""

    kind: Literal["turn"] = "turn"
    name: Name


class ForCall(Purpose):
    """An answer to `/call`. The call is among the trackers that the roll's entry changed."""

    kind: Literal["call"] = "call"


class ForAction(Purpose):
    """A roll in an extended, teamwork or resisted action."""

    action: Key
    """The action's id."""
    last_pools: tuple[LastPool, ...] = ()
    """The pools that the action remembers for each roller's next press of Roll, oldest first."""

    @property
    def action_id(self) -> str:
        return self.action

    def amended(self, who: Person, amendment: Amendment) -> Self:
        """Amend the pool that is remembered for `who`, so that their next Roll uses those terms."""
        last_pools = []
        for last_pool in self.last_pools:
            if last_pool.who.key == who.key:
                last_pools.append(last_pool.but(typed=last_pool.typed.amended(amendment)))
            else:
                last_pools.append(last_pool)
        return self.but(last_pools=tuple(last_pools))


class ForExtended(ForAction):
    """One roll toward the goal of an extended action."""

    kind: Literal["extended"] = "extended"
    number: Count
    """Which of the action's rolls it was, counted from 1."""
    name_in_turn: Words = ""
    """Its name among the actions of `/multiple`, if it was one of those."""
    rest: Rest | None = None
    """Until when the roller may not roll again, if the action allows one roll in each interval."""


class ForTeam(ForAction):
    """One member's roll in a round of teamwork."""

    kind: Literal["team"] = "team"
    share_id: Annotated[Key, stored_as("share")]
    """The id of the `Share`, the record of this member's result in the round."""
    is_last: bool
    """Whether everyone who was not away had now rolled. It is stored, so that amending the roll
    does not reopen the round for a player who has come back since."""
    number: Count = 0
    """Each round is one roll of the team's extended action. This says which, counted from 1."""
    rest: Rest | None = None
    """Until when the roller may not roll again, if the action allows one roll in each interval."""


class ForContest(ForAction):
    """A round of a resisted action, which has the throws of both sides."""

    kind: Literal["contest"] = "contest"


AnyPurpose = ForAttempt | ForTurn | ForCall | ForExtended | ForTeam | ForContest


class KeptThrow(Value):
    """One character's dice, and their pool as it is after any amendments."""

    who: Person
    prepared: PreparedPool
    faces: tuple[int, ...]
    """The faces that fell at first, in the order drawn. `ExtraDice` has any drawn later."""
    had_sheet: bool = False
    """Whether `who` had a sheet then. If they have none now, they have been deleted."""


class KeptRoll(Tracker):
    """A roll that can be amended. Only `/amend` loads it."""

    kind: str = "kept-roll"
    rolled_by: Person
    """The member who made the roll, who may be a GM acting for another."""
    purpose: Annotated[AnyPurpose, Field(discriminator="kind")] | None
    """It is None once someone who had a part in the roll has had their data erased."""
    throws: tuple[KeptThrow, ...]
    house: HouseRules
    is_secret: bool = False
    reader: Snowflake | None = None
    """The member who may read it although it is secret."""
    revisions: Annotated[tuple[int, ...], stored_as("entries")]
    """The revision of the history entry that rolled it, and then of each that amended it."""
    changed_ids: Annotated[tuple[Key, ...], stored_as("effects")]
    """The ids of the trackers that counting its result has changed, in any of those entries."""

    noun: ClassVar[str] = "roll"

    @property
    def is_open(self) -> bool:
        """A kept roll is never open, so it is not loaded with the table, listed or exported."""
        return False

    @property
    def extra_dice_id(self) -> str:
        """The id that its `ExtraDice` has, if there is one."""
        return short_hash(f"extra dice of {self.id}")

    def without_member(self, member: int) -> Self:
        """Return the roll emptied, if this member, whose data is being erased, had a part in it.

        It is not removed, so that its entry can still be undone. The caller makes `rolled_by`
        anonymous, as it does every `Person` who is that member.
        """
        people = [self.rolled_by, *(throw.who for throw in self.throws)]
        if any(person.member == member for person in people):
            return self.but(purpose=None, throws=(), reader=None)
        return self


class ExtraDice(Tracker):
    """The dice that amending a roll has added. Undo leaves them, so none is ever drawn twice."""

    kind: str = "extra-dice"
    faces: dict[int, tuple[int, ...]] = Field(default_factory=dict)
    """By the throw's place in `KeptRoll.throws`, the faces in the order drawn."""

    noun: ClassVar[str] = "set of dice"
    is_permanent: ClassVar[bool] = True

    @property
    def is_open(self) -> bool:
        """Like a kept roll, it is never loaded with the table."""
        return False
