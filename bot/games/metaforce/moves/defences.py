"""Read from a sheet what lessens the damage of a hit."""

from typing import NamedTuple

from bot.features.ratings.traits import ratings_in
from bot.games.metaforce.vocabulary import DEFENCE_WORD
from bot.table.character import Character
from bot.table.games import trait_key
from bot.table.values import Person
from bot.table.view import View
from rules import metaforce

RESISTANCE = "resistance"
DEFLECTION = "deflection"

WORDS_FOR_NOTHING = ("", "no", "none", "n/a", "0")
"""They are compared by `trait_key`, which ignores case and hyphens, so "" matches a lone `-`."""


class Defences(NamedTuple):
    """Everything on a sheet that lessens damage."""

    resistance: int
    """The rating of Resistance to all damage, or 0 if the sheet has none."""
    deflection: int | None
    """The check total that an attack must beat, or else a GM rules on its damage."""
    others: list[str]
    """The text of each defence that the bot cannot apply, such as `Fire Resistance 3`."""

    def needs_gm_ruling(self, check_total: int) -> bool:
        """Whether only a GM can say what a check with this total does."""
        if self.others:
            return True
        if self.deflection is None:
            return False
        return not metaforce.beats_deflection(check_total, self.deflection)

    def descriptions(self) -> list[str]:
        descriptions = list(self.others)
        if self.deflection:
            descriptions.append(f"Deflection {self.deflection}")
        if self.resistance:
            descriptions.append(f"Resistance {self.resistance}")
        return descriptions


def defences_of(view: View, who: Person) -> Defences:
    """Gather each trait and detail that mentions resistance, immunity, deflection or the like."""
    ratings = ratings_in(view, who)
    resistance = 0
    deflection = None
    others = []
    for trait, rating in ratings.traits.items():
        if rating < 1 or not DEFENCE_WORD.search(trait):
            continue
        specialty = ratings.specialties.get(trait)
        if specialty:  # `Resistance 3 (Fire)` stops only some damage, so a GM must apply it.
            others.append(f"{trait} {rating} ({specialty})")
        elif trait_key(trait) == RESISTANCE:
            resistance = rating
        elif trait_key(trait) == DEFLECTION:
            deflection = rating
        else:
            others.append(f"{trait} {rating}")
    others += _defences_in_details(view, who)
    return Defences(resistance, deflection, others)


def _defences_in_details(view: View, who: Person) -> list[str]:
    """List details such as `Immunity: poison` or `Powers: Flight, Fire Resistance`."""
    defences = []
    for sheet in view.held_by(Character, who):
        for label, text in sheet.details.items():
            if trait_key(text) in WORDS_FOR_NOTHING:  # Such as `Immunity: None`.
                continue
            if DEFENCE_WORD.search(label) or DEFENCE_WORD.search(text):
                defences.append(f"{label}: {text}")
    return defences
