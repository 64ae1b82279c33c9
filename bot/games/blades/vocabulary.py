"""List the names and headings on a character sheet for Blades in the Dark."""

from itertools import chain

from bot.table.games import Vocabulary, blank_sheet, name_list
from rules import blades

ACTIONS = list(chain.from_iterable(blades.ATTRIBUTES.values()))
STRESS_BOXES = 9
TRACKS = name_list("Stress, Coin, Stash, Heat, Rep, Trauma")
BLANK_SHEET = blank_sheet(
    ("", ["Name", "Playbook", "Stress"]),  # The first section has no heading.
    *blades.ATTRIBUTES.items(),  # Each Attribute is a heading over its Actions.
)

VOCABULARY = Vocabulary(
    name="Blades",
    blank_sheet=BLANK_SHEET,
    ungrouped=list(blades.ATTRIBUTES),  # An Attribute is a trait too, but under no heading.
    abbreviations={"coins": "Coin"},
    groups=blades.ATTRIBUTES,
    highest_rating=4,
    zero_if_missing=ACTIONS,
    tracks=TRACKS,
    filling_tracks=TRACKS,  # They all start empty.
    usual_maxima={"Stress": STRESS_BOXES},
    # Trauma is a detail as well as a track, since a sheet may name it, as in `Trauma: Cold`.
    details=name_list("Playbook, Crew, Heritage, Vice, Trauma"),
)
