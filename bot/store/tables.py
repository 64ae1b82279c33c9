"""Load tables from the database, through a cache of those that are parsed already."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import BindParameter, Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.facts import Facts, read_facts
from bot.store.request import Request
from bot.store.rows import parse_tracker
from bot.store.schema import tables, trackers
from bot.table.games import Games
from bot.table.index import TrackerIndex
from bot.table.state import Ledger, State
from bot.table.table import Table
from bot.table.timers import Place
from bot.table.tracker import Kinds, Tracker
from rules import Dice

# In characters of JSON. Parsed, they take about four times as many bytes.
LARGEST_TABLE = 5_000_000
CACHE_SIZE = 12_000_000
LEDGER_SIZE = 4000

IDS: BindParameter[Any] = bindparam("ids", expanding=True)
TABLES = select(tables).where(tables.c.id.in_(IDS))
CURRENT_TRACKERS = select(tables.c.id, trackers.c.body).where(
    trackers.c.table_id == tables.c.id, trackers.c.generation == tables.c.generation
)
OPEN_TRACKERS = CURRENT_TRACKERS.where(tables.c.id.in_(IDS), trackers.c.is_open)
CLOSED_TRACKERS = CURRENT_TRACKERS.where(trackers.c.id.in_(IDS), ~trackers.c.is_open)


class TableVersion(NamedTuple):
    """This is a table as one write left it. It never changes, so moves can share it."""

    stamp: int = 0
    generation: int = 0
    ledger: Ledger = Ledger()
    trackers: TrackerIndex[Tracker] = TrackerIndex()
    sizes: Mapping[str, int] = {}
    """The length of each open tracker's JSON, by its id."""
    size: int = 0

    def after(
        self, ledger: Ledger, held: TrackerIndex[Tracker], sizes: Mapping[str, int]
    ) -> "TableVersion":
        """Return the next version. `sizes` has the changed trackers, with 0 for those not open."""
        all_sizes, size = {**self.sizes}, self.size
        for key, new in sizes.items():
            size += new - all_sizes.pop(key, 0)
            if new:
                all_sizes[key] = new
        return TableVersion(random_id(), self.generation, ledger, held, all_sizes, size)


def random_id() -> int:
    """Return a number for a stamp or a generation, which no process will pick again."""
    return random.getrandbits(63)


def _room_for(table: TableVersion) -> int:
    """Weigh a table for the cache. One that an import made larger than the limit fits too."""
    return min(CACHE_SIZE // 2, table.size + 100 * len(table.ledger.roster)) + LEDGER_SIZE


@dataclass
class Loader:
    """A loader has all that turns rows into a `Table`: the games, dice, the time and a cache."""

    kinds: Kinds
    dice: Dice
    games: Games
    now: Callable[[], datetime] = lambda: datetime.now(UTC)

    def __post_init__(self) -> None:
        self.cache: LRUCache[int, TableVersion] = LRUCache(CACHE_SIZE, getsizeof=_room_for)

    def table(self, state: State, request: Request) -> Table:
        """Make the `Table` on which the request's actor moves."""
        actor = request.actor
        if state.id != request.home:  # Managing a linked channel is no licence over this table.
            actor = replace(actor, manages_channel=False)
        return Table(state, actor, self.dice, self.now(), self.games)


class Snapshot:
    """A snapshot holds the tables that some requests are about, as one connection sees them."""

    def __init__(self, connection: AsyncConnection, loader: Loader) -> None:
        self.connection = connection
        self.loader = loader
        self._facts = Facts({}, {}, {}, {}, {})
        self._versions: dict[int, TableVersion] = {}
        self._rows: dict[int, Row[Any]] = {}
        self._open: dict[int, list[str]] = {}
        self._closed: dict[int, list[str]] = {}

    async def load(self, requests: Sequence[Request]) -> None:
        """Read the requests' tables, unless the cache has them."""
        self._facts = await read_facts(self.connection, requests)
        self._versions = {}
        for table_id, stamp in self._facts.stamps.items():
            cached = self.loader.cache.get(table_id)
            if cached and cached.stamp == stamp:  # No other process has written since.
                self._versions[table_id] = cached
        unread = self._facts.stamps.keys() - self._versions.keys()
        self._rows = {row.id: row for row in await self._read(TABLES, unread)}
        self._open = await self._bodies(OPEN_TRACKERS, unread)
        needed = {tracker_id for request in requests for tracker_id in request.needs}
        self._closed = await self._bodies(CLOSED_TRACKERS, needed)

    async def _read(self, query: Any, ids: Collection[object]) -> Sequence[Any]:
        if not ids:
            return ()
        rows = await self.connection.execute(query, {"ids": list(ids)})
        return rows.all()

    async def _bodies(self, query: Any, ids: Collection[object]) -> dict[int, list[str]]:
        by_table = defaultdict(list)
        for table_id, body in await self._read(query, ids):
            by_table[table_id].append(body)
        return by_table

    def table_id(self, request: Request) -> int:
        """Return the id of the table that the request's channel plays at, after any link."""
        return self._facts.links.get(request.home, request.home)

    def table(self, request: Request) -> Table:
        """Return a fresh `Table` for the request."""
        return self.loader.table(self.state(request), request)

    def state(self, request: Request) -> State:
        """Return the request's table, with those of its closed trackers that were asked for."""
        table_id = self.table_id(request)
        version = self._version(table_id)
        held = version.trackers
        if bodies := self._closed.get(table_id):
            closed = (parse_tracker(body, self.loader.kinds) for body in bodies)
            held = held.changed(each for each in closed if each.id not in held)
        role = self._facts.gm_roles.get(request.server or 0)
        place = Place(request.channel, request.home)
        return State(
            table_id, request.server, role, version.ledger, held, place, version.generation
        )

    def _version(self, table_id: int) -> TableVersion:
        """Parse a table only when it is used, so that a damaged one fails no other in its batch."""
        if table_id not in self._versions and (row := self._rows.get(table_id)):
            bodies = self._open.get(table_id, [])
            held = [parse_tracker(body, self.loader.kinds) for body in bodies]
            sizes = {each.id: len(body) for each, body in zip(held, bodies, strict=True)}
            ledger = Ledger.model_validate_json(row.ledger)
            self._versions[table_id] = self.loader.cache[table_id] = TableVersion(
                row.stamp, row.generation, ledger, TrackerIndex(held), sizes, sum(sizes.values())
            )
        return self._versions.get(table_id) or TableVersion()

    def must_mark_in_use(self, request: Request) -> bool:
        """Tell whether this use teaches the table its server, or saves it from being purged."""
        table_id = self.table_id(request)
        if table_id not in self._facts.stamps or request.interaction is None:
            return False
        in_use = self._facts.in_use
        return table_id not in in_use or in_use[table_id] != request.server
