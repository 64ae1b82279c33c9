"""List the names and headings on a Keeper's sheet."""

from itertools import chain

from bot.table.games import Vocabulary, blank_sheet, name_list, trait_key
from rules import keepers

STRESS = "Stress"
EDGE = "Edge"
# `keepers.ATTRIBUTES` maps each Attribute, such as Mind, to the names of its Actions.
ACTIONS = list(chain.from_iterable(keepers.ATTRIBUTES.values()))
MAX_DOTS = 4  # the highest rating of an Action
NO_HEADING = ""

VOCABULARY = Vocabulary(
    name="Keepers",
    # A table that has a tracker of one of these kinds is taken to play this game.
    tracker_kinds=["heist", "keeper", "crew", "harm"],
    blank_sheet=blank_sheet(
        (NO_HEADING, ["Name"]),
        *keepers.ATTRIBUTES.items(),
        (NO_HEADING, ["Aptitudes", "Knowledge"]),
    ),
    groups=keepers.ATTRIBUTES,  # A sheet's card lists the Actions under their Attributes.
    highest_rating=MAX_DOTS,
    own_tracks={STRESS: keepers.STRESS_BOXES, EDGE: None},  # Each with its maximum, if any.
    lists=name_list("Aptitudes, Aptitude, Knowledge"),  # Headings over entries with no rating.
    details=name_list("Archetype"),  # A detail has words in place of a rating.
)


def attribute_of(action: str) -> str | None:
    """Return the Attribute that an Action belongs to, or None if it is no Action of this game."""
    wanted = trait_key(action)
    for attribute, actions in keepers.ATTRIBUTES.items():
        if any(trait_key(name) == wanted for name in actions):
            return attribute
    return None
