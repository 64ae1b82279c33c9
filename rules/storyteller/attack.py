"""Settle an attack, which takes up to four rolls.

The attack's successes minus the defence's are its net successes, which add dice to the damage roll.
Each damage success is a level of damage, and each success of the target's soak roll cancels one.
"""

from collections import defaultdict

from rules._chances import convolve, trimmed
from rules.dice import RuleError
from rules.storyteller.complications import margins
from rules.storyteller.health import Damage
from rules.storyteller.house import HouseRules
from rules.storyteller.odds import PoolOdds, pool_odds
from rules.storyteller.pool import Pool

DAMAGE_DIFFICULTY = 6
NO_ROLL = PoolOdds(botch=0, exactly=(1.0,))
"""The odds of a defence or a soak that is not rolled. `exactly[n]` is the chance of n successes,
so this always has 0."""


def damage_pool(base: int, net: int, auto: int = 0) -> Pool:
    """Return the damage pool: `base` dice, plus one for each `net` success after the first.

    It has at least one die. `auto` is its automatic successes.
    """
    dice = max(1, base + net - 1)
    return Pool(dice, DAMAGE_DIFFICULTY, no_botch=True, auto=auto)


def with_potence(dice: int, potence: int, edition: str) -> tuple[int, int]:
    """Add Potence, a vampire's might, to a Strength pool. Return its dice and automatic successes.

    Each dot of Potence is a die in the 20th edition, and an automatic success in the others.
    """
    if edition == "20th":
        return dice + potence, 0
    return dice, potence


def defending_again(dice: int, earlier: int) -> int:
    """Return a defence's dice, which are one fewer for each `earlier` defence in the round."""
    return max(0, dice - earlier)


def celerity_cost(actions: int, celerity: int, edition: str) -> int:
    """Return the Blood points that a vampire pays for extra `actions`, given their Celerity rating.

    It is 1 for each action in the 20th edition, and otherwise 1 for all of them.
    """
    if actions > celerity:
        raise RuleError(f"Celerity gives one extra action a dot, so at most {celerity}.")
    if edition == "20th":
        return actions
    return min(1, actions)


def after_soak(levels: int, soaked: int, kind: Damage, *, vampire: bool) -> int:
    """Return the levels that get through. A vampire halves bashing, rounding down."""
    unsoaked = max(0, levels - soaked)
    if vampire and kind is Damage.BASHING:
        return unsoaked // 2
    return unsoaked


def attack_odds(
    attack: Pool,
    defence: Pool | None,
    damage: int,
    soak: Pool | None,
    house: HouseRules,
    *,
    kind: Damage = Damage.BASHING,
    vampire: bool = False,
    auto: int = 0,
) -> tuple[float, PoolOdds]:
    """Return the chance to hit, and the odds of each number of health levels that the target loses.

    `damage` is the damage dice before the attack's successes are added, and `auto` is that
    roll's automatic successes. `vampire` says whether the target is one. `soak` must be a
    `no_botch` pool, since its botches are not counted.
    """
    attack_roll = pool_odds(attack, house)
    defence_roll = pool_odds(defence, house) if defence else NO_ROLL
    soak_roll = pool_odds(soak, house) if soak else NO_ROLL

    net_chances = _net_success_chances(attack_roll, defence_roll)
    miss_chance = net_chances.pop(0, 0.0)  # This leaves only the hits, with 1 net success or more.
    hit_chance = sum(net_chances.values())

    wound_chances: dict[int, float] = defaultdict(float)
    wound_chances[0] = miss_chance
    for levels, damage_chance in _damage_chances(net_chances, damage, auto, house).items():
        for soaked, soak_chance in enumerate(soak_roll.exactly):
            levels_lost = after_soak(levels, soaked, kind, vampire=vampire)
            wound_chances[levels_lost] += damage_chance * soak_chance

    most_levels = max(wound_chances)
    by_levels = [wound_chances[levels] for levels in range(most_levels + 1)]
    # Each roll's odds are slightly off, since endless chains of 10s were cut short. The damage
    # roll has no such chains, since only a specialty lets a 10 add a die.
    error = attack_roll.error + defence_roll.error + soak_roll.error
    return hit_chance, PoolOdds(botch=0.0, exactly=tuple(trimmed(by_levels)), error=error)


def _net_success_chances(attack_roll: PoolOdds, defence_roll: PoolOdds) -> dict[int, float]:
    """Return the chance that the attack beats the defence by each margin. 0 is a miss."""
    chances: dict[int, float] = defaultdict(float)
    for attack, attack_chance in enumerate(attack_roll.counting_botch_as_zero):
        for defence, defence_chance in enumerate(defence_roll.counting_botch_as_zero):
            net, _defenders_margin = margins(attack, defence)
            chances[net] += attack_chance * defence_chance
    return chances


def _damage_chances(
    net_chances: dict[int, float], base: int, auto: int, house: HouseRules
) -> dict[int, float]:
    """Return the chance of each number of levels of damage, before soak.

    It goes from the smallest damage pool up, so that the distribution of each can be built from the
    last one's. `convolve` adds one more die to a distribution.
    """
    pool_of_one_die = damage_pool(base=1, net=1)
    one_die = pool_odds(pool_of_one_die, house).exactly
    chances: dict[int, float] = defaultdict(float)
    dice = 0
    success_chances = [1.0]  # By number of successes. With no dice yet, 0 is certain.
    for net, net_chance in sorted(net_chances.items()):
        while dice < damage_pool(base, net).dice:
            dice += 1
            success_chances = convolve(success_chances, one_die)
        for successes, chance in enumerate(success_chances):
            chances[successes + auto] += net_chance * chance
    return chances
