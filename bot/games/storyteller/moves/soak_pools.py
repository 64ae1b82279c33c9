"""Work out what a character soaks with, and what kind of damage an attack does to them.

To soak is to roll to cancel damage. Which traits count depends on the creature: a vampire, a
werewolf, a mortal and so on.
"""

from dataclasses import dataclass
from typing import NamedTuple

from bot.features.boosts.trackers import boosts_of
from bot.features.ratings.traits import Ratings, ratings_of
from bot.games.storyteller.creature import CreatureGuess, breed_from_details, creature_from_sheet
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.pool_text import read_pool, sum_of
from bot.games.storyteller.trackers.attacks import BULLETS, Attack, Inflicts, last_used_by
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.character import MAX_DETAILS, Character
from bot.table.games import by_trait_key, trait_key
from bot.table.rights import MissingInput
from bot.table.table import Table
from bot.table.values import Person
from bot.table.view import View
from rules.storyteller import Creature, Damage, bullet_damage, soak_traits

SOAK_MACRO = "soak"
SOAK_DIFFICULTY = 6
OTHER_SPELLINGS = {"armour": "armor"}
# A sheet with any of these says enough about soak that its player is not asked for a pool.
BASIC_SOAK_TRAITS = ("stamina", "fortitude", "armor")


class Soak(NamedTuple):
    """The creature that a target soaks as, the kind of damage, and their usual pool."""

    creature: Creature
    kind: Damage
    usual_pool: str | None
    """Their pool as text, or None if they must be asked."""


@dataclass(eq=False)
class IncompleteSoak(MissingInput):
    """A target's creature or their soak pool is not known. One form asks for both.

    `asked_about` is the kind of damage, for the form's label "Dice to soak …".
    """

    asks_creature: bool = False
    asks_pool: bool = False


def _sheet_of(view: View, who: Person) -> Character | None:
    sheets = view.held_by(Character, who)
    return sheets[0] if sheets else None


def _sheet_details(view: View, who: Person) -> dict[str, str]:
    """Return the sheet's details, such as Clan or Breed, under keys such as "clan"."""
    sheet = _sheet_of(view, who)
    if sheet is None:
        return {}
    return by_trait_key(sheet.details)


def guess_creature(table: Table, who: Person) -> CreatureGuess:
    """Return the creature that the character's sheet describes, and any reason to doubt it.

    If the sheet leaves it in doubt but their player has answered before, return that answer.
    """
    traits = by_trait_key(ratings_of(table, who).traits)
    guess = creature_from_sheet(traits, _sheet_details(table, who))
    earlier_answer = last_used_by(table, who).creature  # It holds their answers to combat forms.
    if guess.is_in_doubt and earlier_answer:
        return CreatureGuess(earlier_answer)
    return guess


def settle_creature(table: Table, attack: Attack, answer: Creature | None) -> None:
    """If the target's sheet leaves their creature in doubt, remember the answer or ask for one."""
    who = attack.target
    if not guess_creature(table, who).is_in_doubt:
        return
    if answer is None:
        # The same form asks for a pool too, if there is any creature for which none is known.
        soaks = [soak_of(table, who, attack.inflicts, creature) for creature in Creature]
        may_lack_pool = any(soak.usual_pool is None for soak in soaks)
        raise soak_question(table, attack, asks_pool=may_lack_pool)

    sheet = _sheet_of(table, who)
    if sheet and _can_add_creature(sheet):
        table.put(sheet.but(details=sheet.details | {"Creature": answer.value}))
    else:  # No sheet can take the answer, so keep it with their other answers to combat forms.
        remembered_answers = last_used_by(table, who)  # A blank record, if none is stored yet.
        table.add(remembered_answers.but(creature=answer))
    with table.on_sheet_of(who):  # Only their player and the GMs read this.
        table.say.words(f"{who} soaks as a {answer}. `Creature:` on the sheet changes that.")


def _can_add_creature(sheet: Character) -> bool:
    return "creature" not in by_trait_key(sheet.details) and len(sheet.details) < MAX_DETAILS


def soak_question(table: Table, attack: Attack, *, asks_pool: bool) -> IncompleteSoak:
    """Build the refusal that opens the Soak form. It asks for the creature if that is in doubt."""
    who = attack.target
    if guess_creature(table, who).is_in_doubt:
        message = f"Press **Soak** again, and say what {who} is."
        return IncompleteSoak(
            message, who, asked_about=attack.inflicts, asks_creature=True, asks_pool=asks_pool
        )
    kind = soak_of(table, who, attack.inflicts).kind
    message = f"Press **Soak with…**, and give the pool of {who}."
    return IncompleteSoak(message, who, asked_about=kind, asks_pool=asks_pool)


def soak_of(
    table: Table, who: Person, inflicts: Inflicts, creature: Creature | None = None
) -> Soak:
    """Work out how the character soaks this damage. `creature` overrides what their sheet says."""
    if creature is None:
        creature = guess_creature(table, who).creature
    # Bullets are the one case in which the kind of damage depends on the target.
    kind = bullet_damage(creature) if inflicts == BULLETS else Damage(inflicts)
    return Soak(creature, kind, _usual_pool(table, who, creature, kind))


def _usual_pool(table: Table, who: Person, creature: Creature, kind: Damage) -> str | None:
    """Return the character's soak pool as text, such as "Stamina+Fortitude", or None if unknown.

    Prefer a macro or trait called Soak, then the traits that soak, then the pool last typed.
    """
    ratings = ratings_of(table, who)
    names_by_key = _trait_names_by_key(ratings)
    if ratings.saved_macro_name(SOAK_MACRO) or SOAK_MACRO in names_by_key:
        return SOAK_MACRO

    breed = breed_from_details(_sheet_details(table, who))
    form = boosts_of(table, who).form or "Homid"  # A werewolf's shape. Homid is the human one.
    keys = [trait_key(trait) for trait in soak_traits(kind, creature, breed=breed, form=form)]
    names_on_sheet = [names_by_key[key] for key in keys if key in names_by_key]
    if names_on_sheet:
        return "+".join(names_on_sheet)
    if any(key in names_by_key for key in BASIC_SOAK_TRAITS):
        return "0"  # None of their traits soaks this kind of damage.
    return last_used_by(table, who).soaks.get(kind)


def _trait_names_by_key(ratings: Ratings) -> dict[str, str]:
    """Map each trait's key in the rules to its name on the sheet, as in {"armor": "Armour"}."""
    names_by_key = {}
    for name in ratings.traits:
        key = trait_key(name)
        key = OTHER_SPELLINGS.get(key, key)
        names_by_key[key] = name
    return names_by_key


def read_soak(table: Table, who: Person, text: str) -> PreparedPool | None:
    """Read a soak pool, which may have its own difficulty. Return None if it has no dice."""
    ratings = ratings_of(table, who, VOCABULARY)
    if sum_of(text, ratings).total < 1:
        return None
    typed = TypedPool(text=text, no_botch=True)  # A soak roll cannot botch.
    return read_pool(typed, ratings, SOAK_DIFFICULTY, HOUSE.edition_at(table))
