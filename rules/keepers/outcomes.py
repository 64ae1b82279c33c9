"""Roll a pool of d6s, each of which is read alone and given to one Outcome.

An Outcome is one thing at stake in the roll. Its Effect is its size, in segments of a progress
clock, and starts at the Peril, which is the level of danger. A Setup is a helper's roll to improve
an Effect. A player may strike a bargain that promises an Outcome a minimum result.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Literal

from rules.dice import Dice, RuleError, throw

MAX_EFFECT = 4


@dataclass(frozen=True)
class HouseRules:
    """The rules on which tables differ."""

    setups: Literal["capped", "stack"] = "capped"
    """An Outcome takes one improvement. With "stack", it may take a Setup on top of that."""


class Kind(StrEnum):
    """Whether an Outcome is a goal to reach, or a consequence to avoid."""

    GOAL = "goal"
    CONSEQUENCE = "consequence"


class Source(StrEnum):
    """What can improve an Outcome before the roll."""

    APTITUDE = "Aptitude"
    KNOWLEDGE = "Knowledge"
    ABILITY = "Ability"
    SETUP = "Setup"


class Result(IntEnum):
    """What one die gives its Outcome."""

    FAILURE = 0
    PARTIAL = 1
    SUCCESS = 2


@dataclass(frozen=True)
class Die:
    """A d6 that has been rolled, either alone or as the lower of two."""

    face: int
    dropped: int | None = None
    """The higher face, when this die is the lower of two."""

    def __post_init__(self) -> None:
        are_faces_valid = 1 <= self.face <= 6
        if self.dropped:
            are_faces_valid = 1 <= self.face <= self.dropped <= 6
        if not are_faces_valid:
            raise RuleError("A d6 shows 1 to 6.")


def starting_effect(kind: Kind, peril: int) -> int:
    """Return an Outcome's Effect before any change. It is `peril`, but at least 1 for a goal."""
    effect = int(peril)  # Callers pass a member of the enum `Peril`, and an Effect is not one.
    if kind is Kind.GOAL:
        return max(1, effect)
    return effect


def can_improve(already: Sequence[Source], source: Source, house: HouseRules) -> bool:
    """Whether `source` may improve an Outcome that those in `already` have improved.

    An Outcome takes one improvement. If Setups stack, it takes one Setup and one other source.
    """
    if house.setups != "stack":
        return not already
    if source is Source.SETUP:
        return Source.SETUP not in already
    return all(earlier is Source.SETUP for earlier in already)


def improved(kind: Kind, effect: int, steps: int = 1) -> int:
    """Return a goal's Effect raised, or a consequence's lowered. Negative steps do the reverse."""
    change = steps if kind is Kind.GOAL else -steps
    return max(0, min(MAX_EFFECT, effect + change))


def pool_size(dots: int, outcomes: int, bonus: int = 0, *, stressed: bool = False) -> int:
    """Return how many dice to roll for a rating of `dots`, with a die for each extra Outcome."""
    further_outcomes = outcomes - 1
    pool = dots + further_outcomes + bonus
    if stressed:
        pool -= 1
    return max(0, pool)


def roll(dice: Dice, pool: int, outcomes: int) -> tuple[Die, ...]:
    """Roll the pool. Every Outcome needs a die, so each missing die is the lower of two more."""
    rolled = [Die(face) for face in throw(dice, count=pool, sides=6)]
    missing = outcomes - pool
    for _ in range(missing):
        pair = throw(dice, count=2, sides=6)
        rolled.append(Die(face=min(pair), dropped=max(pair)))
    return tuple(rolled)


def crits(rolled: Sequence[Die]) -> int:
    """Count the crits: each 6 after the first is one."""
    sixes = sum(1 for die in rolled if die.face == 6)
    return max(0, sixes - 1)


def result_of(face: int, *, at_least: Result = Result.FAILURE, pushed: bool = False) -> Result:
    """Return a die's result: one step better if `pushed`, and never worse than `at_least`."""
    if face == 6:
        result = Result.SUCCESS
    elif face >= 4:
        result = Result.PARTIAL
    else:
        result = Result.FAILURE

    if pushed and result is not Result.SUCCESS:
        result = Result(result + 1)
    return max(at_least, result)


def segments(kind: Kind, effect: int, result: Result) -> int:
    """Return the segments that a goal gains, or that a consequence inflicts."""
    if result is Result.PARTIAL:
        return max(0, effect - 1)
    result_for_full_effect = Result.SUCCESS if kind is Kind.GOAL else Result.FAILURE
    if result is result_for_full_effect:
        return effect
    return 0
