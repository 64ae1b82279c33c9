"""Check a macro that has damage, and save an attack as one.

A macro that has damage, such as `dex+melee damage str+2 lethal`, is a *weapon*.
"""

from bot.features.macros import moves as macros
from bot.features.ratings.traits import ratings_of
from bot.games.storyteller.moves.attack_setup import AttackSetup
from bot.games.storyteller.moves.damage import read_damage, split_kind
from bot.games.storyteller.moves.pool_text import sum_of, text_for_reuse, traits_in
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.games import trait_key
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.text import bold, quote, split_note
from bot.table.values import Person


def check_macro(table: Table, who: Person, macro: str) -> None:
    """Refuse a macro that `/attack` could not roll, for its pool or for a weapon's damage."""
    ratings = ratings_of(table, who, VOCABULARY)
    pool_sum = sum_of(macro, ratings)  # It refuses a pool that it cannot add up.
    weapon = ratings.weapon_in(pool_sum)
    if weapon is None:
        return
    damage_dice, _kind = split_kind(weapon.damage)  # Such as `str+2` and lethal.
    if damage_dice:  # A weapon may give only the kind, as in `damage lethal`.
        read_damage(table, who, damage_dice)  # It refuses what it cannot read.


def save_as_macro(table: Table, who: Person, name: str, setup: AttackSetup) -> None:
    """Save the attack as a new macro, or add its damage to the macro that it rolled."""
    ratings = ratings_of(table, who, VOCABULARY)
    typed_attack = setup.typed_for_repeat  # The attack as text, from which it can be rolled again.
    typed_pool = typed_attack.pool or ""
    pool_sum = sum_of(typed_pool, ratings)

    existing_macro = ratings.saved_macro_name(name)
    if existing_macro is None:
        is_trait_in_pool = trait_key(name) in traits_in(pool_sum, ratings)
        if is_trait_in_pool:  # From then on, the name would roll the macro and not the trait.
            raise Refusal(f"{quote(name)} is a trait in that pool. Choose a name like `sword`.")
        pool = text_for_reuse(typed_pool, ratings)  # It leaves out any Willpower that was spent.
        note = ""
    elif existing_macro in pool_sum.names:  # The attack rolled this macro.
        roll_without_damage = ratings.macros[existing_macro]
        pool, note = split_note(roll_without_damage)
    else:
        raise Refusal(
            f"{who} has a macro called {bold(existing_macro)} already. Choose another name."
        )

    damage_kind = setup.inflicts
    roll = f"{pool} damage {typed_attack.damage} {damage_kind}"
    if note:
        roll += f" #{note}"
    macros.store(table, name, roll, character=Id(who.key))  # By id, and not by a typed name.
