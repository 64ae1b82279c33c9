"""Do one unit of work: lock and load some tables, run moves on them, and save what changed.

A table is one group's game. It has a ledger, which holds its bookkeeping, and trackers such as
clocks and sheets. A move is a function that changes a table, and adds an entry to its journal.
Each write gives the table a new random stamp, which tells any process that its cache is stale.
"""

from collections.abc import Iterable, Mapping, Sequence

import sqlalchemy
from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import upsert
from bot.store.errors import Redelivered, TableFull, TableLocked
from bot.store.facts import IS_PLAYED_AT
from bot.store.request import Request
from bot.store.rows import Row, entry_row, members_of_rows, tracker_row
from bot.store.schema import journal, presence, tables, trackers
from bot.store.tables import LARGEST_TABLE, Loader, Snapshot, TableVersion, random_id
from bot.table.journal import Change, Entry, Reversal
from bot.table.move import make_move
from bot.table.state import Ledger, MoveResult, State
from bot.table.table import Move

# The tables that the channels in the parameter "homes" play at, after any link. They are locked
# in order of id, so that two processes cannot each hold a row that the other waits for.
TABLES_TO_LOCK = select(tables.c.id).where(IS_PLAYED_AT).order_by(tables.c.id)
ADD_ENTRY = journal.insert()
REMOVE_TRACKER = delete(trackers).where(trackers.c.id == bindparam("tracker_id"))

# What a write replaces in a row that exists already.
CHANGING_TABLE_COLUMNS = ("ledger", "stamp", "due_at", "timed_at")
CHANGING_TRACKER_COLUMNS = ("is_open", "members", "body")


