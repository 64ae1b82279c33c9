"""Autocomplete a `cost` option, which is paid from a track: a pool of points such as Blood."""

import re

from bot.features.tracks.moves.costs import stored_or_rated_track
from bot.features.tracks.trackers import track_set_of
from bot.table.text import fold
from bot.table.values import Person
from bot.table.view import View

COST_DESCRIPTION = "Paid from a track, such as 2 blood"

# Splits "2 blo" into "2" and " blo". Either part may be empty, so it matches any text.
NUMBER_AND_NAME = re.compile(r"\s*(?P<number>\d{0,6})(?P<name>.*)", re.DOTALL)


def suggest_costs(
    view: View, who: Person, typed: str, usual_costs: dict[str, int]
) -> dict[str, str]:
    """Suggest costs such as `2 Blood`, from the tracks whose names start as typed.

    `usual_costs` has the points that the command usually takes, by track name. They are suggested
    until a number is typed. If no track fits, the typed text itself is suggested. Each suggestion
    is both the label that Discord shows and the value that it sends.
    """
    match = NUMBER_AND_NAME.match(typed)
    assert match is not None
    prefix = fold(match["name"])

    suggestions = []
    for name, cost in _costs_by_track(view, who, usual_costs).items():
        if fold(name).startswith(prefix):
            amount = match["number"] or cost
            suggestions.append(f"{amount} {name}")
    if not suggestions:
        suggestions.append(typed.strip())
    return {suggestion: suggestion for suggestion in suggestions}


def _costs_by_track(view: View, who: Person, usual_costs: dict[str, int]) -> dict[str, int]:
    """Map each of the character's tracks to its usual cost, or else to 1. Usual costs go first."""
    costs = {}
    for name, cost in usual_costs.items():
        if not cost:  # A boost that lowers a trait costs nothing.
            continue
        # A rating on the sheet stands in for a track that is not stored yet.
        track = stored_or_rated_track(view, who, name)
        if track:
            costs[track.name] = cost
    for track in track_set_of(view, who).tracks:
        costs.setdefault(track.name, 1)
    return costs
