"""Work out from a sheet what creature its character is, which decides how they soak damage."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.table.games import SheetFacts, name_list, trait_key
from rules.storyteller import Creature, creature_of

CREATURES_BY_NAME = {creature.value: creature for creature in Creature} | {
    "kindred": Creature.VAMPIRE,
    "garou": Creature.WEREWOLF,
    "mage": Creature.MORTAL,
    "human": Creature.MORTAL,
}
LEADING_NUMBER = re.compile(r"\d{1,6}")  # The 20 of "20 (at dusk)". Six digits are plenty.
METIS_OR_LUPUS = re.compile("metis|métis|crinos|lupus", re.IGNORECASE)
BLOOD = name_list("Blood, Blood Pool, Blood Points, Vitae")
BLOOD_KEYS = tuple(trait_key(name) for name in BLOOD)
# Signs that a seeming mortal may be something else. Each is the key of a rating or a detail on the
# sheet, with the words that complete "Has …".
# None of these settles it: a ghoul has Blood and Fortitude too, and Kinfolk have a Tribe.
DOUBTS = {
    "generation": "Generation 0",  # With a higher Generation they would count as a vampire.
    "clan": "a Clan and no Generation",
    "tribe": "a Tribe without both Rage and Gnosis",
    "fortitude": "Fortitude and no Generation",
} | dict.fromkeys(BLOOD_KEYS, "Blood and no Generation")
HOW_TO_STATE_CREATURE = (
    "`Creature: vampire` on the sheet settles that, or werewolf, ghoul, spirit or mortal."
)


class CreatureGuess(NamedTuple):
    """The creature that a sheet describes, and any reason to doubt it."""

    creature: Creature
    reason_for_doubt: str = ""
    """What on the sheet suggests another creature, such as "a Clan and no Generation"."""

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.reason_for_doubt)


def creature_from_sheet(rated: Mapping[str, int], details: Mapping[str, str]) -> CreatureGuess:
    """Work out the creature from a sheet's ratings and its details (text, such as its Clan).

    The keys of both are names in lower case without spaces.

    A Creature detail that names exactly one creature settles it. Otherwise the ratings decide.
    """
    stated_words = re.findall(r"\w+", details.get("creature", "").lower())
    stated = {CREATURES_BY_NAME[word] for word in stated_words if word in CREATURES_BY_NAME}
    if len(stated) == 1:
        return CreatureGuess(stated.pop())

    creature = creature_of(
        generation=rated.get("generation", 0),
        rage=rated.get("rage", 0),
        gnosis=rated.get("gnosis", 0),
        essence=_essence(rated, details),
    )
    if len(stated) > 1:
        return CreatureGuess(creature, reason_for_doubt="more than one Creature")
    if stated_words:
        return CreatureGuess(creature, reason_for_doubt="a Creature that I do not know")
    if "vampire" in rated:  # `Vampire 1` is a rating, so unlike a Creature it settles nothing.
        return CreatureGuess(creature, reason_for_doubt="a trait called Vampire")
    if creature is Creature.MORTAL:
        for key, doubt in DOUBTS.items():
            if key in rated or key in details:
                return CreatureGuess(creature, doubt)
    return CreatureGuess(creature)


def _essence(rated: Mapping[str, int], details: Mapping[str, str]) -> int:
    """Return a spirit's Essence, from a rating or a detail.

    A mage's sheet has an Essence too, but as a word such as "Dynamic", which counts as 0.
    """
    if "essence" in rated:
        return rated["essence"]
    leading_number = LEADING_NUMBER.match(details.get("essence", ""))
    if leading_number:
        return int(leading_number.group())
    return 0


def breed_from_details(details: Mapping[str, str]) -> str:
    """Return a werewolf's breed: lupus, metis (which a sheet may call crinos), or else homid."""
    breed = METIS_OR_LUPUS.search(details.get("breed", ""))
    if not breed:
        return "homid"
    if breed.group().lower() == "lupus":
        return "lupus"
    return "metis"


def soak_notes(sheet: SheetFacts) -> list[str]:
    """Note on a sheet's card what creature it soaks as, or that the Soak button will ask."""
    creature, doubt = creature_from_sheet(sheet.rated, sheet.details)
    can_soak = creature is Creature.SPIRIT or "stamina" in sheet.rated  # A spirit uses Willpower.
    has_creature_detail = any(key in sheet.details for key in ("clan", "tribe", "creature"))
    if doubt and (can_soak or has_creature_detail):
        return [f"Has {doubt}, so **Soak** asks once what this is. {HOW_TO_STATE_CREATURE}"]
    if can_soak:
        return [f"Soaks as a {creature}."]
    return []
