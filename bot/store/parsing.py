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

# In characters of JSON; parsed, they take about four times as many bytes. Any import fits.
KEPT = 12_000_000
KEPT_FOR_A_LEDGER = 4000


class Parsed(NamedTuple):
    """A table as one write left it. Nothing in it is ever changed."""

    stamp: int | None
    ledger: Ledger
    trackers: Holdings
    """The open ones."""
    sizes: Mapping[str, int]

    @property
    def size(self) -> int:
        return KEPT_FOR_A_LEDGER + 100 * len(self.ledger.roster) + sum(self.sizes.values())


class Parser:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.kept: LRUCache[int, Parsed] = LRUCache(KEPT, getsizeof=lambda table: table.size)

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
        )

    def keep(self, table_id: int, table: Parsed) -> None:
        with suppress(ValueError):  # larger than all the room there is
            self.kept[table_id] = table


def members_in(*stored: str) -> set[int]:
    """Everyone whom these JSON texts name, as a person or in a line."""
    found = {digits for text in stored for each in MEMBER_PATTERNS for digits in each.findall(text)}
    return {member for member in map(int, found) if member < 2**63}
