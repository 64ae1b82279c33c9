"""What a character attacks, defends and soaks with, when nobody says."""

import re

from bot.features.characters.traits import Sum, ratings_of
from bot.games.storyteller.moves.pool_text import read_sum
from bot.games.storyteller.trackers.attacks import Blow, habits_of
from bot.games.storyteller.trackers.pools import MAX_AUTO, Typed
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import read_number
from bot.table.values import Person
from bot.table.vocabulary import key
from rules.storyteller import Damage, soaks

DEFEND, SOAK = "defend", "soak"
KIND = re.compile(r"(?i)(?<=\S) +(bashing|lethal|agg|aggravated) *$")
SPELT_OTHERWISE = {"armour": "armor"}


def _rated(table: Table, who: Person) -> dict[str, int]:
    """By key."""
    traits = ratings_of(table, who).traits
    return {SPELT_OTHERWISE.get(key(name), key(name)): rating for name, rating in traits.items()}


def whole_blow(table: Table, who: Person, given: Blow) -> Blow:
    """What is left out repeats their last attack. The first may be a punch."""
    if given.damage and (named := KIND.search(given.damage)):
        kind = next(each for each in Damage if each.startswith(named[1].lower()))
        if given.kind not in (None, kind):
            raise Refusal(f"`damage` says {kind}, and `kind` {given.kind}. Give one.")
        given = given.but(damage=given.damage[: named.start()], kind=kind)
    blow = habits_of(table, who).blow.but(**given.model_dump(exclude_none=True))
    rated = _rated(table, who)
    return blow.but(
        pool=blow.pool or ("dex+brawl" if "dexterity" in rated else None),
        damage=blow.damage or ("str" if "strength" in rated else None),
        kind=blow.kind or Damage.BASHING,
    )


def usual_defence(table: Table, who: Person) -> Typed | None:
    rated = _rated(table, who)
    if macro := ratings_of(table, who).macro(DEFEND):
        return Typed(text=macro)
    if "dexterity" not in rated:
        return habits_of(table, who).defence
    has_only_athletics = "athletics" in rated and not rated.get("dodge")
    return Typed(text=f"dexterity+{'athletics' if has_only_athletics else 'dodge'}")


def is_vampire(table: Table, who: Person) -> bool:
    rated = _rated(table, who)
    return bool(rated.get("vampire", "generation" in rated))


def may_be_vampire(table: Table, who: Person) -> bool:
    """A ghoul has Blood and Fortitude too, so such a sheet does not tell."""
    rated = _rated(table, who).keys()
    hints = {"blood", "bloodpool", "bloodpoints", "vitae", "fortitude"}
    return bool(rated & hints) and not rated & {"vampire", "generation"}


def usual_soak(table: Table, who: Person, kind: Damage) -> str | None:
    ratings, rated = ratings_of(table, who), _rated(table, who)
    if ratings.macro(SOAK) or SOAK in rated:
        return SOAK
    if not rated.keys() & {"stamina", "fortitude", "armor"}:
        return habits_of(table, who).soaks.get(kind)
    counting = {key(name) for name in soaks(kind, vampire=is_vampire(table, who))}
    names = (x for x in ratings.traits if SPELT_OTHERWISE.get(key(x), key(x)) in counting)
    return "+".join(names) or "0"


def read_dice_only(table: Table, who: Person, text: str, what: str) -> tuple[Sum, int]:
    """Damage or soak, with its automatic successes. Neither takes anything else that a pool can."""
    total, extras = read_sum(text, ratings_of(table, who, VOCABULARY))
    if extras.flags - {"auto", "no_botch", "combat"} or extras.difficulty not in (None, 6):
        raise Refusal(f"{what} is only dice, at difficulty 6, such as `str+2` or `3 auto 1`.")
    return total, read_number(str(extras.auto), "Automatic successes", 0, MAX_AUTO)
