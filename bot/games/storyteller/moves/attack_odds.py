"""The question behind `/odds attack`, read as the attack itself would be."""

from typing import NamedTuple

from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import pools
from bot.games.storyteller.moves.defences import (
    is_vampire,
    read_dice_only,
    usual_defence,
    usual_soak,
    whole_blow,
)
from bot.games.storyteller.moves.pools import TooHurt, described, wounds_line
from bot.games.storyteller.trackers.attacks import Blow
from bot.games.storyteller.trackers.pools import Typed
from bot.table.npcs import npc_called
from bot.table.people import anyone
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import count
from bot.table.values import Person, new_id
from rules.storyteller import Damage, Pool, PoolOdds, attack_odds, soak_pool


class Weighed(NamedTuple):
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
    blow = whole_blow(table, who, given)
    if blow.pool is None or blow.damage is None:
        raise Refusal("Give the attack's `pool` and its `damage`, such as 6 and 3.")
    kind = blow.kind or Damage.BASHING
    typed = Typed(text=blow.pool, difficulty=given.difficulty, specialty=bool(blow.specialty))
    ours = pools.declare(table, who, typed.but(willpower=willpower), blow.difficulty)
    damage, auto = read_dice_only(table, who, blow.damage, "Damage")
    victim, terms = _as_known(table, target), [wounds_line(table, who, ours)]
    if target and victim.name != anyone(table, target).name:
        terms.append("An NPC's figures are the GM's, so they are left out.")
    defence = _defence(table, victim, against)
    soak = soak or usual_soak(table, victim, kind) or "0"
    soak_dice, soak_auto = read_dice_only(table, victim, soak, "Soak")
    vampire = is_vampire(table, victim) if vampire is None else vampire
    soaking = soak_pool(soak_dice.total, soak_auto)
    terms += [
        f"Attack: {described(ours.pool)}",
        f"Defence: {described(defence) if defence else 'none'}",
        f"Damage: {damage.total}{f' and {auto} automatic' if auto else ''}, {kind}",
        f"Soak: {count(soaking.dice, 'die', 'dice') if soaking else 'none'}"
        + (", then halved" if vampire and kind is Damage.BASHING else ""),
    ]
    hit, levels = attack_odds(
        ours.pool,
        defence,
        damage.total,
        soaking,
        HOUSE.at(table),
        kind=kind,
        vampire=vampire,
        auto=auto,
    )
    return Weighed(hit, levels, terms)


def _as_known(table: Table, target: str | None) -> Person:
    """Somebody with no sheet, unless the asker may read the target's."""
    who = anyone(table, target) if target else None
    return who if who and (who.member or table.is_gm) else npc_called(new_id())


def _defence(table: Table, victim: Person, against: str | None) -> Pool | None:
    typed = Typed(text=against) if against else usual_defence(table, victim)
    try:
        return pools.declare(table, victim, typed).pool if typed and against != "0" else None
    except TooHurt:
        return None
