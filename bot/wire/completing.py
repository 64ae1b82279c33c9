"""Autocomplete. It offers only what the member may see."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any

from discord.app_commands import Choice, Namespace

from bot.cards.card import clip, length
from bot.play import people
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.play.text import fold, nearest
from bot.play.tracker import Tracker
from bot.play.traits import matching, traits_of
from bot.store.store import Unavailable
from bot.wire.answering import DEFER_AFTER
from bot.wire.desk import Interaction
from bot.wire.origin import request_of

MAX_CHOICES, MAX_LENGTH = 25, 100

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Offer = Callable[[Table, str, Namespace], Mapping[str, str]]
"""Values, each with the label to show for it."""


def completer(offer: Offer) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            async with asyncio.timeout(DEFER_AFTER):  # Autocomplete cannot be deferred.
                table = await interaction.client.store.look(await request_of(interaction))
            offered = offer(table, typed, interaction.namespace)
        except (Refusal, Unavailable, TimeoutError):
            return []
        return [
            Choice(name=clip(label, MAX_LENGTH), value=value)
            for value, label in offered.items()
            if 0 < length(value) <= MAX_LENGTH
        ][:MAX_CHOICES]

    return complete


def best(typed: str, names: Iterable[str]) -> dict[str, str]:
    """Those that start with it, then those that hold it; failing both, the nearest."""
    wanted, names = fold(typed), list(dict.fromkeys(names))
    found = [name for name in names if wanted in fold(name)]
    found.sort(key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))
    return {name: name for name in found or filter(None, [nearest(typed, names)])}


def names(kind: type[Tracker], only: Callable[[Any], bool] = lambda _: True) -> Completer:
    return completer(
        lambda table, typed, _: best(typed, [t.name for t in table.seen.all(kind) if only(t)])
    )


@completer
def anybody(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    return best(typed, [person.name for person in people.known(table)])


@completer
def playable(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    mine = (p for p in people.known(table) if table.is_gm or p.member == table.me.member)
    return best(typed, [person.name for person in mine])


@completer
def pool(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    """Completes the last trait. What was typed stays first, so that Enter never changes it."""
    traits = traits_of(table, people.playing(table, options.character or None))
    start, last = re.findall(r"(?s)^(.*[+,-]\s*|)(.*)$", typed)[0]
    found = matching(last, traits) if last.strip() else list(traits)
    offered = {typed.strip(): typed.strip()} if traits else {}
    return offered | {start + name: f"{start}{name} ({traits[name]})" for name in found}
