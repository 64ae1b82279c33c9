"""Roll a pool of d10s. Each that reaches the difficulty is a success, and 1s can cancel those.

A botch is a critical failure, caused by 1s. The odds are worked out with these same functions, so
they always agree with real rolls.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import Dice, RuleError, throw
from rules.storyteller.house import HouseRules, check_difficulty

SIDES = 10
MAX_AUTO = 20


@dataclass(frozen=True)
class Pool:
    """All that is known before the d10s fall."""

    dice: int
    difficulty: int = 6
    specialty: bool = False
    """Whether the character's specialty applies. The house rules say what that gives."""
    willpower: bool = False
    """Whether a point of Willpower is spent, for one success that cannot be cancelled."""
    no_botch: bool = False
    """Whether 1s do nothing, as in damage and soak."""
    auto: int = 0
    """Automatic successes. 1s can cancel them."""

    def __post_init__(self) -> None:
        if self.dice < 1:
            raise RuleError(f"A pool needs at least 1 die, and this one comes to {self.dice}.")
        if not 0 <= self.auto <= MAX_AUTO:
            raise RuleError(f"Automatic successes run from 0 to {MAX_AUTO}, not {self.auto}.")
        check_difficulty(self.difficulty)


class Result(NamedTuple):
    """A roll's net successes, or its botch."""

    successes: int = 0
    botches: int = 0
    """The 1s left uncancelled, if the roll botched."""

    @property
    def failed(self) -> bool:
        """Whether it is a simple failure: neither a success nor a botch."""
        return not self.successes and not self.botches


class Die(NamedTuple):
    """One d10, as it was read."""

    face: int
    successes: int
    is_one: bool
    """Whether it counts against the roll; a 1 on an added die or a soak roll may not."""
    adds_die: bool
    """Whether it is a 10 that adds another die to the roll."""
    added: bool
    """Whether a 10 added it to the roll."""


@dataclass(frozen=True)
class Roll:
    pool: Pool
    dice: tuple[Die, ...]
    cancelled: int
    """How many successes the 1s cancelled."""
    result: Result


def dice_to_throw(pool: Pool, house: HouseRules) -> int:
    """Return how many dice are thrown at first, before any that 10s add."""
    if pool.specialty and house.specialty == "extra-die":
        return pool.dice + 1
    return pool.dice


def read_die(face: int, pool: Pool, house: HouseRules, *, added: bool) -> Die:
    """Work out what one face counts for. An `added` die is an extra one that a 10 earned."""
    is_specialty_ten = pool.specialty and face == 10
    if is_specialty_ten and house.specialty == "double":
        successes = 2
    elif face >= pool.difficulty:
        successes = 1
    else:
        successes = 0

    ones_count_on_added_dice = house.reroll_ones
    ignores_ones = pool.no_botch or (added and not ones_count_on_added_dice)
    return Die(
        face,
        successes=successes,
        is_one=face == 1 and not ignores_ones,
        adds_die=is_specialty_ten and house.specialty == "reroll",
        added=added,
    )


def _cancelled_successes(successes: int, ones: int, house: HouseRules) -> int:
    if house.ones_cancel:
        return min(successes, ones)
    return 0


def result_of(successes: int, ones: int, pool: Pool, house: HouseRules) -> Result:
    """Turn the successes and 1s that fell into a result.

    Willpower adds its success after cancelling, so it rules out a botch. Automatic successes come
    before cancelling, but having any rules out a botch too.
    """
    cancelled = _cancelled_successes(successes + pool.auto, ones, house)
    net = successes + pool.auto - cancelled
    if pool.willpower:
        net += 1

    if net or pool.auto:
        return Result(successes=net)
    if house.botch == "never":
        return Result(successes=0)
    if house.botch == "no-success" and successes:  # Even a cancelled success prevents the botch.
        return Result(successes=0)
    ones_left = ones - cancelled
    return Result(successes=0, botches=ones_left)  # With no 1s left, it is a simple failure.


def roll(dice: Dice, pool: Pool, house: HouseRules) -> Roll:
    """Roll the pool, and then any dice that its 10s add."""
    all_dice: list[Die] = []
    count = dice_to_throw(pool, house)
    are_added = False
    while count:
        faces = throw(dice, count, SIDES)
        new_dice = [read_die(face, pool, house, added=are_added) for face in faces]
        all_dice += new_dice
        count = sum(1 for die in new_dice if die.adds_die)
        are_added = True

    successes = sum(die.successes for die in all_dice)
    ones = sum(1 for die in all_dice if die.is_one)
    return Roll(
        pool=pool,
        dice=tuple(all_dice),
        cancelled=_cancelled_successes(successes + pool.auto, ones, house),
        result=result_of(successes, ones, pool, house),
    )


class _FallenFirst:
    """Dice that give the faces that have fallen already, in order, and only then new ones."""

    def __init__(self, fallen: Sequence[int], new_dice: Dice) -> None:
        self._fallen = list(fallen)
        self._new_dice = new_dice

    def randint(self, low: int, high: int, /) -> int:
        if self._fallen:
            return self._fallen.pop(0)
        return self._new_dice.randint(low, high)


def read_again(dice: Dice, fallen: Sequence[int], pool: Pool, house: HouseRules) -> Roll:
    """Count an earlier roll's faces again for a corrected pool, such as one of another difficulty.

    `fallen` has the faces in the order they were rolled. A smaller pool leaves out the last ones,
    and `dice` is rolled only if the pool needs more faces than that.
    """
    return roll(_FallenFirst(fallen, dice), pool, house)
