"""Autocomplete options, from only what the member may see.

`table.seen` is the table without whatever is secret from that member. Names are compared after
`fold`, which drops their case and spaces.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from discord.app_commands import Choice, Namespace

from bot.cards.limits import utf16_length
from bot.interactions.answers import DEFER_AFTER
from bot.interactions.bot import Interaction
from bot.interactions.requests import request_of
from bot.store.errors import Unavailable
from bot.table import people
from bot.table.character import Npc
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import fold
from bot.table.tracker import Tracker
from bot.table.typed import nearest
from bot.table.values import Person

# Discord's limits
MAX_CHOICES = 25
MAX_LENGTH = 100

T = TypeVar("T", bound=Tracker)

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Suggest = Callable[[Table, str, Namespace], Mapping[str, str]]
"""Takes the typed text and the command's other options, and returns a map from value to label.

Discord may send back either the label or the value, so the command must accept both.
"""


def completer(suggest: Suggest) -> Completer:
    """Turn a function of the table into an autocomplete callback that keeps Discord's limits."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        seconds_to_wait = interaction.client.autocomplete_rate.retry_after(interaction.user.id)
        if seconds_to_wait:  # The member has gone over the rate limit.
            return []
        try:
            table = await _table_in_time(interaction)
            if table is None:
                return []
            labels = suggest(table, typed, interaction.namespace)
        except (Refusal, Unavailable, TimeoutError):
            return []
        return _choices(labels)

    return complete


async def _table_in_time(interaction: Interaction) -> Table | None:
    """Load the table, or return None if the bot is too busy.

    Raise `TimeoutError` after `DEFER_AFTER` seconds. A command would ask Discord for more time at
    that point, but autocomplete cannot.
    """
    bot = interaction.client
    async with asyncio.timeout(DEFER_AFTER), bot.admission.ticket_for(interaction.id) as ticket:
        if ticket is None:
            return None
        request = await request_of(interaction)
        return await bot.store.read_table(request)


def _choices(labels: Mapping[str, str]) -> list[Choice[str]]:
    """Turn a mapping from value to label into choices, within Discord's limits."""
    choices = []
    for value, label in labels.items():
        if not value or utf16_length(value) > MAX_LENGTH:
            continue
        if utf16_length(label) > MAX_LENGTH:
            label = value
        choices.append(Choice(name=label, value=value))
        if len(choices) == MAX_CHOICES:
            break
    return choices


def split_off_last_item(typed: str) -> tuple[str, str]:
    """Split `dex +2, st` into `dex +2, ` and `st`. With no comma, the first part is empty."""
    _before, comma, after_comma = typed.rpartition(",")
    if not comma:
        return "", typed
    last_item = after_comma.lstrip()
    return typed.removesuffix(last_item), last_item


def best_matches(typed: str, names: Iterable[str]) -> dict[str, str]:
    """Suggest the names that start with the text, and then those that contain it.

    If none does, suggest the most similar name. Each name is its own label.
    """
    wanted = fold(typed)
    distinct_names = dict.fromkeys(names)
    equal = []
    starting = []
    containing = []
    for name in distinct_names:
        folded = fold(name)
        if folded == wanted:
            equal.append(name)
        elif folded.startswith(wanted):
            starting.append(name)
        elif wanted in folded:
            containing.append(name)

    matches = equal + starting + containing
    if matches:
        return {name: name for name in matches[:MAX_CHOICES]}
    nearest_name = nearest(typed, distinct_names)
    if nearest_name:
        return {nearest_name: nearest_name}
    return {}


def completer_of_names(kind: type[T], only: Callable[[T], bool] = lambda _: True) -> Completer:
    """Make a completer of the names of one kind of tracker, or of those that `only` accepts."""

    def suggest(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
        trackers = table.seen.listed(kind)
        return best_matches(typed, [tracker.name for tracker in trackers if only(tracker)])

    return completer(suggest)


def people_among(
    table: Table, typed: str, among: Iterable[Person], everyone: Sequence[Person] = ()
) -> dict[str, str]:
    """Suggest those `among` these people who match the text, spelt as a command needs them.

    A name that several members share is left out, since only an @mention can tell them apart.
    The actor's own name is always kept. `everyone` is all the people known at the table, which a
    caller may pass to save listing them again.
    """
    if not everyone:
        everyone = people.known_people(table)
    # This is a set, so that a member who is listed twice under one name counts once.
    named_members = {(fold(person.name), person.member) for person in everyone if person.member}
    member_count_by_name = Counter(name for name, _member in named_members)

    npc_names = {fold(sheet.name) for sheet in table.seen.unordered(Npc)}  # Only a GM sees any.

    spellings = []
    for person in among:
        name = person.name
        members_of_that_name = member_count_by_name.get(fold(name), 0)
        if person.is_npc:
            # After an @, a name means a member. In quotes, it means an NPC.
            would_mean_a_member = members_of_that_name > 0 or name.startswith("@")
            spellings.append(f'"{name}"' if would_mean_a_member else name)
        elif members_of_that_name <= 1 or person.member == table.me.member:
            could_mean_an_npc = fold(name) in npc_names
            spellings.append(f"@{name}" if could_mean_an_npc else name)
    return best_matches(typed, spellings)


@completer
def complete_anybody(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Complete the name of anyone who is known at the table."""
    everyone = people.known_people(table)
    return people_among(table, typed, among=everyone, everyone=everyone)


@completer
def complete_playable(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Complete the name of one of the member's characters, or for a GM of anyone."""
    return _playable(table, typed)


@completer
def playable_or_several(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Complete the name after the last comma.

    A GM is also offered "everyone", and each band of NPCs, such as Ghoul for Ghoul 1 to 3.
    """
    earlier_names, unfinished_name = split_off_last_item(typed)

    npc_sheets = table.seen.unordered(Npc)  # Only a GM sees any.
    groups = {npc.band for npc in npc_sheets if npc.band}
    if table.is_gm and not earlier_names and people.players_in_play(table):
        groups.add("everyone")
    suggestions = sorted(group for group in groups if fold(group).startswith(fold(unfinished_name)))
    suggestions += _playable(table, unfinished_name)

    completed_lists = [earlier_names + name for name in suggestions]
    return {text: text for text in completed_lists}


def _playable(table: Table, typed: str) -> dict[str, str]:
    everyone = people.known_people(table)
    if table.is_gm:
        return people_among(table, typed, among=everyone, everyone=everyone)
    own = [person for person in everyone if person.member == table.me.member]
    return people_among(table, typed, among=own, everyone=everyone)
