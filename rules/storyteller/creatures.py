"""Work out which creature a character is, what it rolls to soak (resist) damage, and its forms."""

from collections.abc import Mapping
from enum import StrEnum

from rules.storyteller.health import Damage


class Creature(StrEnum):
    """A kind of being that soaks damage in its own way."""

    SPIRIT = "spirit"
    VAMPIRE = "vampire"
    WEREWOLF = "werewolf"
    GHOUL = "ghoul"
    MORTAL = "mortal"


FORMS: Mapping[str, Mapping[str, int | None]] = {
    "Homid": {},
    "Glabro": {"Strength": 2, "Stamina": 2, "Manipulation": -2, "Appearance": -1},
    "Crinos": {"Strength": 4, "Dexterity": 1, "Stamina": 3, "Manipulation": -3, "Appearance": None},
    "Hispo": {"Strength": 3, "Dexterity": 2, "Stamina": 3, "Manipulation": -3},
    "Lupus": {"Strength": 1, "Dexterity": 2, "Stamina": 2, "Manipulation": -3},
}
"""What each werewolf form adds to traits, in the 20th edition. With None, the trait becomes 0."""

MAX_RAGE = 10
"""The points that Rage may hold, whatever its rating."""


def creature_of(
    *, generation: int = 0, rage: int = 0, gnosis: int = 0, essence: int = 0
) -> Creature:
    """Infer a creature from its ratings. A ghoul has no telltale rating, so counts as a mortal."""
    if essence > 0 and rage > 0:  # First, since a spirit may have a werewolf's Rage and Gnosis.
        return Creature.SPIRIT
    if generation > 0:  # Only vampires have a Generation.
        return Creature.VAMPIRE
    if rage > 0 and gnosis > 0:
        return Creature.WEREWOLF
    return Creature.MORTAL


def soak_traits(
    kind: Damage, creature: Creature, *, breed: str = "homid", form: str = "Homid"
) -> tuple[str, ...]:
    """Return the traits that soak this kind of damage. Only a werewolf has a breed and a form."""
    traits = []
    if _can_soak_with_stamina(kind, creature, breed=breed, form=form):
        traits.append("Stamina")
    if creature is Creature.SPIRIT:
        traits.append("Willpower")
    traits.append("Fortitude")  # This power soaks every kind, for anyone who has it.
    if kind is not Damage.AGGRAVATED:
        traits.append("Armor")
    return tuple(traits)


def _can_soak_with_stamina(kind: Damage, creature: Creature, *, breed: str, form: str) -> bool:
    match creature:
        case Creature.SPIRIT:
            return False
        case Creature.MORTAL:
            return kind is Damage.BASHING
        case Creature.VAMPIRE | Creature.GHOUL:
            return kind is not Damage.AGGRAVATED
        case Creature.WEREWOLF:
            if kind is not Damage.AGGRAVATED:
                return True
            # A werewolf soaks aggravated damage too, except in the form named like its breed.
            # The breeds are homid, lupus and metis. No form is named Metis, so a metis always can.
            is_in_breed_form = form.lower() == breed.lower()
            return not is_in_breed_form


def bullet_damage(creature: Creature) -> Damage:
    """Return the kind of damage that bullets do to this creature."""
    if creature is Creature.VAMPIRE:
        return Damage.BASHING
    return Damage.LETHAL
