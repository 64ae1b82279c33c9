"""Define the tracker of a resisted action.

In each round, the first dice pool to be given waits as `unrolled_pool` until the other side gives
theirs. A side's `margin` is the successes that it won in the round, and its `tally` is those of all
rounds. `ending` says how the contest ended, and is empty while it goes on.
"""

from typing import ClassVar, Self

from pydantic import model_validator

from bot.games.storyteller.trackers.actions import (
    CALLED_OFF,
    DECIDED,
    Action,
    Goal,
    OnBotch,
    Side,
    wait_for_ruling,
)
from bot.table.refusal import Refusal
from bot.table.text import escape
from bot.table.tracker import Wait
from bot.table.values import Person
from bot.table.view import View


class Contest(Action):
    """A resisted action between two sides: one round, or a race to a goal."""

    kind: str = "contest"
    sides: tuple[Side, Side]
    goal: Goal | None = None
    on_botch: OnBotch = "ask"

    noun: ClassVar[str] = "resisted action"
    command: ClassVar[str] = "resisted"
    how_to_start: ClassVar[str] = "Start one with `/resisted start`."

    @model_validator(mode="after")
    def _check_sides(self) -> Self:
        highest_tally = self.goal or 0  # A contest of one round keeps no tally.
        if any(side.tally > highest_tally for side in self.sides):
            raise ValueError("a tally is past its goal")
        # The pools are rolled as soon as the second is given, so two are never stored.
        have_both_entered = all(side.unrolled_pool for side in self.sides)
        if have_both_entered or self._has_one_person_on_both_sides():
            raise ValueError("a contest needs two sides, of which at most one has entered a pool")
        return self

    def _has_one_person_on_both_sides(self) -> bool:
        first, second = self.sides
        return first.who.key == second.who.key

    @property
    def awaits_ruling(self) -> bool:
        """Whether a side has a botch on which a GM has yet to rule."""
        return any(side.botch for side in self.sides)

    def people(self) -> list[Person]:
        return [side.who for side in self.sides]

    def with_person_replaced(self, old: Person, new: Person) -> Self:
        """Put `new` in the place of `old`, or refuse if they would oppose themselves."""
        contest = super().with_person_replaced(old, new)
        if contest._has_one_person_on_both_sides():
            raise Refusal(f"{new} would be on both sides of {self}. End it first.")
        return contest

    def without_member(self, member: int) -> Self:
        """For Forget me: end the contest if the member is on a side, and drop their pool."""
        contest = super().without_member(member)
        for side in self.sides:
            if side.who.member == member:
                contest = contest.with_side(side.but(unrolled_pool=None))
                contest = contest.but(ending=self.ending or CALLED_OFF)
        return contest

    def with_side(self, new_side: Side) -> Self:
        """Return a copy in which `new_side` replaces the same person's old side."""
        sides = list(self.sides)
        for index, side in enumerate(self.sides):
            if side.who.key == new_side.who.key:
                sides[index] = new_side
        return self.but(sides=tuple(sides))

    def at_difficulty(self, difficulty: int) -> Self:
        """Return a copy at a new difficulty, which also applies to a pool already entered."""
        contest = super().at_difficulty(difficulty)
        for side in self.sides:
            if side.unrolled_pool:
                pool = side.unrolled_pool.at_difficulty(difficulty)
                contest = contest.with_side(side.but(unrolled_pool=pool))
        return contest

    def standing(self, side: Side) -> str:
        """Name a side, with its tally if there is a goal, as in "Ana 2/5"."""
        if self.goal:
            return f"{side.who} {side.tally}/{self.goal}"
        return str(side.who)

    def summary(self, view: View) -> str:
        """Write the contest's line on the board."""
        first, second = self.sides
        line = f"{self}: {self.standing(first)} against {self.standing(second)}"
        if self.ending:
            line += f" · {self.outcome}"
        return line

    def news(self, was: Self | None, view: View) -> str:
        """Write a recap's line on what has changed. `was` is None if the contest is new."""
        came_and_went_unrolled = was is None and self.ending and not self.has_begun
        if came_and_went_unrolled:
            return ""
        return super().news(was, view)

    @property
    def outcome(self) -> str:
        """How the contest ended, in words."""
        if self.ending != DECIDED:
            return escape(self.ending)  # Any other ending is its own text, such as "tied".
        # A side that a GM has ruled out loses. Otherwise the tally decides, and then the margin.
        winner = max(self.sides, key=lambda side: (not side.is_out, side.tally, side.margin))
        return f"won by {winner.who}"

    def waits(self) -> list[Wait]:
        """List who must act next, so that they can be pinged."""
        if not self.is_open:
            return []
        if self.awaits_ruling:
            return [wait_for_ruling(roll_number=self.roll_count)]
        return [self.wait_for_roll(side.who) for side in self.sides if not side.unrolled_pool]
