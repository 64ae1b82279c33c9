from collections import Counter
from functools import cache
from itertools import product

import icepool
import pytest
from pytest import approx

from rules.storyteller import (
    EDITIONS,
    HouseRules,
    Pool,
    contest_odds,
    extended_odds,
    pool_odds,
    roll,
    team_odds,
)
from tests.support.dice import Scripted

REVISED = HouseRules()

# Percent chance of a success with 1 to 9 dice, by John H. Kim:
# darkshire.net/jhkim/rpg/systemdesign/dice-storyteller.html
PUBLISHED = {
    4: [70, 77, 87, 91, 94, 96, 97, 98, 99],
    6: [50, 65, 74, 80, 84, 88, 90, 92, 94],
    9: [20, 32, 40, 45, 49, 53, 55, 58, 60],
}


@pytest.mark.parametrize("difficulty", PUBLISHED)
def test_the_published_table(difficulty):
    ours = [100 * pool_odds(Pool(n, difficulty), REVISED).at_least(1) for n in range(1, 10)]
    assert ours == approx(PUBLISHED[difficulty], abs=0.6)


def brute_force(pool, house, faces=(), depth=9):
    """Rolls every sequence of faces for real."""
    try:
        result = roll(Scripted(*faces), pool, house).result
    except AssertionError:  # it wants another die
        found = Counter()
        for face in range(1, 11) if len(faces) < depth else ():
            found.update(brute_force(pool, house, (*faces, face), depth))
        return found
    return Counter({-1 if result.botches else result.successes: 0.1 ** len(faces)})


@pytest.mark.parametrize(
    "house",
    [
        *EDITIONS.values(),
        HouseRules(botch="never", specialty="extra-die"),
        HouseRules(botch="outnumbered", reroll_ones=True),
        HouseRules(botch="outnumbered", ones_cancel=False),
    ],
)
@pytest.mark.parametrize(
    "pool",
    [
        Pool(3),
        Pool(2, 10, specialty=True),
        Pool(2, 2, True, willpower=True),
        Pool(3, no_botch=True),
    ],
)
def test_against_brute_force(pool, house):
    expected, odds = brute_force(pool, house), pool_odds(pool, house)
    assert odds.botch == approx(expected.pop(-1, 0), abs=1e-7)
    for successes, chance in expected.items():
        assert odds.exactly[successes] == approx(chance, abs=1e-7)


@pytest.mark.parametrize(("dice", "difficulty"), [(10, 6), (30, 8)])
def test_against_icepool(dice, difficulty):
    die = icepool.d10.map(lambda face: icepool.Vector((int(face >= difficulty), int(face == 1))))
    net = (dice @ die).map(lambda v: -1 if v[1] and not v[0] else max(0, v[0] - v[1]), star=False)
    odds = pool_odds(Pool(dice, difficulty), REVISED)
    assert odds.error == 0
    assert [odds.botch, *odds.exactly] == approx(
        [float(net.probability(n)) for n in range(-1, len(odds.exactly))], abs=1e-13
    )


def test_the_stated_error_covers_what_is_cut_short():
    odds = pool_odds(Pool(100, specialty=True), HouseRules(reroll_ones=True))
    assert 0 < odds.error < 1e-11
    assert odds.botch + odds.at_least(0) == approx(1, abs=odds.error + 1e-13)


def test_an_extended_action_worked_by_hand():
    # One die: a success 5 times in 10, a botch once. So 5/6 a step, and a step takes 1/0.6 rolls.
    odds = extended_odds(Pool(1), REVISED, goal=3)
    assert (odds.finish, odds.botch, odds.rolls) == approx(((5 / 6) ** 3, 1 - (5 / 6) ** 3, 5))
    limited = extended_odds(Pool(1), REVISED, goal=1, max_rolls=2)
    assert (limited.finish, limited.botch) == approx((0.5 + 0.4 * 0.5, 0.1 + 0.4 * 0.1))


def test_an_endless_extended_action_is_the_limit_of_long_ones():
    endless, long = (extended_odds(Pool(4, 7), REVISED, 9, rolls) for rolls in (None, 300))
    assert (endless.finish, endless.botch, endless.rolls) == approx(
        (long.finish, long.botch, long.rolls)
    )


@pytest.mark.parametrize("goal", [None, 1, 4])
def test_a_contest_against_a_plain_recursion(goal):
    ours, theirs = Pool(3), Pool(4, 8)
    spreads = (enumerate(pool_odds(p, REVISED).counting_botch_as_zero) for p in (ours, theirs))
    margin = Counter()
    for (a, p), (b, q) in product(*spreads):
        margin[a - b] += p * q
    tie = margin.pop(0)

    @cache
    def play(need, they_need):
        if min(need, they_need) <= 0:
            return float(need <= 0), 0
        after = [(p, *play(need - max(m, 0), they_need + min(m, 0))) for m, p in margin.items()]
        win, rounds = sum(p * w for p, w, _ in after), sum(p * r for p, _, r in after)
        return win / (1 - tie), (1 + rounds) / (1 - tie)

    odds = contest_odds(ours, theirs, REVISED, goal)
    simple = sum(p for m, p in margin.items() if m > 0), 1
    assert (odds.win, odds.rounds) == approx(play(goal, goal) if goal else simple)
    assert odds.win + odds.tie + odds.lose == approx(1)
    assert contest_odds(theirs, ours, REVISED, goal).lose == approx(odds.win)


@pytest.mark.parametrize("against", [Pool(100, 2), Pool(1, 10)])
def test_the_longest_contests_still_add_up(against):
    odds = contest_odds(Pool(1, 10), against, REVISED, 500)
    assert odds.win + odds.lose == approx(1)


def test_a_team_worked_by_hand():
    team = team_odds([Pool(1), Pool(1)], REVISED)
    assert (team.botch, *team.exactly) == approx((0.19, 0.16, 0.4, 0.25))
    assert team_odds([Pool(1), Pool(1)], REVISED, taken_on=True).at_least(1) == approx(0.75)
