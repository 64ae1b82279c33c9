"""Stored text as values, and the parsed tables that are kept in memory."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.table.holdings import Holdings
from bot.table.journal import Reversal
from bot.table.kinds import AnyTracker, Kinds
from bot.table.state import Ledger
from bot.table.tracker import Tracker

TRACKER: TypeAdapter[Tracker] = TypeAdapter(AnyTracker)
REVERSALS = TypeAdapter(list[Reversal])
MEMBER_PATTERNS = re.compile(r"<@!?([0-9]{1,19})"), re.compile(r'"member":"([0-9]{1,19})')

# In characters of JSON; parsed, they take about four times as many bytes.
KEPT = 12_000_000  # Any import fits.
KEPT_FOR_A_LEDGER = 4000
LARGEST = 5_000_000
SLOW_TO_PARSE = 200_000


class Parsed(NamedTuple):
    """A table as one write left it. Nothing in it is ever changed."""

    stamp: int | None
    ledger: Ledger
    trackers: Holdings
    """The open ones."""
    sizes: Mapping[str, int]
    size: int

    def growth(self, sizes: Mapping[str, int]) -> int:
        """If some trackers came to be of these sizes."""
        return sum(size - self.sizes.get(key, 0) for key, size in sizes.items())

    def after(
        self, stamp: int, ledger: Ledger, held: Holdings, sizes: Mapping[str, int]
    ) -> "Parsed":
        all_sizes = {**self.sizes, **sizes}
        for key in (key for key, size in sizes.items() if not size):
            del all_sizes[key]
        size = self.size + self.growth(sizes)
        return Parsed(stamp, ledger, held.without_closed(), all_sizes, size)


def _room_for(table: Parsed) -> int:
    return KEPT_FOR_A_LEDGER + 100 * len(table.ledger.roster) + table.size


class Parser:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.kept: LRUCache[int, Parsed] = LRUCache(KEPT, getsizeof=_room_for)
        self._large: LRUCache[int, int] = LRUCache(10_000)
        """By channel: the table that it played at, if that was slow to parse."""

    def tracker(self, body: str) -> Tracker:
        return TRACKER.validate_json(body, context=self.kinds)

    def reversals(self, body: str) -> list[Reversal]:
        return REVERSALS.validate_json(body, context=self.kinds)

    def table(self, stamp: int | None, ledger: str, bodies: Iterable[str]) -> Parsed:
        sized = [(self.tracker(body), len(body)) for body in bodies]
        return Parsed(
            stamp,
            Ledger.model_validate_json(ledger),
            Holdings(tracker for tracker, _ in sized),
            {tracker.id: size for tracker, size in sized},
            sum(size for _, size in sized),
        )

    def note_size(self, home: int, table_id: int, size: int) -> None:
        if size > SLOW_TO_PARSE:
            self._large[home] = table_id
        elif home in self._large:
            del self._large[home]

    def has_dropped(self, home: int) -> bool:
        return home in self._large and self._large[home] not in self.kept

    def keep(self, table_id: int, table: Parsed) -> None:
        with suppress(ValueError):  # larger than all the room there is
            self.kept[table_id] = table


def members_in(*stored: str) -> set[int]:
    """Everyone whom these JSON texts name, as a person or in a line."""
    found = {digits for text in stored for each in MEMBER_PATTERNS for digits in each.findall(text)}
    return {member for member in map(int, found) if member < 2**63}
