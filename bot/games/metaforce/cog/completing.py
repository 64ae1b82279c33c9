"""Autocomplete for Complications and Metaphors."""

import re
from collections.abc import Mapping

from discord.app_commands import Namespace

from bot.games.metaforce.trackers import Complication, Contingency
from bot.interactions.completing import best, completer
from bot.table import people
from bot.table.table import Table
from rules.metaforce import TYPES

HINTS = {kind.name: f"{kind.name} ({kind.usual_stages})" for kind in TYPES}


@completer
def types(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Completes the last of a list. What was typed stays first, so that Enter never changes it."""
    start, last = re.findall(r"(?s)^(.*,\s*|)(.*)$", typed)[0]
    found = best(last, [*HINTS, *(each.name for each in table.all(Complication))])
    if re.search(r"\d", last):
        found = {}
    as_typed = {typed.strip(): typed.strip()} if not found else {}
    return as_typed | {start + name: start + HINTS.get(name, name) for name in found}


@completer
def metaphors(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    who = people.playing(table, options.character or None)
    return best(typed, [each.metaphor for each in table.held(Contingency, who)])
