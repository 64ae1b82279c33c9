"""Work out the exact odds of a heist roll, as fractions.

Each thing at stake in the roll is an Outcome: a goal or a consequence. Each gets one d6 of a pool.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeAlias

from rules.keepers.outcomes import Die, Result, crits, result_of
from rules.keepers.placing import Stake, place

FACES = range(1, 7)

STAND_IN_FACES = {Result.FAILURE: 3, Result.PARTIAL: 5, Result.SUCCESS: 6}
"""One face stands for all with the same result, as 3 does for 1 to 3. That leaves fewer hands."""

Hand: TypeAlias = tuple[int, ...]
"""The faces of all the dice in one roll, lowest first."""


def outcome_odds(pool: int, stakes: Sequence[Stake]) -> list[dict[Result, Fraction]]:
    """Return each Outcome's chance of each result, if the dice go where `place` suggests.

    `stakes` has an item for each Outcome. Its `promised` is the result that a bargain guarantees.
    """
    odds = [dict.fromkeys(Result, Fraction(0)) for _ in stakes]
    for hand, chance in _hand_chances(pool, len(stakes)).items():
        die_indexes = place(hand, stakes)  # For each Outcome, the index in `hand` of its die.
        for position, stake in enumerate(stakes):
            face = hand[die_indexes[position]]
            result = result_of(face, at_least=stake.promised)
            odds[position][result] += chance
    return odds


def crit_odds(pool: int, outcomes: int) -> Fraction:
    """Return the chance of a crit, which is two or more 6s. `outcomes` is how many are at stake."""
    total = Fraction(0)
    for hand, chance in _hand_chances(pool, outcomes).items():
        dice = [Die(face) for face in hand]
        if crits(dice) > 0:
            total += chance
    return total


@cache
def _hand_chances(pool: int, outcome_count: int) -> Mapping[Hand, Fraction]:
    """Return the chance of every hand.

    If the pool has fewer dice than there are Outcomes, each missing die is the lower of two d6s.
    """
    # Each counter has the number of ways to roll each face, or each hand.
    ordinary_die = Counter(_stand_in(face) for face in FACES)
    lower_of_two = Counter(_stand_in(min(pair)) for pair in product(FACES, FACES))

    empty_hand: Hand = ()
    hands = Counter({empty_hand: 1})
    for _ in range(pool):
        hands = _with_another_die(hands, ordinary_die)
    missing_dice = max(0, outcome_count - pool)
    for _ in range(missing_dice):
        hands = _with_another_die(hands, lower_of_two)

    all_ways = hands.total()
    return {hand: Fraction(ways, all_ways) for hand, ways in hands.items()}


def _stand_in(face: int) -> int:
    return STAND_IN_FACES[result_of(face)]


def _with_another_die(hands: Counter[Hand], die: Counter[int]) -> Counter[Hand]:
    """Count the ways to roll each hand that is one die larger. `die` counts the ways per face."""
    larger_hands: Counter[Hand] = Counter()
    for hand, ways_to_hand in hands.items():
        for face, ways_to_face in die.items():
            larger_hand = tuple(sorted([*hand, face]))
            larger_hands[larger_hand] += ways_to_hand * ways_to_face
    return larger_hands
