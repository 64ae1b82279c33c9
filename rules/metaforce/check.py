"""A d12 check, its odds, and the ladder that Complications push it down."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import Literal

from rules._meta_dice import MetaDie
from rules.dice import Dice, throw

CRITICAL_MARGIN = 10


@dataclass(frozen=True)
class HouseRules:
    stacking: Literal["add", "highest"] = "add"
    explode: bool = True


class Mode(StrEnum):
    ADVANTAGE = "Advantage"
    NORMAL = "Normal"
    DISADVANTAGE = "Disadvantage"
    ROLL_1 = "Roll 1"


D12S = {Mode.ADVANTAGE: 2, Mode.NORMAL: 1, Mode.DISADVANTAGE: 2, Mode.ROLL_1: 0}


def ladder(stages: int, *, proficient: bool) -> Mode:
    """Proficiency starts at Advantage. Each stage is one step down, as far as Roll 1."""
    steps = list(Mode)
    return steps[min(len(steps) - 1, stages + (not proficient))]


@dataclass(frozen=True)
class Check:
    bonus: int = 0
    proficient: bool = False
    stages: int = 0
    contingency: int = 0
    """The highest Contingency for this Metaphor and one of the check's Complications."""
    meta: tuple[MetaDie, ...] = ()

    @property
    def mode(self) -> Mode:
        return ladder(self.stages, proficient=self.proficient)

    @property
    def flat_contingency(self) -> int:
        """Added as it is when Advantage was lost, and no more."""
        return self.contingency if self.proficient and self.mode is Mode.NORMAL else 0

    @property
    def contingency_die(self) -> MetaDie | None:
        """Rolled at Disadvantage and at Roll 1."""
        sunk = self.mode in (Mode.DISADVANTAGE, Mode.ROLL_1)
        fires = self.proficient and self.contingency and sunk
        return MetaDie.of_value(self.contingency) if fires else None

    @property
    def meta_dice(self) -> tuple[MetaDie, ...]:
        """In the order drawn: the Contingency's, then the others."""
        return (self.contingency_die, *self.meta) if self.contingency_die else self.meta

    def keep(self, d12s: Sequence[int]) -> int:
        return (max if self.mode is Mode.ADVANTAGE else min)(d12s, default=1)


@dataclass(frozen=True)
class Roll:
    check: Check
    d12s: tuple[int, ...]
    explosion: int
    meta_faces: tuple[int, ...]

    @property
    def total(self) -> int:
        check = self.check
        meta = sum(map(MetaDie.value, check.meta_dice, self.meta_faces))
        return check.keep(self.d12s) + self.explosion + check.bonus + check.flat_contingency + meta

    def passes(self, target: int) -> bool:
        return self.total >= target

    def is_critical(self, target: int) -> bool:
        return self.total >= target + CRITICAL_MARGIN


@dataclass(frozen=True)
class CheckOdds:
    totals: dict[int, Fraction]

    def passes(self, target: int) -> Fraction:
        return sum((p for total, p in self.totals.items() if total >= target), Fraction(0))

    def is_critical(self, target: int) -> Fraction:
        return self.passes(target + CRITICAL_MARGIN)

    @property
    def mean(self) -> Fraction:
        return sum((total * p for total, p in self.totals.items()), Fraction(0))


def _explodes(kept: int, house: HouseRules) -> bool:
    return house.explode and kept == 12


def roll(dice: Dice, check: Check, house: HouseRules) -> Roll:
    d12s = throw(dice, D12S[check.mode], 12)
    explosion = dice.randint(1, 12) if _explodes(check.keep(d12s), house) else 0
    return Roll(check, d12s, explosion, tuple(dice.randint(1, d.sides) for d in check.meta_dice))


def check_odds(check: Check, house: HouseRules) -> CheckOdds:
    ways: Counter[int] = Counter()
    for *d12s, extra in product(range(1, 13), repeat=D12S[check.mode] + 1):
        explosion = extra if _explodes(check.keep(d12s), house) else 0
        ways[Roll(check, tuple(d12s), explosion, ()).total] += 1
    for die in check.meta_dice:
        before, ways = ways, Counter()
        for (total, count), face in product(before.items(), range(1, die.sides + 1)):
            ways[total + die.value(face)] += count
    return CheckOdds({total: Fraction(ways[total], ways.total()) for total in sorted(ways)})
