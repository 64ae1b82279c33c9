"""Work out the attack to roll from what was typed, declared, saved and remembered."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.features.fights.trackers import is_on_extra_action
from bot.features.ratings.traits import MAX_POOL, Sum, ratings_of, split_sum, traits_of
from bot.features.ratings.weapons import read_weapon
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import declarations, pools
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.moves.pool_text import read_sum
from bot.games.storyteller.trackers.attacks import (
    BULLETS,
    REMEMBERED,
    Blow,
    Habits,
    Inflicts,
    habits_of,
)
from bot.games.storyteller.trackers.pools import MAX_AUTO, Declared, Typed
from bot.games.storyteller.trackers.turns import TurnAction
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.games import keyed, trait_key
from bot.table.people import Missing
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import quote, read_number
from bot.table.values import Person, short_hash
from rules import RuleError
from rules.storyteller import Damage, with_potence

KINDS: dict[str, Inflicts] = {kind.value: kind for kind in Damage}
KINDS |= {"agg": Damage.AGGRAVATED, "bullet": BULLETS, BULLETS: BULLETS}
KIND = re.compile(rf"(?i)(?<=[^\s,]),? +({'|'.join(KINDS)}) *$")
FIGHTING_ABILITIES = {"brawl", "melee", "firearms", "archery", "martialarts"}
LAST_TIME, BY_DEFAULT, AS_DECLARED = "as last time", "by default", "as declared"


class DamageDice(NamedTuple):
    """This holds an attack's damage dice, its automatic successes, and their working."""

    dice: int
    auto: int
    working: str


class WholeBlow(NamedTuple):
    """A whole blow is all that an attack will roll, and the source of each part not typed."""

    declared: Declared
    damage: DamageDice
    inflicts: Inflicts
    action: TurnAction | None
    pool_source: str
    damage_source: str
    habits: Habits
    """The attacker's habits, as they are once the attack has been made."""


def read_blow(table: Table, who: Person, given: Blow, *, willpower: bool) -> WholeBlow:
    """Work out an attack. It changes nothing, so that the odds can ask too."""
    given, habits = _tidied(table, who, given), habits_of(table, who)
    action = _action(table, who, given.pool)
    text, pool_source = _pool_text(table, who, given, action, habits)
    ratings = ratings_of(table, who, VOCABULARY)
    total = read_sum(text, ratings)[0]
    weapon = ratings.weapon_in(total)
    pool_id = short_hash(_name_of(total, action), 8)

    # A weapon that is named brings all of its own terms, whatever was typed beside it before.
    is_same = not weapon and _is_last_pool(table, who, total, pool_id, habits)
    last = habits.blow if pool_source == LAST_TIME or is_same else Blow()
    last = last.but(difficulty=None, specialty=None) if action else last
    blow = last.but(**given.model_dump(exclude_none=True)).but(pool=text)
    if weapon and weapon.damage:
        usual, damage_source = _with_kind(Blow(damage=weapon.damage)), ""
    elif "brawl" in map(trait_key, total.named) and "strength" in keyed(ratings.traits):
        usual, damage_source = Blow(damage="str"), BY_DEFAULT
    else:
        usual, damage_source = habits.damages.get(pool_id, Blow()), LAST_TIME
    if not (damage := blow.damage or usual.damage):
        raise Missing(
            f"What damage does {quote(action.name if action else text)} do? Give `damage`, such as "
            "`4 bullets` or `str+2 lethal`, and I will remember it.",
            who,
        )
    inflicts = blow.kind or usual.kind or Damage.BASHING
    damage_source = "" if given.damage else LAST_TIME if blow.damage else damage_source

    difficulty = blow.difficulty if weapon else given.difficulty
    typed = Typed(
        text=text, difficulty=difficulty, specialty=bool(blow.specialty), willpower=willpower
    )
    if action:
        declared = declarations.pool_of(table, who, action, typed)
    else:
        declared = pools.declare(table, who, typed, blow.difficulty)
        declared = declared if given.pool else declared.with_willpower(willpower)
    others = [each for each in habits.damages.items() if each[0] != pool_id]
    damages = dict([*others, (pool_id, Blow(damage=damage, kind=inflicts))][-REMEMBERED:])
    return WholeBlow(
        declared,
        read_damage(table, who, damage),
        inflicts,
        action,
        pool_source,
        damage_source,
        habits.but(blow=blow, damages=damages),
    )


