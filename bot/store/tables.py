"""Load tables from the database, through a cache of those that are parsed already.

A table is all that is stored for one channel: a ledger with its bookkeeping, and trackers such as
clocks and sheets. A closed tracker, such as a finished action, is loaded only if its id is in a
request's `closed_ids_to_load`.

A request's `home` is its channel, or the parent of a public thread. That is also the id of its
table, unless the channel is linked to another channel's table.
"""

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
from bot.store.schema import BIG_INTEGER_BITS, tables, trackers
from bot.table.games import Games
from bot.table.index import TrackerIndex
from bot.table.state import Ledger, State
from bot.table.table import Table
from bot.table.timers import Place
from bot.table.tracker import Kinds, Tracker
from rules import Dice

# Sizes in characters of JSON. Parsed, they take about four times as many bytes.
LARGEST_TABLE = 5_000_000
CACHE_SIZE = 12_000_000
# Estimates, in the same unit, of a ledger and of each member on its roster.
LEDGER_SIZE = 4000
ROSTER_MEMBER_SIZE = 100

IDS: BindParameter[Any] = bindparam("ids", expanding=True)
TABLES = select(tables).where(tables.c.id.in_(IDS))
# Rows of an earlier generation are from before an erase or an import, and no longer count.
CURRENT_TRACKERS = select(tables.c.id, trackers.c.body).where(
    trackers.c.table_id == tables.c.id, trackers.c.generation == tables.c.generation
)
OPEN_TRACKERS_BY_TABLE_ID = CURRENT_TRACKERS.where(tables.c.id.in_(IDS), trackers.c.is_open)
CLOSED_TRACKERS_BY_ID = CURRENT_TRACKERS.where(trackers.c.id.in_(IDS), ~trackers.c.is_open)


class TableVersion(NamedTuple):
    """A table as one write left it. It never changes, so several moves can use the same one."""

    stamp: int = 0
    """New and random at every write. A cached version is valid while the table's row has it."""
    generation: int = 0
    """It changes when the table is erased, or replaced by an import."""
    ledger: Ledger = Ledger()
    trackers: TrackerIndex[Tracker] = TrackerIndex()
    sizes: Mapping[str, int] = {}
    """The length of each open tracker's JSON, by its id."""
    size: int = 0
    """The sum of `sizes`."""

    def next_version(
        self, ledger: Ledger, new_trackers: TrackerIndex[Tracker], changed_sizes: Mapping[str, int]
    ) -> "TableVersion":
        """Return the table after one more write.

        `changed_sizes` has the new size of each changed tracker, or 0 if it is closed or removed.
        """
        sizes = dict(self.sizes)
        total_size = self.size
        for tracker_id, new_size in changed_sizes.items():
            old_size = sizes.pop(tracker_id, 0)
            total_size += new_size - old_size
            if new_size:
                sizes[tracker_id] = new_size
        return TableVersion(
            stamp=random_id(),
            generation=self.generation,
            ledger=ledger,
            trackers=new_trackers,
            sizes=sizes,
            size=total_size,
        )


def random_id() -> int:
    """Return a number for a stamp or a generation, which no process will pick again."""
    return random.getrandbits(BIG_INTEGER_BITS)


def _size_in_cache(version: TableVersion) -> int:
    size = version.size + ROSTER_MEMBER_SIZE * len(version.ledger.roster)
    # An import can make a table larger than `LARGEST_TABLE`, and the cache must still take it.
    half_the_cache = CACHE_SIZE // 2
    capped_size = min(size, half_the_cache)
    return capped_size + LEDGER_SIZE


@dataclass
class Loader:
    """All that is needed to turn rows into a `Table`: the games, dice, the time and a cache."""

    kinds: Kinds
    dice: Dice
    games: Games
    now: Callable[[], datetime] = lambda: datetime.now(UTC)

    def __post_init__(self) -> None:
        self.cache: LRUCache[int, TableVersion] = LRUCache(CACHE_SIZE, getsizeof=_size_in_cache)

    def table(self, state: State, request: Request) -> Table:
        """Make the `Table` for one move by the request's actor."""
        actor = request.actor
        is_from_linked_channel = state.id != request.home
        if is_from_linked_channel:  # Managing that channel gives no rights at this table.
            actor = replace(actor, manages_channel=False)
        return Table(state, actor, self.dice, self.now(), self.games)


