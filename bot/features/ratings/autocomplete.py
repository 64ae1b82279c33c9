"""Autocomplete a field that adds up traits."""

import re
from collections.abc import Iterable, Mapping

from discord.app_commands import Namespace

from bot.features.ratings.traits import Ratings, ratings_of
from bot.interactions.autocomplete import completer
from bot.table import rights
from bot.table.games import matching_traits
from bot.table.table import Table

# All up to the last sign or comma, and the spaces after it: the `dex + ` of `dex + bra`.
EARLIER_TERMS = re.compile(r".*[+,-]\s*", re.DOTALL)


@completer
def trait_sums(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    """Complete a sum from the sheet that the `character` option names, or else the actor's own."""
    who = rights.acting_as(table, options.character or None)
    return complete_sum(ratings_of(table, who), typed)


def complete_sum(ratings: Ratings, typed: str, first: Iterable[str] = ()) -> dict[str, str]:
    """Complete the last trait or macro, and return the label of each choice by its value.

    For `dex + bra`, one choice might be `{"dex + Brawl": "dex + Brawl (3)"}`.
    The names in `first` are offered before the macros and traits.
    """
    label_by_name = {name: name for name in (*first, *ratings.macros)}
    for name, rating in ratings.traits.items():
        label_by_name[name] = f"{name} ({rating})"
    if not label_by_name:
        return {}

    match = EARLIER_TERMS.match(typed)
    earlier_terms = match.group() if match else ""
    last_term = typed.removeprefix(earlier_terms)
    names = list(label_by_name)
    if last_term.strip():
        names = matching_traits(last_term, among=names)

    # Enter picks the first choice, so that one is the text as it was typed.
    # If it is blank, `completer` drops it.
    choices = {typed.strip(): typed.strip()}
    for name in names:
        choices[earlier_terms + name] = earlier_terms + label_by_name[name]
    return choices
