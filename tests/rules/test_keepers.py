from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import keepers
from rules.keepers import Die, HouseRules, Kind, Result, Source
from tests.support.dice import Scripted

GOAL, CONSEQUENCE = Kind
FAILURE, PARTIAL, SUCCESS = Result


def test_each_die_is_read_alone():
    assert [keepers.result_of(face) for face in range(1, 7)] == [0, 0, 0, 1, 1, 2]
    assert [keepers.result_of(face, pushed=True) for face in (1, 4, 6)] == [1, 2, 2]
    assert [keepers.result_of(face, at_least=PARTIAL) for face in (1, 6)] == [1, 2]


def test_what_a_goal_gains_and_a_consequence_inflicts():
    assert [keepers.segments(GOAL, 2, result) for result in Result] == [0, 1, 2]
    assert [keepers.segments(CONSEQUENCE, 2, result) for result in Result] == [2, 1, 0]
    assert keepers.segments(CONSEQUENCE, 0, PARTIAL) == 0


def test_effect_starts_at_peril_and_stays_in_bounds():
    assert [keepers.starting_effect(kind, 0) for kind in Kind] == [1, 0]
    assert (keepers.improved(GOAL, 4), keepers.improved(CONSEQUENCE, 0)) == (4, 0)


def test_one_improvement_unless_setups_stack():
    stack = HouseRules("stack")
    assert not keepers.can_improve([Source.APTITUDE], Source.SETUP, HouseRules())
    assert keepers.can_improve([Source.APTITUDE], Source.SETUP, stack)
    assert not keepers.can_improve([Source.APTITUDE], Source.ABILITY, stack)
    assert not keepers.can_improve([Source.SETUP], Source.SETUP, stack)


def test_missing_dice_are_the_lower_of_two_and_their_dropped_halves_never_crit():
    assert keepers.pool_size(0, 1, stressed=True) == 0
    rolled = keepers.roll(Scripted(6, 6, 2), pool=1, outcomes=2)
    assert rolled == (Die(6), Die(2, dropped=6))
    assert keepers.crits(rolled) == 0
    assert keepers.crits(keepers.roll(Scripted(6, 6, 6), 3, 1)) == 2


@pytest.mark.parametrize(
    ("rating", "faces", "stress", "edge"),
    [
        (2, [3, 1], 3, False),
        (1, [5], 2, False),
        (2, [6, 2], 1, False),
        (3, [6, 6, 1], 0, True),
        (0, [6, 2], 3, False),
        (0, [6, 6], 1, False),
    ],
)
def test_the_cost_of_a_push(rating, faces, stress, edge):
    assert keepers.push(Scripted(*faces), rating)[1:] == (stress, edge)


def test_the_best_dice_go_to_goals_that_still_need_them():
    assert keepers.place([1, 6, 4], [(CONSEQUENCE, FAILURE), (GOAL, FAILURE)]) == (2, 1)
    assert keepers.place([1, 6], [(GOAL, SUCCESS), (CONSEQUENCE, FAILURE)]) == (0, 1)


@pytest.mark.parametrize("pool", range(5))
@pytest.mark.parametrize(
    "needs",
    [
        [(GOAL, FAILURE)],
        [(CONSEQUENCE, FAILURE), (GOAL, PARTIAL)],
        [(GOAL, SUCCESS), (GOAL, FAILURE), (CONSEQUENCE, FAILURE)],
    ],
)
def test_the_odds_equal_brute_force(pool, needs):
    drawn = pool + 2 * max(0, len(needs) - pool)
    seen, crits = Counter(), 0
    for faces in product(range(1, 7), repeat=drawn):
        dice = keepers.roll(Scripted(*faces), pool, len(needs))
        crits += keepers.crits(dice) > 0
        for index, die in enumerate(keepers.place([die.face for die in dice], needs)):
            seen[index, keepers.result_of(dice[die].face, at_least=needs[index][1])] += 1
    assert keepers.outcome_odds(pool, needs) == [
        {result: Fraction(seen[index, result], 6**drawn) for result in Result}
        for index in range(len(needs))
    ]
    assert keepers.crit_odds(pool, len(needs)) == Fraction(crits, 6**drawn)
