"""List the names and headings on a Metaforce sheet.

A Metaphor is an ability that a player names for themselves. A Contingency is a bonus against one
kind of hindrance, on checks that use one Metaphor.
"""

import re

from bot.table.games import SheetFacts, Vocabulary, blank_sheet, name_list

METAPHOR_HEADINGS = name_list("Metaphors, Metaphor")

# A trait such as `Contingency (Cover)`.
CONTINGENCY_TRAIT = re.compile(r"(?i)contingency ?\((?P<complication>.+)\)")

# A whole word for a defence, anywhere in a name such as `Fire Resistance` or `fire_resistance`.
DEFENCE_WORD = re.compile(
    r"""
    (?<![a-z])
    (?: resist | resists | resistance | resistances | resistant
      | absorb | absorbs | absorption
      | immune | immunity | immunities
      | deflection
    )
    (?![a-z])
    """,
    re.IGNORECASE | re.VERBOSE,
)


def _sheet_warnings(sheet: SheetFacts) -> list[str]:
    """Warn if a sheet rates a Contingency as a plain trait, which gives a check no help."""
    if not any(CONTINGENCY_TRAIT.fullmatch(trait) for trait in sheet.rated):
        return []
    return ["A Contingency among the traits never fires: `/contingency set` gives it its Metaphor."]


VOCABULARY = Vocabulary(
    name="Metaforce",
    roller_name="check",  # The game's plain roll, which a fight takes its initiative from.
    how_to_attack="To attack: `/check` with `against`.",
    # A table that has trackers of these kinds probably plays this game.
    tracker_kinds=["complication", "contingency"],
    # Each section of the blank sheet is a heading, which may be empty, and the names under it.
    blank_sheet=blank_sheet(("", ["Name", "HP", "Evasion"]), ("Metaphors", [])),
    groups={"Defense": name_list("Evasion")},  # The game's own traits, by their heading on a card.
    lists=METAPHOR_HEADINGS,  # What is listed under these needs no rating.
    # Under a heading that matches, as in `Resistances: fire 3`, the trait is `Resistances (fire)`.
    heading_joined_to_names=DEFENCE_WORD,
    sheet_notes=_sheet_warnings,
)
