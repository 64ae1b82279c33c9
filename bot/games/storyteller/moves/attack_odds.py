"""Answer `/odds attack`, reading its options with the same code as a real attack.

An attack is rolled against a defence. Its damage is then rolled against the target's soak, and
what is left becomes levels of wounds.
"""

from typing import NamedTuple

from bot.features.fights.moves.lookup import fighters_here, who_acts
from bot.games.storyteller.creature import HOW_TO_STATE_CREATURE
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.attack_setup import AttackSetup, IncompleteAttack, set_up_attack
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.moves.defences import next_defence
from bot.games.storyteller.moves.pool_text import DiceCount
from bot.games.storyteller.moves.pools import describe_pool, wounds_line
from bot.games.storyteller.moves.soak_pools import Soak, guess_creature, read_soak, soak_of
from bot.games.storyteller.trackers.attacks import TypedAttack
from bot.games.storyteller.trackers.pools import TypedPool
from bot.table.character import person_without_sheet
from bot.table.people import find_person
from bot.table.refusal import Refusal
from bot.table.rollers import UnableToRoll
from bot.table.table import Table
from bot.table.text import count
from bot.table.values import Person
from rules.storyteller import Creature, Damage, Pool, PoolOdds, attack_odds

NO_DICE = "0"
"""An empty pool, as it is typed."""


class AttackOdds(NamedTuple):
    hit: float
    """The chance that the attack hits."""
    levels: PoolOdds
    """The odds of each number of levels of wounds."""
    description_lines: list[str]
    """Lines that say what is rolled, such as "Defence: none"."""


def work_out_odds(
    table: Table,
    character: str | None,
    typed_attack: TypedAttack,
    *,
    willpower: bool,
    target: str | None,
    against: str | None,
    soak: str | None,
    vampire: bool | None,
) -> AttackOdds:
    """Work out the odds of an attack on a target.

    If given, `against` replaces the target's defence pool and `soak` their soak pool, and `vampire`
    says whether they are a vampire.
    """
    named_target = None
    if target:
        named_target = find_person(table, target, among=fighters_here(table))
    # A GM who names no `character` may attack as the NPC whose turn it is, unless it is the target.
    who = who_acts(table, character, named_target)
    if named_target and table.seen.shows_sheet_of(named_target):
        victim = named_target
        is_stand_in = False
    else:  # There is no target, or the actor may not read its sheet, so use a blank stand-in.
        victim = person_without_sheet()
        is_stand_in = True

    # The kind of damage, such as bashing or lethal, affects only which traits of a sheet soak it,
    # and whether a vampire halves it.
    does_kind_matter = bool(vampire) or not is_stand_in
    setup, is_kind_known = _set_up_for_odds(
        table, who, typed_attack, willpower=willpower, does_kind_matter=does_kind_matter
    )
    defence_pool = _defence_pool(table, victim, against)
    creature = _choose_creature(table, victim, vampire=vampire)
    victims_soak = soak_of(table, victim, setup.inflicts, creature)
    soak_pool = _soak_pool(table, victim, typed=soak, usual=victims_soak.usual_pool)

    lines = [wounds_line(table, who, setup.prepared_pool)]
    if named_target and is_stand_in:
        lines.append("The target's figures are not yours to read, so they are left out.")
    lines.append(f"Attack: {describe_pool(setup.prepared_pool.pool)}")
    lines.append(_defence_line(defence_pool))
    lines.append(_damage_line(setup.damage, victims_soak.kind, is_kind_known=is_kind_known))
    lines.append(_soak_line(victims_soak, soak_pool))

    hit, levels = attack_odds(
        setup.prepared_pool.pool,
        defence_pool,
        setup.damage.dice,
        soak_pool,
        HOUSE.at(table),
        kind=victims_soak.kind,
        vampire=creature is Creature.VAMPIRE,
        auto=setup.damage.auto,
    )
    return AttackOdds(hit, levels, lines)


def _set_up_for_odds(
    table: Table, who: Person, typed_attack: TypedAttack, *, willpower: bool, does_kind_matter: bool
) -> tuple[AttackSetup, bool]:
    """Return what the attack would roll, and whether its kind of damage is known.

    If only the kind is missing, and the odds do not depend on it, assume lethal.
    """
    try:
        return set_up_attack(table, who, typed_attack, willpower=willpower), True
    except IncompleteAttack as refusal:
        known_parts = refusal.suggested  # The attack as far as it could be worked out.
        lacks_damage_dice = not known_parts.damage
        if does_kind_matter or lacks_damage_dice:
            raise
    lethal_attack = typed_attack.but(kind=Damage.LETHAL)
    return set_up_attack(table, who, lethal_attack, willpower=willpower), False


def _defence_pool(table: Table, victim: Person, against: str | None) -> Pool | None:
    """Return the pool that the victim would defend with, or None if they would not defend."""
    if against == NO_DICE:
        return None
    typed = None
    if against:
        typed = TypedPool(text=against)
    try:
        defence = next_defence(table, victim, typed)
    except WhichAction as refusal:  # They declared several defences, so assume the first.
        first_action = refusal.actions[0]
        defence = next_defence(table, victim, TypedPool(text=first_action.name))
    except UnableToRoll:  # Their earlier defences in this round have left them no dice.
        return None
    if defence is None:
        return None
    return defence.prepared_pool.pool


def _choose_creature(table: Table, victim: Person, *, vampire: bool | None) -> Creature:
    """Return the target's kind of creature, from their sheet unless `vampire` says otherwise."""
    guess = guess_creature(table, victim)
    if vampire:
        return Creature.VAMPIRE
    if vampire is None and guess.is_in_doubt:
        reason = guess.reason_for_doubt
        raise Refusal(f"{victim} has {reason}. Give `vampire`. {HOW_TO_STATE_CREATURE}")
    if vampire is False and guess.creature is Creature.VAMPIRE:
        return Creature.MORTAL
    return guess.creature


def _soak_pool(
    table: Table, victim: Person, *, typed: str | None, usual: str | None
) -> Pool | None:
    """Return the typed soak pool, or else the usual one. None means no dice."""
    prepared = read_soak(table, victim, typed or usual or NO_DICE)
    if prepared is None:
        return None
    if typed:
        return prepared.pool
    return prepared.without_willpower().pool  # A real soak spends Willpower only if it is typed.


def _defence_line(pool: Pool | None) -> str:
    if pool is None:
        return "Defence: none"
    return f"Defence: {describe_pool(pool)}"


def _damage_line(damage: DiceCount, kind: Damage, *, is_kind_known: bool) -> str:
    line = f"Damage: {damage.dice}"
    if damage.auto:
        line += f" and {damage.auto} automatic"
    if is_kind_known:
        line += f", {kind}"
    return line


def _soak_line(soak: Soak, pool: Pool | None) -> str:
    line = "Soak"
    if soak.creature is not Creature.MORTAL:
        line += f" as a {soak.creature}"
    if pool:
        line += f": {count(pool.dice, 'die', 'dice')}"
    else:
        line += ": none"
    if soak.creature is Creature.VAMPIRE and soak.kind is Damage.BASHING:
        line += ", then halved"
    return line
