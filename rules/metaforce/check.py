"""Roll a d12 check, and work out its odds.

A Complication hinders a check by some number of stages. A Contingency is a character's rating
against one type of Complication. It gives a bonus when that type hinders a check in which they are
proficient. Meta Dice are bonus dice, which are added to the total.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import Literal

from rules._meta_dice import MetaDie
from rules.dice import Dice, throw

SIDES = 12
CRITICAL_MARGIN = 10


@dataclass(frozen=True)
class HouseRules:
    """The rules on which tables differ."""

    stacking: Literal["add", "highest"] = "add"
    """Whether the stages of several Complications add up, or only the highest counts."""
    explode: bool = True
    """Whether a kept 12 adds another d12."""


class Mode(StrEnum):
    """How the d12 is rolled, from best to worst. Under Roll 1 no d12 is rolled: it counts as 1."""

    ADVANTAGE = "Advantage"
    NORMAL = "Normal"
    DISADVANTAGE = "Disadvantage"
    ROLL_1 = "Roll 1"


D12S_ROLLED = {Mode.ADVANTAGE: 2, Mode.NORMAL: 1, Mode.DISADVANTAGE: 2, Mode.ROLL_1: 0}


def ladder(stages: int, *, proficient: bool) -> Mode:
    """Return a check's mode, which each stage of Complication makes one step worse.

    With no stages it is Advantage for a proficient character, and Normal for any other.
    """
    modes = list(Mode)
    steps_down = stages
    if not proficient:
        steps_down += 1
    last_step = len(modes) - 1
    return modes[min(steps_down, last_step)]


@dataclass(frozen=True)
class Check:
    """All that is known of a check before the dice fall."""

    bonus: int = 0
    proficient: bool = False
    stages: int = 0
    """The stages of all its Complications together."""
    contingency: int = 0
    """The rating of the highest Contingency that applies to this check, or 0."""
    meta: tuple[MetaDie, ...] = ()
    """Its Meta Dice, apart from the Contingency's."""

    @property
    def mode(self) -> Mode:
        return ladder(self.stages, proficient=self.proficient)

    @property
    def flat_contingency(self) -> int:
        """The Contingency's flat bonus, for a proficient check that has dropped to Normal."""
        if self.proficient and self.mode is Mode.NORMAL:
            return self.contingency
        return 0

    @property
    def contingency_die(self) -> MetaDie | None:
        """The Contingency's Meta Die, which is rolled at Disadvantage and at Roll 1."""
        if not self.proficient or not self.contingency:
            return None
        if self.mode in (Mode.DISADVANTAGE, Mode.ROLL_1):
            return MetaDie.of_value(self.contingency)
        return None

    @property
    def meta_dice(self) -> tuple[MetaDie, ...]:
        """The Meta Dice in the order rolled: the Contingency's, then the others."""
        if self.contingency_die:
            return (self.contingency_die, *self.meta)
        return self.meta

    def keep(self, d12s: Sequence[int]) -> int:
        """Return the d12 that counts, or 1 if none was rolled."""
        if not d12s:  # The mode is Roll 1.
            return 1
        if self.mode is Mode.ADVANTAGE:
            return max(d12s)
        return min(d12s)  # The lower of two at Disadvantage, or the only one at Normal.


@dataclass(frozen=True)
class Roll:
    """A check, and the faces that fell for it."""

    check: Check
    d12s: tuple[int, ...]
    explosion: int
    """The d12 that a kept 12 added, or 0."""
    meta_faces: tuple[int, ...]
    """A face for each of the check's `meta_dice`, or empty to leave those out of the total."""

    @property
    def total(self) -> int:
        check = self.check
        total = check.keep(self.d12s) + self.explosion + check.bonus + check.flat_contingency
        # Not strict, since `check_odds` leaves `meta_faces` empty and adds those dice afterwards.
        for die, face in zip(check.meta_dice, self.meta_faces, strict=False):
            total += die.value(face)  # A Meta Die may have a minimum and a bonus.
        return total

    def passes(self, target: int) -> bool:
        return self.total >= target

    def is_critical(self, target: int) -> bool:
        return self.total >= target + CRITICAL_MARGIN


@dataclass(frozen=True)
class CheckOdds:
    totals: dict[int, Fraction]
    """The exact chance of each total, in ascending order of the totals."""

    def passes(self, target: int) -> Fraction:
        """Return the chance to meet the target."""
        chances = [chance for total, chance in self.totals.items() if total >= target]
        return sum(chances, start=Fraction(0))

    def is_critical(self, target: int) -> Fraction:
        """Return the chance to beat the target by 10 or more."""
        return self.passes(target + CRITICAL_MARGIN)

    @property
    def mean(self) -> Fraction:
        weighted_totals = [total * chance for total, chance in self.totals.items()]
        return sum(weighted_totals, start=Fraction(0))


def _explodes(kept_face: int, house: HouseRules) -> bool:
    return house.explode and kept_face == SIDES


def roll(dice: Dice, check: Check, house: HouseRules) -> Roll:
    """Roll a check: its d12s, one more if a kept 12 explodes, and then its Meta Dice."""
    d12s = throw(dice, count=D12S_ROLLED[check.mode], sides=SIDES)
    explosion = 0
    if _explodes(check.keep(d12s), house):
        explosion = dice.randint(1, SIDES)
    meta_faces = tuple(dice.randint(1, die.sides) for die in check.meta_dice)
    return Roll(check, d12s, explosion, meta_faces)


def check_odds(check: Check, house: HouseRules) -> CheckOdds:
    """Work out a check's odds by counting every way in which its dice can fall."""
    ways_by_total = _ways_without_meta_dice(check, house)
    for die in check.meta_dice:
        ways_by_total = _with_meta_die(ways_by_total, die)

    all_ways = ways_by_total.total()
    chances = {total: Fraction(ways_by_total[total], all_ways) for total in sorted(ways_by_total)}
    return CheckOdds(chances)


def _ways_without_meta_dice(check: Check, house: HouseRules) -> Counter[int]:
    """Count the ways to each total of the d12s and the flat bonuses."""
    faces = range(1, SIDES + 1)
    ways_by_total: Counter[int] = Counter()
    for d12s in product(faces, repeat=D12S_ROLLED[check.mode]):
        explodes = _explodes(check.keep(d12s), house)
        # The extra die is counted even when it is not rolled, so that all ways are equally likely.
        for extra_face in faces:
            explosion = extra_face if explodes else 0
            total = Roll(check, d12s, explosion, meta_faces=()).total
            ways_by_total[total] += 1
    return ways_by_total


def _with_meta_die(ways_by_total: Counter[int], die: MetaDie) -> Counter[int]:
    """Count the ways to each total once this die is added."""
    ways_with_die: Counter[int] = Counter()
    for total, ways in ways_by_total.items():
        for face in range(1, die.sides + 1):
            ways_with_die[total + die.value(face)] += ways
    return ways_with_die
