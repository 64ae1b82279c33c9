"""One unit of work: load some tables, run moves on them in order, write what changed."""

from collections.abc import Iterable, Mapping, Sequence

import sqlalchemy
from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import statements
from bot.store.errors import Redelivered, TableFull
from bot.store.parsing import LARGEST, REVERSALS, Parsed, Parser, members_in, new_stamp
from bot.store.request import Request
from bot.store.schema import journal, presence, tables, trackers
from bot.store.snapshot import Given, Snapshot
from bot.store.statements import Row
from bot.table.journal import Entry, Reversal
from bot.table.state import Ledger, Played, State
from bot.table.table import Move, Table
from bot.table.tracker import Tracker


class Transaction:
    def __init__(self, connection: AsyncConnection, parser: Parser, given: Given) -> None:
        self.connection, self.parser, self._given = connection, parser, given
        self.snapshot = Snapshot(connection, parser, any_size=True)
        self._now: dict[int, Parsed] = {}
        """The tables that were changed, as the next move finds them."""
        self._servers: dict[int, int | None] = {}
        self._used: dict[int, int | None] = {}
        self._entries: list[Row] = []
        self._trackers: dict[str, Row | None] = {}
        self._presence: set[tuple[int, int]] = set()

    async def load(
        self,
        requests: Sequence[Request],
        *,
        any_size: bool = True,
        at_hand: Mapping[int, Parsed] = {},
    ) -> None:
        """Call it before any move is run: it forgets what was loaded before."""
        self.snapshot = snapshot = Snapshot(
            self.connection, self.parser, any_size=any_size, at_hand=at_hand
        )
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
        state = self.snapshot.state(request)
        if now := self._now.get(state.id):
            return state._replace(ledger=now.ledger, trackers=now.trackers)
        return state

    def _parsed(self, table_id: int) -> Parsed:
        return self._now.get(table_id) or self.snapshot.parsed(table_id)

    def table(self, request: Request) -> Table:
        return self._given.table(self.state(request), request)

    def check_new(self, request: Request) -> None:
        if request.interaction and request.interaction in self.snapshot.seen:
            raise Redelivered

    def run(self, request: Request, move: Move) -> Played:
        """Keeps nothing of a move that raises."""
        self.check_new(request)
        return self.record(request, self.table(request).play(move, request.channel))

    def record(self, request: Request, played: Played) -> Played:
        """Before the next move at that table."""
        if (entry := played.entry) is None:
            return played
        state, was = played.after, self._parsed(played.after.id)
        rows = {c.id: checked_row(state.id, c.after) if c.after else None for c in played.changes}
        sizes = {key: len(x["body"]) if x and x["is_open"] else 0 for key, x in rows.items()}
        now = was.after(state.ledger, state.trackers, sizes)
        if now.size > max(LARGEST, was.size) and not all(c.is_lasting for c in played.changes):
            raise TableFull
        record = _journal_row(request, played, entry)
        named = members_in(record["entry"], *(row["body"] for row in rows.values() if row))
        self.note_presence(state.id, named - {p.member for p in played.before.ledger.roster})
        self._entries.append(record)
        self._trackers |= rows
        self.snapshot.seen.add(request.interaction)
        self._now[state.id] = now
        return played

    def note_presence(self, table_id: int, members: Iterable[int]) -> None:
        self._presence |= {(member, table_id) for member in members}

    def set_ledger(self, state: State, ledger: Ledger) -> None:
        """For a change that is no move, and leaves the trackers as they were loaded."""
        self._now[state.id] = self._parsed(state.id).after(ledger, state.trackers, {})

    def set_table(self, table_id: int, table: Parsed) -> None:
        """After SQL that has left just these trackers open."""
        self._now[table_id] = table

    async def outdate(self, table_id: int, ledger: Ledger) -> None:
        """After any other SQL on a table's trackers, so that every process parses them anew."""
        values = {"ledger": ledger.model_dump_json(), "stamp": new_stamp(), "due_at": ledger.due_at}
        await self.connection.execute(update(tables).filter_by(id=table_id).values(values))
        self.parser.kept.pop(table_id, None)

    async def put(self, table: sqlalchemy.Table, rows: Sequence[Row], *replacing: str) -> None:
        await statements.insert(self.connection, table, rows, replacing)

    async def _write(self, statement: sqlalchemy.Executable, rows: Sequence[Row]) -> None:
        if rows:
            await self.connection.execute(statement, rows)

    async def write(self) -> None:
        """All but the commit itself."""
        ledgers = [
            {
                "id": key,
                "ledger": now.ledger.model_dump_json(),
                "stamp": now.stamp,
                "due_at": now.ledger.due_at,
                "size": now.size,
                "server_id": self._servers.get(key),
            }
            for key, now in self._now.items()
        ]
        await statements.insert(self.connection, journal, self._entries, None)
        await self.put(tables, ledgers, "ledger", "stamp", "due_at", "size")
        await self.put(trackers, [row for row in self._trackers.values() if row], "is_open", "body")
        await self.put(presence, [{"member_id": m, "table_id": t} for m, t in self._presence])
        await self._write(
            statements.REMOVE_TRACKER, [{"gone": k} for k, row in self._trackers.items() if not row]
        )
        await self._write(
            statements.IN_USE, [{"used": k, "server": x} for k, x in self._used.items()]
        )

    def keep_parsed(self) -> None:
        """Once it is committed."""
        for table_id, now in self._now.items():
            still_open = now.trackers.without_closed()
            self.parser.kept[table_id] = (
                now if still_open is now.trackers else now._replace(trackers=still_open)
            )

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


def checked_row(table_id: int, tracker: Tracker) -> Row:
    """What would not load again must never be stored."""
    row = tracker_row(table_id, tracker)
    tracker.model_validate_json(row["body"])
    return row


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
