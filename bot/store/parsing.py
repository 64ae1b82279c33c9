"""Stored text as values, and the parsed tables that are kept in memory."""

import random
import re
from collections.abc import Iterable, Mapping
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
KEPT = 12_000_000
KEPT_FOR_A_LEDGER = 4000
LARGEST = 5_000_000
SLOW_TO_PARSE = 200_000


class Parsed(NamedTuple):
    """A table as one write leaves it. Nothing in it is ever changed."""

    stamp: int | None = None
    ledger: Ledger = Ledger()
    trackers: Holdings = Holdings()
    sizes: Mapping[str, int] = {}
    """Of the open trackers, by id."""
    size: int = 0

    def after(self, ledger: Ledger, held: Holdings, sizes: Mapping[str, int]) -> "Parsed":
        """`sizes` is of the trackers that changed, with 0 for those no longer open."""
        all_sizes, size = {**self.sizes}, self.size
        for key, new in sizes.items():
            size += new - all_sizes.pop(key, 0)
            if new:
                all_sizes[key] = new
        return Parsed(new_stamp(), ledger, held, all_sizes, size)


def new_stamp() -> int:
    return random.getrandbits(63)


def _room_for(table: Parsed) -> int:
    """An import can pass `LARGEST`. It too must stay, or it could never be played at."""
    return min(KEPT // 2, table.size + 100 * len(table.ledger.roster)) + KEPT_FOR_A_LEDGER


class Parser:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.kept: LRUCache[int, Parsed] = LRUCache(KEPT, getsizeof=_room_for)

    @property
    def keeps_much(self) -> bool:
        return self.kept.currsize > KEPT / 6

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


def members_in(*stored: str) -> set[int]:
    """Everyone whom these JSON texts name, as a person or in a line."""
    found = {digits for text in stored for each in MEMBER_PATTERNS for digits in each.findall(text)}
    return {member for member in map(int, found) if member < 2**63}
