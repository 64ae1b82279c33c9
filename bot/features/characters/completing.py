"""Autocomplete for a field that adds up traits."""

import re
from collections.abc import Mapping

from discord.app_commands import Namespace

from bot.features.characters.traits import matching, traits_of
from bot.interactions.completing import completer
from bot.table import people
from bot.table.table import Table


@completer
def trait_sums(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    """Completes the last trait. What was typed stays first, so that Enter never changes it."""
    traits = traits_of(table, people.playing(table, options.character or None))
    start, last = re.findall(r"(?s)^(.*[+,-]\s*|)(.*)$", typed)[0]
    found = matching(last, traits) if last.strip() else list(traits)
    offered = {typed.strip(): typed.strip()} if traits else {}
    return offered | {start + name: f"{start}{name} ({traits[name]})" for name in found}
