"""Read a check's bonus, with any weapon that is typed or named in it.

A macro is a roll that a character has saved under a name. A weapon is a roll with an attack's
details, such as its damage and range. It may be typed out, or saved as a macro.
"""

from typing import NamedTuple

from bot.features.ratings.traits import Sum, add_up, ratings_of, split_dice_and_note
from bot.features.ratings.weapons import Weapon, read_weapon
from bot.games.metaforce.moves.damage import read_damage, refuse_words_after_damage
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.values import Person


class Bonus(NamedTuple):
    """What a check adds to its dice, and any details of an attack that come with it."""

    sum: Sum
    weapon: Weapon
    """The details that were typed, with any gaps filled from a weapon macro that was named."""
    typed_damage: str | None
    """Any damage that stands in the text itself, and not in a macro."""


def read_bonus(table: Table, who: Person, text: str, damage: str | None = None) -> Bonus:
    """Read a bonus such as `agility+2`, `rifle` or `4 damage 2d6 ranged`.

    `damage` is the command's separate `damage` option.
    """
    ratings = ratings_of(table, who)
    without_note, _note = split_dice_and_note(text)
    typed_weapon = read_weapon(without_note, ratings.traits)
    bonus_text = typed_weapon.pool  # The "4" of "4 damage 2d6 ranged".
    bonus_sum = add_up(bonus_text, ratings, example="Type a bonus such as `4`.")
    bonus_sum.refuse_several_weapons()
    refuse_words_after_damage(table, who, typed_weapon.damage)  # Such as a misspelt `ranged`.
    if typed_weapon.damage and damage:
        raise Refusal("`bonus` has a damage, and so has `damage`. Give one.")

    weapon = typed_weapon
    weapon_in_bonus = ratings.weapon_in(bonus_sum)
    if weapon_in_bonus:
        weapon = weapon.completed_by(weapon_in_bonus)

    damage_text = damage or typed_weapon.damage
    if damage_text:
        # A saved weapon in the damage, as in `rifle+d6`, fills gaps too. It cannot make the check
        # proficient, which gives Advantage: only a weapon in the bonus itself can.
        for macro in read_damage(table, who, damage_text).macros:
            if macro in ratings.weapons:
                weapon_in_damage = ratings.weapons[macro]._replace(is_proficient=False)
                weapon = weapon.completed_by(weapon_in_damage)
    return Bonus(bonus_sum, weapon, typed_damage=typed_weapon.damage)