class Snapshot:
    """The tables that some requests are about, as one connection sees them."""

    def __init__(self, connection: AsyncConnection, loader: Loader) -> None:
        self.connection = connection
        self.loader = loader
        self._facts = Facts(
            links={},
            gm_roles={},
            stamps={},
            server_by_table_in_use={},
            table_by_recorded_interaction={},
        )
        self._versions: dict[int, TableVersion] = {}
        """The tables that are parsed already, by id."""

        # What was read but not yet parsed, by table id. A body is a tracker's JSON.
        self._table_rows: dict[int, Row[Any]] = {}
        self._open_bodies: dict[int, list[str]] = {}
        self._closed_bodies: dict[int, list[str]] = {}

    async def load(self, requests: Sequence[Request]) -> None:
        """Read the requests' tables, unless the cache has them."""
        self._facts = await read_facts(self.connection, requests)
        self._versions = {}
        for table_id, stamp in self._facts.stamps.items():
            cached = self.loader.cache.get(table_id)
            if cached and cached.stamp == stamp:  # No other process has written since.
                self._versions[table_id] = cached

        uncached_ids = self._facts.stamps.keys() - self._versions.keys()
        table_rows = await self._read_rows(TABLES, uncached_ids)
        self._table_rows = {row.id: row for row in table_rows}
        self._open_bodies = await self._read_bodies(OPEN_TRACKERS_BY_TABLE_ID, uncached_ids)

        needed_tracker_ids: set[str] = set()
        for request in requests:
            needed_tracker_ids.update(request.closed_ids_to_load)
        self._closed_bodies = await self._read_bodies(CLOSED_TRACKERS_BY_ID, needed_tracker_ids)

    async def _read_rows(self, query: Any, ids: Collection[object]) -> Sequence[Any]:
        if not ids:
            return ()
        result = await self.connection.execute(query, {"ids": list(ids)})
        return result.all()

    async def _read_bodies(self, query: Any, ids: Collection[object]) -> dict[int, list[str]]:
        bodies_by_table = defaultdict(list)
        for table_id, body in await self._read_rows(query, ids):
            bodies_by_table[table_id].append(body)
        return bodies_by_table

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
        gm_role = self._facts.gm_roles.get(request.server) if request.server else None
        return State(
            id=table_id,
            server=request.server,
            gm_role=gm_role,
            ledger=version.ledger,
            trackers=self._with_closed_trackers(table_id, version.trackers),
            place=Place(request.channel, request.home),
            generation=version.generation,
        )

    def _with_closed_trackers(
        self, table_id: int, index: TrackerIndex[Tracker]
    ) -> TrackerIndex[Tracker]:
        bodies = self._closed_bodies.get(table_id)
        if not bodies:
            return index
        closed = [parse_tracker(body, self.loader.kinds) for body in bodies]
        # If the index has a tracker already, that copy is newer: a move of this batch changed it.
        missing = [tracker for tracker in closed if tracker.id not in index]
        return index.changed(put=missing)

    def _version(self, table_id: int) -> TableVersion:
        """Return the table, or an empty one if nobody has played at it.

        A table is parsed only when it is used, so that a damaged one fails no other in its batch.
        """
        if table_id in self._versions:
            return self._versions[table_id]
        if table_id not in self._table_rows:
            return TableVersion()
        version = self._parse_table(table_id)
        self._versions[table_id] = version
        self.loader.cache[table_id] = version
        return version

    def _parse_table(self, table_id: int) -> TableVersion:
        open_trackers = []
        sizes = {}
        for body in self._open_bodies.get(table_id, []):
            tracker = parse_tracker(body, self.loader.kinds)
            open_trackers.append(tracker)
            sizes[tracker.id] = len(body)
        row = self._table_rows[table_id]
        return TableVersion(
            stamp=row.stamp,
            generation=row.generation,
            ledger=Ledger.model_validate_json(row.ledger),
            trackers=TrackerIndex(open_trackers),
            sizes=sizes,
            size=sum(sizes.values()),
        )

    def must_mark_in_use(self, request: Request) -> bool:
        """Whether this request must cancel the table's purge, or record the id of its server.

        A table is due to be purged (deleted) once the bot has left its server, or its channel is
        deleted. A member who uses the table shows that it is still wanted.
        """
        table_id = self.table_id(request)
        is_stored = table_id in self._facts.stamps  # Only a table with a row has a stamp.
        is_from_a_member = request.interaction is not None  # The bot's own requests have none.
        if not is_stored or not is_from_a_member:
            return False
        servers_of_tables_in_use = self._facts.server_by_table_in_use
        awaits_purge = table_id not in servers_of_tables_in_use
        if awaits_purge:
            return True
        recorded_server = servers_of_tables_in_use[table_id]
        return recorded_server != request.server
