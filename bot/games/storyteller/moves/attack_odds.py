"""Read the question behind `/odds attack` as the attack itself would be read."""

from typing import NamedTuple

from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import pools
from bot.games.storyteller.moves.blows import read_blow
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.moves.defences import next_defence
from bot.games.storyteller.moves.pools import described, wounds_line
from bot.games.storyteller.moves.soaking import creature_of, read_soak, soak_of
from bot.games.storyteller.trackers.attacks import Blow
from bot.games.storyteller.trackers.pools import Typed
from bot.table.character import npc_called
from bot.table.people import anyone
from bot.table.rollers import Unable
from bot.table.table import Table
from bot.table.text import count
from bot.table.values import Person, new_id
from rules.storyteller import Creature, Damage, Pool, PoolOdds, attack_odds


class Weighed(NamedTuple):
    """This holds an attack's chance to hit, the odds of its wounds, and the terms behind them."""

    hit: float
    levels: PoolOdds
    terms: list[str]


def weigh(
    table: Table,
    who: Person,
    given: Blow,
    *,
    willpower: bool,
    target: str | None,
    against: str | None,
    soak: str | None,
    vampire: bool | None,
) -> Weighed:
    """Work out the odds of an attack, against the target's defence and soak or those given."""
    blow = read_blow(table, who, given, willpower=willpower)
    ours, damage = blow.declared, blow.damage
    victim, terms = _as_known(table, target), [wounds_line(table, who, ours)]
    if target and victim.name != anyone(table, target).name:
        terms.append("The target's figures are not yours to read, so they are left out.")
    defence = _defence(table, victim, against)
    creature, kind, usual = soak_of(
        table, victim, blow.inflicts, _overridden(table, victim, vampire)
    )
    soaking = read_soak(table, victim, soak or usual or "0")
    is_vampire = creature is Creature.VAMPIRE
    terms += [
        f"Attack: {described(ours.pool)}",
        f"Defence: {described(defence) if defence else 'none'}",
        f"Damage: {damage.dice}{f' and {damage.auto} automatic' if damage.auto else ''}, {kind}",
        f"Soak{'' if creature is Creature.MORTAL else f' as a {creature}'}: "
        + (count(soaking.pool.dice, "die", "dice") if soaking else "none")
        + (", then halved" if is_vampire and kind is Damage.BASHING else ""),
    ]
    hit, levels = attack_odds(
        ours.pool,
        defence,
        damage.dice,
        soaking.pool if soaking else None,
        HOUSE.at(table),
        kind=kind,
        vampire=is_vampire,
        auto=damage.auto,
    )
    return Weighed(hit, levels, terms)


def _as_known(table: Table, target: str | None) -> Person:
    """Return the target if the asker may read their sheet, or else a stand-in with no sheet."""
    who = anyone(table, target) if target else None
    if who and table.seen.shows_sheet_of(who):
        return who
    return npc_called(new_id())


def _overridden(table: Table, victim: Person, vampire: bool | None) -> Creature | None:
    """Return the creature that the option `vampire` makes of the target, if it changes them."""
    if vampire in (None, creature_of(table, victim).creature is Creature.VAMPIRE):
        return None
    return Creature.VAMPIRE if vampire else Creature.MORTAL


def _defence(table: Table, victim: Person, against: str | None) -> Pool | None:
    if against == "0":
        return None
    try:
        if against:
            return pools.declare(table, victim, Typed(text=against)).pool
        defence = next_defence(table, victim)
    except WhichAction as unclear:
        defence = next_defence(table, victim, Typed(text=unclear.actions[0].name))
    except Unable:
        return None
    return defence.declared.pool if defence else None
