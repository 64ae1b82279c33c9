"""One unit of work: load some tables, run moves on them in order, write what changed."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import sqlalchemy
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import statements
from bot.store.errors import Redelivered, TableFull
from bot.store.parsing import LARGEST, REVERSALS, Parsed, Parser, members_in
from bot.store.request import Request
from bot.store.schema import journal, presence, tables, trackers
from bot.store.snapshot import Given, Snapshot
from bot.store.statements import Row
from bot.table.holdings import Holdings
from bot.table.journal import Entry, Reversal
from bot.table.state import Ledger, Played, State
from bot.table.table import Move, Table
from bot.table.tracker import Tracker


class Transaction:
    def __init__(self, connection: AsyncConnection, parser: Parser, given: Given) -> None:
        self.connection, self.parser, self._given = connection, parser, given
        self._snapshot = Snapshot(connection, parser)
        self._now: dict[int, tuple[Ledger, Holdings]] = {}
        """The tables that were changed, as the next move finds them."""
        self._servers: dict[int, int | None] = {}
        self._used: dict[int, int | None] = {}
        self._unkept: set[int] = set()
        self._entries: list[Row] = []
        self._trackers: dict[str, Row | None] = {}
        self._sizes: dict[int, dict[str, int]] = {}
        self._presence: set[tuple[int, int]] = set()
        self._written: dict[int, Parsed] = {}

    async def load(self, requests: Sequence[Request]) -> None:
        """Call it before any move is run: it forgets what was loaded before."""
        self._snapshot = snapshot = Snapshot(self.connection, self.parser)
        await snapshot.read(requests, lock=True)
        for request in requests:
            table_id = snapshot.table_id(request)
            self._servers[table_id] = request.server
            if snapshot.must_hear_of_use(request):
                self._used[table_id] = request.server

    async def lock(self, table_id: int) -> Ledger | None:
        """For work on a table's rows that is no move, and follows no link."""
        locked = select(tables.c.ledger).filter_by(id=table_id).with_for_update()
        ledger = await self.connection.scalar(locked)
        return Ledger.model_validate_json(ledger) if ledger else None

    def state(self, request: Request) -> State:
        state = self._snapshot.state(request)
        if state.id not in self._now:
            return state
        ledger, held = self._now[state.id]
        return replace(state, ledger=ledger, trackers=held)

    def table(self, request: Request) -> Table:
        return self._given.table(self.state(request), request)

    def check_new(self, request: Request) -> None:
        if request.interaction and request.interaction in self._snapshot.seen:
            raise Redelivered

    def run(self, request: Request, move: Move, *, is_import: bool = False) -> Played:
        """Keeps nothing of a move that raises. An import was looked through as it was read."""
        self.check_new(request)
        played = self.table(request).play(move, request.channel)
        if entry := played.entry:
            after = played.after
            rows = {
                c.id: tracker_row(after.id, c.after) if c.after else None for c in played.changes
            }
            sizes = {key: len(x["body"]) if x and x["is_open"] else 0 for key, x in rows.items()}
            if is_import:
                self.parser.note_size(request.home, after.id, sum(sizes.values()))
            else:
                self._check(played, rows, sizes)
            record = _journal_row(request, played, entry)
            bodies = () if is_import else (row["body"] for row in rows.values() if row)
            named = members_in(record["entry"], *bodies)
            self.note_presence(after.id, named - {p.member for p in played.before.ledger.roster})
            self._entries.append(record)
            self._trackers |= rows
            self._sizes.setdefault(after.id, {}).update(sizes)
            self._snapshot.seen.add(request.interaction)
            self._now[after.id] = after.ledger, after.trackers
        return played

    def _check(
        self, played: Played, rows: Mapping[str, Row | None], sizes: Mapping[str, int]
    ) -> None:
        """What would not load again, or not stay in memory, must never be stored."""
        for change in played.changes:
            if change.after and (row := rows[change.id]):
                change.after.model_validate_json(row["body"])
        table = self._snapshot.parsed(played.after.id)
        if (growth := table.growth(sizes)) > 0 and table.size + growth > LARGEST:
            raise TableFull

    def note_presence(self, table_id: int, members: Iterable[int]) -> None:
        self._presence |= {(member, table_id) for member in members}

    def set_table(self, table_id: int, ledger: Ledger, held: Holdings | None = None) -> None:
        """For a change that is no move. Call it too after any SQL on a table's trackers."""
        self._now[table_id] = ledger, held or Holdings()
        self._unkept.add(table_id)

    def set_ledger(self, state: State, ledger: Ledger) -> None:
        """For one that leaves the trackers as they were loaded."""
        self._now[state.id] = ledger, state.trackers

    async def put(self, table: sqlalchemy.Table, rows: Sequence[Row], *replacing: str) -> None:
        await statements.insert(self.connection, table, rows, replacing)

    async def _write(self, statement: sqlalchemy.Executable, rows: Sequence[Row]) -> None:
        if rows:
            await self.connection.execute(statement, rows)

    async def write(self) -> None:
        """All but the commit itself."""
        stamps = {table_id: random.getrandbits(63) for table_id in self._now}
        ledgers = [
            {
                "id": key,
                "ledger": ledger.model_dump_json(),
                "stamp": stamps[key],
                "due_at": ledger.due_at,
                "server_id": self._servers.get(key),
            }
            for key, (ledger, _) in self._now.items()
        ]
        await statements.insert(self.connection, journal, self._entries, None)
        await self.put(tables, ledgers, "ledger", "stamp", "due_at")
        await self.put(trackers, [row for row in self._trackers.values() if row], "is_open", "body")
        await self.put(presence, [{"member_id": m, "table_id": t} for m, t in self._presence])
        await self._write(
            statements.REMOVE_TRACKER, [{"gone": k} for k, row in self._trackers.items() if not row]
        )
        await self._write(
            statements.IN_USE, [{"used": k, "server": x} for k, x in self._used.items()]
        )
        self._written = {
            key: self._snapshot.parsed(key).after(stamps[key], *now, self._sizes.get(key, {}))
            for key, now in self._now.items()
            if key not in self._unkept
        }

    def keep_parsed(self) -> None:
        """Once it is committed."""
        for table_id, parsed in self._written.items():
            self.parser.keep(table_id, parsed)
        for table_id in self._unkept:
            self.parser.kept.pop(table_id, None)

    async def has_landed(self, connection: AsyncConnection) -> bool | None:
        """After a commit whose answer was lost. None if it wrote nothing by which to tell."""
        if not self._entries:
            return None
        ours = self._entries[0]
        stored = select(journal.c.entry).filter_by(
            table_id=ours["table_id"], revision=ours["revision"]
        )
        if connection.dialect.name != "sqlite":
            # The server may still be at it. Claiming the key waits for that, and is rolled back.
            await statements.insert(connection, journal, [ours | {"entry": ""}], ())
        return bool(await connection.scalar(stored) == ours["entry"])


def tracker_row(table_id: int, tracker: Tracker) -> Row:
    body = tracker.model_dump_json()
    return {"id": tracker.id, "table_id": table_id, "is_open": tracker.is_open, "body": body}


def _journal_row(request: Request, played: Played, entry: Entry) -> Row:
    undoable = [] if entry.undo == "nobody" else played.changes
    reversals = [Reversal.of(change) for change in undoable if not change.is_lasting]
    return {
        "table_id": played.after.id,
        "revision": played.after.ledger.revision,
        "interaction_id": request.interaction,
        "label": entry.label,
        "message_id": None,
        "entry": entry.to_json(),
        "changes": REVERSALS.dump_json(reversals).decode(),
    }
