"""Say what an attack, its defence and its soak will roll, so that a mistake is seen in time.

The terms of a roll are its dice, its difficulty and so on. To soak is to roll to cancel damage.
"""

from bot.games.storyteller.moves import declarations, throws
from bot.games.storyteller.moves.attack_setup import AttackSetup
from bot.games.storyteller.moves.defences import guard_of, next_defence
from bot.games.storyteller.moves.soak_pools import (
    SOAK_DIFFICULTY,
    guess_creature,
    read_soak,
    soak_of,
)
from bot.games.storyteller.trackers.attacks import BULLETS, Attack
from bot.table.refusal import Refusal
from bot.table.rollers import UnableToRoll
from bot.table.table import Table
from bot.table.text import escape, join_with_dots
from bot.table.values import Person
from rules import RuleError
from rules.storyteller import Creature

# These go without saying for a soak roll.
USUAL_SOAK_TERMS = (f"difficulty {SOAK_DIFFICULTY}", "no botch")


def tell_attack(table: Table, attack: Attack, setup: AttackSetup) -> None:
    """Say the attack's pool and damage, and where each came from if it was not typed."""
    who = attack.attacker.who
    dice_text = throws.describe_dice(table, who, setup.prepared_pool)
    terms = join_with_dots(
        _with_source(dice_text, setup.pool_source),
        *throws.list_terms(setup.prepared_pool),
        _with_source(attack.damage_terms, setup.damage_source),
    )
    is_players_character = bool(who.member)
    if is_players_character:
        table.say.small_print(terms)
        return

    # Players see an NPC's dice only once they are rolled, so they get just this part of the terms.
    table.say.small_print(attack.kind_of_damage)
    # The GMs get them all, unless they typed the pool and the damage as plain numbers.
    has_untyped_part = bool(setup.pool_source or setup.damage_source)
    # A breakdown is a sum such as "Strength 3 + 1".
    is_added_up = bool(setup.prepared_pool.breakdown or attack.damage_breakdown)
    if has_untyped_part or is_added_up:
        table.to_gms.small_print(f"{who}, {terms}")


def _with_source(text: str, source: str) -> str:
    """Put any source, such as "as last time", before the text."""
    if source:
        return f"{source}: {text}"
    return text


def is_defenceless(table: Table, who: Person) -> bool:
    """Whether wounds or earlier defences leave the character no dice to defend with."""
    try:
        next_defence(table, who)  # It only prepares the pool, and rolls nothing.
    except UnableToRoll:
        return True
    except (Refusal, RuleError):  # The pool is unclear, but they can still give one.
        return False
    return False


def tell_defence(table: Table, attack: Attack) -> None:
    """Say what the Defend button will roll, leaving out what other players may not know.

    A private sheet's dice are left out, or anyone could read a sheet by attacking its character.
    """
    who = attack.target
    if attack.is_defenceless:  # This is never set for an NPC, since the card shows it to all.
        table.say.words(f"{who} has no dice to defend with.")
        return
    if _has_several_actions_and_no_defence(table, who):
        table.say.words(f"{who} declared several actions and no defence, but may still defend.")
    if not who.member:  # An NPC's defence is secret until it is rolled.
        if is_defenceless(table, who):
            table.to_gms.words(f"{who} has no dice to defend with.")
        return

    try:
        defence = next_defence(table, who)
    except (Refusal, RuleError):  # Pressing Defend gives the reason.
        return
    if defence is None:  # No pool is known, so Defend will ask for one.
        return
    if defence.action:
        table.say.small_print(f"Defend: {escape(defence.action.name)}, as declared")
    elif table.is_sheet_public(who):
        table.say.small_print(f"Defend: {throws.describe_dice(table, who, defence.prepared_pool)}")


def _has_several_actions_and_no_defence(table: Table, who: Person) -> bool:
    if len(declarations.declared_names(table, who)) <= 1:
        return False
    guard = guard_of(table, who)  # The record of their defences in this round.
    has_defended_this_round = guard is not None and guard.times > 0
    if has_defended_this_round:
        return False
    unused_defences = declarations.free_actions(table, who, defences=True)
    return not unused_defences


def tell_soak(table: Table, attack: Attack) -> None:
    """Say what the Soak button will roll. An NPC's pool is told only to an actor who is a GM.

    If the pool cannot be worked out, say nothing: pressing Soak gives the reason.
    """
    who = attack.target
    if who.is_npc and not table.is_gm:
        return
    soak = soak_of(table, who, attack.inflicts)
    # Soak will first ask for the pool, or whether the target is a vampire, a mortal and so on.
    if soak.usual_pool is None or guess_creature(table, who).is_in_doubt:
        return
    try:
        dice = _describe_soak_pool(table, who, soak.usual_pool)
    except (Refusal, RuleError):
        return

    # The kind of damage that bullets do depends on whom they hit.
    kind = f" {soak.kind}" if attack.inflicts == BULLETS else ""
    if who.is_npc:
        table.to_actor.small_print(f"{who} soaks{kind} as a {soak.creature}: {dice}")
    elif soak.creature is Creature.MORTAL:  # The default goes without saying.
        table.say.small_print(f"Soak{kind}: {dice}")
    else:
        table.say.small_print(f"Soak{kind} as a {soak.creature}: {dice}")


def _describe_soak_pool(table: Table, who: Person, pool_text: str) -> str:
    """Write the pool's dice and any unusual terms, as in "Stamina 2, difficulty 8"."""
    prepared = read_soak(table, who, pool_text)
    if prepared is None:
        return "no dice"
    # The Soak button spends no Willpower, even if the usual pool has `wp` in it.
    terms = throws.list_terms(prepared.without_willpower())
    unusual_terms = [term for term in terms if term not in USUAL_SOAK_TERMS]
    return ", ".join([throws.describe_dice(table, who, prepared), *unusual_terms])
