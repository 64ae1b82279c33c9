from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import keepers
from rules.boosts import boosted
from rules.initiative import turn_order
from rules.storyteller import (
    EDITIONS,
    Creature,
    Damage,
    Pool,
    Wounds,
    after_soak,
    attack_odds,
    damage_pool,
    healed,
    margins,
    roll,
    soak_traits,
    wounded,
)
from tests.support.dice import Scripted

BASHING, LETHAL, AGGRAVATED = Damage
BLOWS = st.lists(st.tuples(st.integers(0, 9), st.sampled_from(Damage)), max_size=5)


def test_the_penalty_is_that_of_the_worst_level():
    assert [Wounds(n).penalty for n in range(7)] == [0, 0, 1, 1, 2, 2, 5]
    assert Wounds(2).level == "Hurt" and Wounds(3, 3, 1).is_incapacitated


@pytest.mark.parametrize(
    ("before", "levels", "kind", "after", "beyond"),
    [
        (Wounds(6), 3, BASHING, Wounds(5, 2), 0),
        (Wounds(7), 1, AGGRAVATED, Wounds(5, 1, 1), 0),
        (Wounds(1, 6), 2, BASHING, Wounds(0, 7), 1),
        (Wounds(0, 7), 1, AGGRAVATED, Wounds(0, 6, 1), 1),
    ],
)
def test_past_the_seventh_level(before, levels, kind, after, beyond):
    assert wounded(before, levels, kind) == (after, beyond)


@given(BLOWS)
def test_a_blow_never_makes_anything_better_and_all_of_it_can_be_healed(blows):
    wounds = Wounds()
    for levels, kind in blows:
        before, (wounds, _) = wounds, wounded(wounds, levels, kind)
        assert wounds.marked == min(7, before.marked + levels)
        assert wounds.aggravated >= before.aggravated and wounds.penalty >= before.penalty
        assert wounds.lethal + wounds.aggravated >= before.lethal + before.aggravated
    assert healed(wounds, 7) == Wounds()
    assert healed(wounds, 1).marked == max(0, wounds.marked - 1)
    assert healed(wounds, 9, LETHAL) == Wounds(wounds.bashing, 0, wounds.aggravated)


def test_what_soaks_what():
    assert soak_traits(LETHAL, Creature.MORTAL) == ("Fortitude", "Armor")
    assert soak_traits(LETHAL, Creature.VAMPIRE) == ("Stamina", "Fortitude", "Armor")
    assert soak_traits(AGGRAVATED, Creature.VAMPIRE) == ("Fortitude",)
    assert [after_soak(4, 1, kind, vampire=True) for kind in Damage] == [1, 3, 3]
    assert damage_pool(-2, 1).dice == 1


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("vampire", [False, True])
def test_the_odds_of_an_attack_are_those_of_every_way_that_it_can_fall(edition, vampire):
    house = EDITIONS[edition]

    def spread(pool):
        ways = Counter(
            roll(Scripted(*faces), pool, house).result.successes
            for faces in product(range(1, 11), repeat=pool.dice)
        )
        return {successes: n / ways.total() for successes, n in ways.items()}

    attack, defence, soak = Pool(2, 7, willpower=True), Pool(1), Pool(1, no_botch=True)
    hit, marked = 0, Counter()
    for (ours, p), (theirs, q) in product(spread(attack).items(), spread(defence).items()):
        if net := margins(ours, theirs)[0]:
            hit += p * q
            done = spread(damage_pool(1, net, auto=1))
            for (levels, r), (soaked, s) in product(done.items(), spread(soak).items()):
                marked[after_soak(levels, soaked, BASHING, vampire=vampire)] += p * q * r * s
    marked[0] += 1 - hit
    chance, odds = attack_odds(attack, defence, 1, soak, house, vampire=vampire, auto=1)
    assert chance == pytest.approx(hit)
    assert dict(enumerate(odds.exactly)) == pytest.approx(dict(marked))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), max_size=8))
def test_turn_order(rolled):
    order = turn_order(rolled)
    keys = [(*rolled[index], -index) for index in order]
    assert sorted(order) == list(range(len(rolled))) and keys == sorted(keys, reverse=True)


def test_only_the_worst_harm_that_applies_counts():
    suffered = [(keepers.Harm(1), None), (keepers.Harm(2), "Body")]
    assert [keepers.worst_harm(suffered, x) for x in ("Body", "Mind", None)] == [2, 1, 1]


@given(st.integers(7, 20), st.integers(0, 20))
def test_further_health_levels_only_put_off_the_penalties(levels, marked):
    wounds, _ = wounded(Wounds(levels=levels), min(marked, levels), Damage.LETHAL)
    usual = Wounds(lethal=max(0, wounds.marked - (levels - 7)))
    assert (wounds.penalty, wounds.is_incapacitated) == (usual.penalty, usual.is_incapacitated)


@given(st.integers(0, 10), st.lists(st.none() | st.integers(-9, 9), max_size=10))
def test_boosts_count_in_any_order_and_never_go_below_zero(rating, changes):
    assert 0 <= boosted(rating, changes) == boosted(rating, changes[::-1])