def _tidied(table: Table, who: Person, given: Blow) -> Blow:
    """Move each part to its own option: a damage typed after the pool, or a kind after that."""
    if given.pool:
        weapon = read_weapon(split_sum(given.pool)[0], traits_of(table, who))
        if weapon.damage and given.damage:
            raise Refusal("`pool` has a damage, and so has `damage`. Give one.")
        given = given.but(pool=weapon.pool, damage=given.damage or weapon.damage)
    return _with_kind(given)


def _with_kind(blow: Blow) -> Blow:
    damage = split_sum(blow.damage)[0] if blow.damage else None
    if not damage or not (named := KIND.search(damage)):
        return blow.but(damage=damage or None)
    kind = KINDS[named[1].lower()]
    if blow.kind not in (None, kind):
        raise Refusal(f"`damage` says {kind}, and `kind` {blow.kind}. Give one.")
    return blow.but(damage=damage[: named.start()], kind=kind)


def _action(table: Table, who: Person, pool: str | None) -> TurnAction | None:
    """Return the declared action that the attack takes, and ask if that is not plain."""
    if is_on_extra_action(table, who):
        return None
    if pool:
        return declarations.action_called(table, who, pool)
    if not (free := declarations.free_actions(table, who, defences=False)):
        return None
    if len(declarations.distinct(free)) > 1 or not _is_plainly_an_attack(table, who, free[0]):
        raise WhichAction(free)
    return free[0]


def _is_plainly_an_attack(table: Table, who: Person, action: TurnAction) -> bool:
    """Tell whether a declared action is surely an attack, such as a shot and not a run.

    A bare number is an attack if no other action could have been.
    """
    ratings, turn = ratings_of(table, who, VOCABULARY), declarations.turn_of(table, who)
    total = read_sum(action.text, ratings)[0]
    if total.named:
        return bool(
            ratings.weapon_in(total) or FIGHTING_ABILITIES & set(map(trait_key, total.named))
        )
    names = [*turn.used, *(each.name for each in turn.left)] if turn else []
    return all(name == action.name or action.but(name=name).is_defence for name in names)


def _pool_text(
    table: Table, who: Person, given: Blow, action: TurnAction | None, habits: Habits
) -> tuple[str, str]:
    """Return the attack's whole pool as text, and where that came from."""
    if action:
        return action.text, AS_DECLARED
    if given.pool:
        return given.pool, ""
    if habits.blow.pool:
        return habits.blow.pool, LAST_TIME
    if "dexterity" in keyed(traits_of(table, who)):
        return "dex+brawl", BY_DEFAULT
    raise Refusal("A first attack needs its `pool` and its `damage`, such as 6 and 3.")


def _name_of(total: Sum, action: TurnAction | None) -> str:
    """Name a pool by its traits, so that `dex+firearms+1` is still the gun."""
    traits = "+".join(sorted(map(trait_key, total.named)))
    return traits or (trait_key(action.name) if action else str(total.total))


def _is_last_pool(table: Table, who: Person, total: Sum, pool_id: str, habits: Habits) -> bool:
    if habits.blow.pool and pool_id == next(reversed(habits.damages), pool_id):
        with suppress(Refusal, RuleError):  # A trait of the last attack may have gone.
            return total == read_sum(habits.blow.pool, ratings_of(table, who, VOCABULARY))[0]
    return False


def read_damage(table: Table, who: Person, text: str) -> DamageDice:
    """Read damage, and add Potence if it is built on Strength and does not count that itself."""
    ratings = ratings_of(table, who, VOCABULARY)
    total, extras = read_sum(text, ratings)
    if extras.flags - {"auto", "no_botch", "combat"} or extras.difficulty not in (None, 6):
        raise Refusal("Damage is only dice, at difficulty 6, such as `str+2` or `3 auto 1`.")
    auto = read_number(str(extras.auto), "Automatic successes", 0, MAX_AUTO)
    named, potence = set(map(trait_key, total.named)), keyed(ratings.traits).get("potence", 0)
    if potence < 1 or auto or "strength" not in named or "potence" in named:
        return DamageDice(total.total, auto, total.working)
    dice, auto = with_potence(total.total, potence, HOUSE.edition_at(table))
    working = f"{total.working}; Potence" if auto else f"{total.working} + Potence {potence}"
    return DamageDice(min(dice, MAX_POOL), min(auto, MAX_AUTO), working)


def check_weapon(table: Table, who: Person, macro: str) -> None:
    """Refuse a macro that `/attack` could not roll."""
    ratings = ratings_of(table, who, VOCABULARY)
    weapon = ratings.weapon_in(read_sum(macro, ratings)[0])
    if weapon and (damage := _with_kind(Blow(damage=weapon.damage)).damage):
        read_damage(table, who, damage)
