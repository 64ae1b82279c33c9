"""Read an attack's damage: its dice, and its kind.

`Ratings` are the names that a character may use in a sum of dice: traits, macros and weapons.
"""

from dataclasses import replace

from bot.features.ratings.traits import Ratings, ratings_of, split_dice_and_note
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.pool_text import DiceCount, count_with_potence, read_sum, sum_of
from bot.games.storyteller.trackers.attacks import BULLETS, Inflicts
from bot.games.storyteller.trackers.pools import MAX_AUTO
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import quote, read_number
from bot.table.values import Person
from rules.storyteller import Damage

DAMAGE_DIFFICULTY = 6
# `read_sum` turns the words after a pool into flags. Damage dice may have only these.
# `no_botch` and `combat` (a failure offers no retry) are true of all damage, and change nothing.
ALLOWED_FLAGS = {"auto", "no_botch", "combat"}

# Each word that may be typed for a kind of damage.
KINDS: dict[str, Inflicts] = {kind.value: kind for kind in Damage}
KINDS |= {"agg": Damage.AGGRAVATED, "bullet": BULLETS, "bullets": BULLETS}


def split_kind(damage: str | None) -> tuple[str | None, Inflicts | None]:
    """Split text such as `str+2 lethal` into its dice and its kind. Either may be absent."""
    text, _note_after_dice = split_dice_and_note(damage or "")
    before_last_word, _, last_word = text.rpartition(" ")
    kind = KINDS.get(last_word.lower())
    if kind:
        dice = before_last_word.removesuffix(",")
    else:
        dice = text
    if not dice:
        return None, kind
    return dice, kind


def _with_weapons_as_damage(ratings: Ratings) -> Ratings:
    """Return the ratings in which a weapon's name stands for its damage dice, and not its pool.

    The kind is cut off first, so `claws` with the damage `str+1 agg` stands for `str+1`.
    """
    weapons = {}
    for name, weapon in ratings.weapons.items():
        dice, _kind = split_kind(weapon.damage)
        weapons[name] = weapon._replace(damage=dice)
    return replace(ratings, weapons=weapons).for_damage()


def kind_of_weapon_in(damage: str, ratings: Ratings) -> Inflicts | None:
    """If text such as `claws+1` names a weapon, return the kind of damage that the weapon does."""
    damage_sum = sum_of(damage, _with_weapons_as_damage(ratings))
    weapon = ratings.weapon_in(damage_sum)
    if weapon is None:
        return None
    _dice, kind = split_kind(weapon.damage)
    return kind


def read_damage(table: Table, who: Person, text: str) -> DiceCount:
    """Add up damage dice such as `str+2`. A vampire's Potence is added to any that use Strength.

    Refuse what only other pools may have, such as Willpower or another difficulty.
    """
    if text.startswith(("+", "-")):
        raise Refusal(
            f"What is the damage {quote(text)} added to? Name Strength or a weapon, as in `str+2`."
        )
    ratings = _with_weapons_as_damage(ratings_of(table, who, VOCABULARY))
    damage_sum, extras = read_sum(text, ratings)
    has_other_flags = not extras.flags.issubset(ALLOWED_FLAGS)
    has_other_difficulty = extras.difficulty not in (None, DAMAGE_DIFFICULTY)
    if has_other_flags or has_other_difficulty:
        raise Refusal("Damage is only dice, at difficulty 6, such as `str+2` or `3 auto 1`.")

    # It is a number already: `read_number` is called only to refuse one that is out of range.
    auto = read_number(str(extras.auto), "Automatic successes", low=0, high=MAX_AUTO)
    damage = count_with_potence(damage_sum, auto, ratings, HOUSE.edition_at(table))
    if damage.is_auto_potence:  # Name the source of its automatic successes.
        return damage._replace(breakdown=f"{damage.breakdown}; Potence")
    return damage