class Transaction(Snapshot):
    """Runs moves in memory. `save` then writes all that they changed at once.

    The base class does the reading, and keeps each loaded table in `_versions`, by id.
    """

    def __init__(self, connection: AsyncConnection, loader: Loader) -> None:
        super().__init__(connection, loader)
        self._locked_by_others: set[int] = set()
        """The ids of the tables that another connection holds."""
        self._recorded_interactions: set[int] = set()
        """The ids of the Discord interactions that have a journal entry, saved or not yet saved."""

        # What `save` will write.
        self._changed_tables: dict[int, int | None] = {}
        """Maps the id of each changed table to the id of its Discord server."""
        self._entry_rows: list[Row] = []
        self._tracker_rows: dict[str, Row | None] = {}
        """Maps the id of each changed tracker to its new row, or to None if it was removed."""
        self._presence: set[tuple[int, int]] = set()
        """Pairs of a member's id and the id of a table that names them."""

    async def load(self, requests: Sequence[Request], *, wait: bool = True) -> None:
        """Lock and read the requests' tables. Call it before any move is run.

        Without `wait`, a move at a table that another process has locked raises `TableLocked`.
        """
        if self.connection.dialect.name == "sqlite":  # BEGIN IMMEDIATE has locked the whole file.
            await super().load(requests)
        else:
            locked_by_us = await self._lock_rows(requests, wait=wait)
            await super().load(requests)
            stored_table_ids = self._facts.stamps.keys()
            self._locked_by_others = stored_table_ids - locked_by_us
        self._recorded_interactions = set(self._facts.table_by_recorded_interaction)
        for request in requests:
            if self.must_mark_in_use(request):
                await self._mark_in_use(request)

    async def _lock_rows(self, requests: Sequence[Request], *, wait: bool) -> set[int]:
        """Lock the rows of the requests' tables, and return the ids of those that it got."""
        query = TABLES_TO_LOCK.with_for_update(skip_locked=not wait)
        # A request's home is its channel or, for a public thread, the thread's parent.
        homes = [request.home for request in requests]
        return set(await self.connection.scalars(query, {"homes": homes}))

    async def _mark_in_use(self, request: Request) -> None:
        """Record the table's server, and clear `left_at` so that the table is not purged."""
        table_id = self.table_id(request)
        if table_id in self._locked_by_others:
            return
        await self.connection.execute(
            update(tables).filter_by(id=table_id).values(left_at=None, server_id=request.server)
        )

    @property
    def was_locked_out(self) -> bool:
        """Whether another connection held one of the tables."""
        return bool(self._locked_by_others)

    def run(self, request: Request, move: Move) -> MoveResult:
        """Make the move, and add its entry and changes to this commit unless it raises."""
        if self.table_id(request) in self._locked_by_others:
            raise TableLocked("another connection holds the table's lock")
        self.require_new_interaction(request)
        result = make_move(self.table(request), move, request.channel)
        if result.entry:
            self._record(request, result, result.entry)
        return result

    def require_new_interaction(self, request: Request) -> None:
        """Raise `Redelivered` if this interaction has an entry already, so it cannot run twice."""
        if request.interaction and request.interaction in self._recorded_interactions:
            raise Redelivered

    def _record(self, request: Request, result: MoveResult, entry: Entry) -> None:
        """Keep a move's entry and changes for `save`, or raise `TableFull` and keep nothing."""
        state = result.after
        old_version = self._version(state.id)
        tracker_rows = _changed_tracker_rows(result.changes, state)
        new_version = old_version.next_version(state.ledger, state.trackers, _sizes(tracker_rows))
        _require_room(result.changes, old_size=old_version.size, new_size=new_version.size)

        journal_row = {
            "table_id": state.id,
            "generation": state.generation,
            "revision": state.ledger.revision,
            "interaction_id": request.interaction,
            **entry_row(entry, _reversals(entry, result.changes)),
        }
        self._entry_rows.append(journal_row)
        self._tracker_rows.update(tracker_rows)
        if request.interaction:  # The bot's own requests have none.
            self._recorded_interactions.add(request.interaction)

        # Whoever is on the roster has played here before, and their presence was noted then.
        already_noted = {person.member for person in result.before.ledger.roster}
        written_rows = [row for row in tracker_rows.values() if row]
        named_members = members_of_rows(journal_row, *written_rows)
        self.note_presence(state.id, named_members - already_noted)

        self._set_version(state, new_version)

    def note_presence(self, table_id: int, members: Iterable[int]) -> None:
        """Note that the table names these members, so that Forget me can find it."""
        for member in members:
            self._presence.add((member, table_id))

    def set_ledger(self, state: State, ledger: Ledger) -> None:
        """Change a loaded table's ledger, without a move or an entry."""
        old_version = self._version(state.id)
        new_version = old_version.next_version(ledger, state.trackers, changed_sizes={})
        self._set_version(state, new_version)

    def _set_version(self, state: State, version: TableVersion) -> None:
        self._versions[state.id] = version
        self._changed_tables[state.id] = state.server

    async def save(self) -> None:
        """Write what the moves changed. The writer then commits."""
        table_rows = self._changed_table_rows()
        await self.execute_each(ADD_ENTRY, self._entry_rows)
        await self.put(tables, table_rows, replacing=CHANGING_TABLE_COLUMNS)
        await self._save_trackers()
        await self._save_presence()

    def _changed_table_rows(self) -> list[Row]:
        rows = []
        for table_id, server in self._changed_tables.items():
            version = self._versions[table_id]
            row: Row = {"id": table_id, "server_id": server, "stamp": version.stamp}
            rows.append(row | _ledger_columns(version.ledger))
        return rows

    async def _save_trackers(self) -> None:
        written = []
        removed = []
        for tracker_id, row in self._tracker_rows.items():
            if row:
                written.append(row)
            else:
                removed.append({"tracker_id": tracker_id})
        await self.put(trackers, written, replacing=CHANGING_TRACKER_COLUMNS)
        await self.execute_each(REMOVE_TRACKER, removed)

    async def _save_presence(self) -> None:
        rows = [{"member_id": member, "table_id": table_id} for member, table_id in self._presence]
        await self.put(presence, rows)

    def update_cache(self) -> None:
        """Cache the changed tables. Call it only after the commit."""
        for table_id in self._changed_tables:
            version = self._versions[table_id]
            open_trackers = version.trackers.without_closed()
            self.loader.cache[table_id] = version._replace(trackers=open_trackers)

    async def was_committed(self, connection: AsyncConnection) -> bool | None:
        """Whether this transaction took effect, although its commit raised an error.

        Look for its first journal entry in the database. If it made no entry, return None.
        """
        if not self._entry_rows:
            return None
        our_row = self._entry_rows[0]

        # The server may still be committing. To wait for that, insert a placeholder with the same
        # key. The placeholder is written only if our row is missing, and is never committed.
        placeholder = our_row | {"entry": ""}
        await connection.execute(upsert(connection.dialect.name, journal), placeholder)

        key = {column.name: our_row[column.name] for column in journal.primary_key}
        stored_entry = await connection.scalar(select(journal.c.entry).filter_by(**key))
        return bool(stored_entry == our_row["entry"])

    # The methods below do not wait for `save`, but run their SQL at once.

    async def lock_table(self, table_id: int) -> Ledger | None:
        """Lock the table with exactly this id, and return its ledger, or None if it has no row."""
        query = select(tables.c.ledger).filter_by(id=table_id).with_for_update()
        ledger_json = await self.connection.scalar(query)
        if not ledger_json:
            return None
        return Ledger.model_validate_json(ledger_json)

    async def write_ledger(self, table_id: int, ledger: Ledger) -> None:
        """Write the ledger with a new stamp, which makes every process read the table anew."""
        row = {"id": table_id, **_ledger_columns(ledger), "stamp": random_id()}
        await self.put(tables, [row], replacing=CHANGING_TABLE_COLUMNS)

    async def put(
        self, table: sqlalchemy.Table, rows: Sequence[Row], *, replacing: tuple[str, ...] = ()
    ) -> None:
        """Insert rows. In one that exists already, only the columns in `replacing` are changed."""
        statement = upsert(self.connection.dialect.name, table, replacing)
        await self.execute_each(statement, rows)

    async def execute_each(self, statement: sqlalchemy.Executable, rows: Sequence[Row]) -> None:
        """Run the statement once for each row, or not at all if there are none."""
        if rows:
            await self.connection.execute(statement, rows)


