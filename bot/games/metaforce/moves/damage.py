"""Read, roll and apply the damage of a check that hits.

A roll's `secrecy` is None if it is public. Only the GMs see the result of a "blind" one. A stored
`Hit` is damage that waits for a GM to say how much of it gets through. Its `holder` is the target.
"""

from dataclasses import dataclass

from bot.features.dice.moves import has_secret_figures, say_traits, without_figures
from bot.features.dice.roll_text import ParsedDice, read_dice
from bot.features.ratings.traits import LeftoverWords, ratings_of
from bot.features.secret_rolls.moves import Secrecy
from bot.features.tracks.moves.setbacks import (
    damage_track,
    record_unharmed,
    reveal_with_roll,
    take_damage,
)
from bot.features.tracks.trackers import MAX_POINTS
from bot.games.metaforce.moves.defences import defences_of
from bot.games.metaforce.trackers import Hit
from bot.table.move import announce_falls
from bot.table.refusal import Offer, Refusal
from bot.table.table import Id, Table
from bot.table.text import MAX_NOTE, escape, plain, quote, read_number, shorten
from bot.table.values import Person
from rules import metaforce, notation

MOST_DICE_SHOWN = 48


@dataclass(frozen=True)
class GiveDamage(Offer):
    """Lets a GM rule on a hit from the reply to their own secret roll."""

    hit_id: str


def read_damage(table: Table, who: Person, typed: str) -> ParsedDice:
    """Parse damage as plain dice, and refuse any that could not be rolled on a hit."""
    if plain(typed).startswith(("+", "-")):
        raise Refusal(
            f"What is the damage {quote(typed)} added to? "
            "Name a weapon or dice, as in `rifle+2` or `2d6+2`."
        )
    ratings = ratings_of(table, who)
    damage_ratings = ratings.for_damage()  # In these, a weapon's name stands for its damage.
    is_weapon = bool(ratings.saved_macro_name(typed))
    if is_weapon and not damage_ratings.saved_macro_name(typed):
        raise Refusal(f"The weapon {quote(typed)} has no damage. Give dice, such as `2d6+3`.")

    # Damage needs no dice, since it may be a flat number.
    parsed = read_dice(table, who, typed, needs_dice=False, ratings=damage_ratings)
    if len(parsed.expressions) > 1:
        raise Refusal("Damage is one roll, such as `2d6+3`.")
    # A critical takes the highest possible roll. This refuses dice with none, as when they explode.
    metaforce.critical_damage(parsed.expressions[0])
    return parsed


def refuse_words_after_damage(table: Table, who: Person, damage: str | None) -> None:
    """Refuse words after a weapon's damage, so that a misspelt `ranged` is not taken as a note."""
    if damage is None:
        return
    (expression,) = read_damage(table, who, damage).expressions
    if expression.comment:
        raise LeftoverWords(expression.comment)


def require_room_for_damage(table: Table, target: Person) -> None:
    """Before any dice are rolled, refuse if the table would have no room to store the damage."""
    damage_track(table, target)  # Refuses if the target needs a new track, and has no room for it.
    # The hit may have to be stored until a GM rules on it.
    table.require_free_name_and_room(Hit(holder=target, damage=0))


def roll_damage(table: Table, who: Person, parsed: ParsedDice, *, is_critical: bool) -> int:
    """Roll damage, say its dice, and return its total."""
    (expression,) = parsed.expressions
    result, total = metaforce.roll_damage(table.dice_for(who), expression, critical=is_critical)

    dice_rolled = sum(len(group) for group in result.dice)
    if dice_rolled > MOST_DICE_SHOWN:
        row = "Damage of too many dice to list"
    elif has_secret_figures(who, parsed):  # An NPC's ratings are added, so show only the dice.
        row = f"Damage {without_figures(result)}"
    else:
        breakdown = notation.render(result, escape, named=True).working
        row = f"Damage {breakdown}"
    if is_critical:
        row += ", at its highest and doubled"

    say_traits(table, who, parsed)
    table.say.throw(row)
    table.note(shorten(expression.comment, MAX_NOTE))
    for hint in expression.hints:
        table.say.words(escape(hint))
    return total


def deal_damage(
    table: Table, target: Person, damage: int, secrecy: Secrecy | None, *, check_total: int
) -> str:
    """Apply a hit's damage or leave it to a GM, and return the words that end the verdict.

    A GM rules if `check_total` does not beat the target's Deflection, or if the target has a
    defence that the bot cannot work out.
    """
    defences = defences_of(table, target)
    if damage and defences.needs_gm_ruling(check_total):
        _ask_gm(table, Hit(holder=target, damage=damage, secrecy=secrecy))
        return f", and rolls **{damage}** for damage. A GM says how much gets through."

    if not defences.resistance:
        take_damage(table, target, damage, secrecy)
        return f", for **{damage} damage**"

    # Resistance halves the damage, and then takes its rating off.
    damage_taken = metaforce.resisted(damage, defences.resistance)
    take_damage(table, target, damage_taken, secrecy)
    table.say_secretly_if_npc(target).small_print(
        f"{damage} halved − Resistance {defences.resistance} = {damage_taken}"
    )
    if target.is_npc:  # What got through would give an NPC's Resistance away.
        return f", for **{damage} damage** before defences"
    return f", for **{damage_taken} damage**"


def disguise_lack_of_damage(table: Table, target: Person, secrecy: Secrecy | None) -> None:
    """After a blind attack that dealt nothing, store the target's HP as if they had changed.

    Otherwise the target could tell from their own tracks how the attack came out.
    """
    if secrecy == "blind":
        record_unharmed(table, target, damage_track(table, target), secrecy)


def _ask_gm(table: Table, hit: Hit) -> None:
    """Store a hit, and bring it to a GM's notice without giving a secret one away."""
    disguise_lack_of_damage(table, hit.holder, hit.secrecy)  # No HP moves until a GM has ruled.
    table.add(hit)
    if not hit.secrecy:
        table.show_buttons(hit)
    elif table.is_gm:
        table.offer(GiveDamage(hit.id), private=True)
    else:
        table.entry.notice_for_next_gm = (
            "A secret hit waits for you to give its damage. It is on `/board`."
        )


def give_damage(table: Table, hit_id: str, typed: str) -> None:
    """Close a hit with the amount that a GM says gets through."""
    hit = table.find(Hit, Id(hit_id))
    damage = read_number(typed, "Damage", low=0, high=MAX_POINTS)
    target = hit.holder
    table.entry.leave_undo_to_gms()
    table.remove(hit)
    with table.secretly(secret=hit.secrecy is not None):
        if target.is_npc:  # The amount would give its defences away.
            table.say.verdict(f"{table.me} ruled how much damage {target} takes.")
        else:
            table.say.verdict(f"{table.me} rules that {target} takes **{damage} damage**.")
        take_damage(table, target, damage, hit.secrecy)
        reveal_with_roll(table, target, hit.revision)  # The hit was stored by the roll's own move.
        # Say inside this block whether the target is down, so that a secret hit keeps that secret.
        announce_falls(table)