def _changed_tracker_rows(changes: Iterable[Change], state: State) -> dict[str, Row | None]:
    """Return the new row of each changed tracker by its id, or None for one that was removed."""
    generation_key: Row = {"table_id": state.id, "generation": state.generation}
    rows: dict[str, Row | None] = {}
    for change in changes:
        if change.after:
            rows[change.id] = tracker_row(change.after) | generation_key
        else:
            rows[change.id] = None
    return rows


def _sizes(tracker_rows: Mapping[str, Row | None]) -> dict[str, int]:
    """Return what each tracker adds to its table's size. A closed or removed one adds nothing."""
    sizes = {}
    for tracker_id, row in tracker_rows.items():
        if row and row["is_open"]:
            sizes[tracker_id] = len(row["body"])
        else:
            sizes[tracker_id] = 0
    return sizes


def _require_room(changes: Iterable[Change], *, old_size: int, new_size: int) -> None:
    """Raise `TableFull` if a move makes its table grow past the limit.

    A table that is too large already may still shrink. A move that changes only permanent
    trackers, such as the list of GMs, is always allowed.
    """
    if new_size <= LARGEST_TABLE or new_size <= old_size:
        return
    if not all(change.is_permanent for change in changes):
        raise TableFull


def _reversals(entry: Entry, changes: Iterable[Change]) -> list[Reversal]:
    """Return what undoing the entry would restore. Undo leaves a permanent tracker alone."""
    if not entry.is_undoable:
        return []
    return [Reversal.of(change) for change in changes if not change.is_permanent]


def _ledger_columns(ledger: Ledger) -> Row:
    """Return the ledger's JSON, when its first timer falls due, and when a timer was last set."""
    return {
        "ledger": ledger.model_dump_json(),
        "due_at": ledger.due_at,
        "timed_at": ledger.timed_at,
    }
