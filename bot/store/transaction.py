"""One unit of work: load some tables, run moves on them in order, write what changed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy
from pydantic import TypeAdapter
from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import statements
from bot.store.schema import presence, tables, trackers
from bot.table.journal import Change
from bot.table.kinds import AnyTracker, Kinds
from bot.table.state import Actor, Ledger, Played, State
from bot.table.table import Move, Table
from bot.table.tracker import Tracker
from rules import Dice

TRACKER: TypeAdapter[Tracker] = TypeAdapter(AnyTracker)
MEMBER = re.compile(r'(?:<@!?|"member":")([0-9]{1,19})')
CHANGES = TypeAdapter(list[Change])


@dataclass(frozen=True)
class Request:
    """Where an interaction came from, and from whom."""

    interaction: int | None
    channel: int
    home: int
    """The channel's own table: itself, or for a public thread its parent."""
    server: int | None
    actor: Actor
    needs: tuple[str, ...] = ()
    """Trackers to load even if they are closed."""
    from_private_card: bool = False


class Redelivered(Exception):
    """The journal already has this interaction."""


def members_in(*stored: str) -> set[int]:
    """Everyone whom these JSON texts name, as a person or in a line."""
    found = (int(digits) for text in stored for digits in MEMBER.findall(text))
    return {member for member in found if member < 2**63}


class Transaction:
    def __init__(
        self, connection: AsyncConnection, kinds: Kinds, dice: Dice, *, to_write: bool
    ) -> None:
        self.kinds = kinds
        self.connection = connection
        self._to_write = to_write
        self._dice = dice
        self._stored: dict[int, tuple[str | None, list[str]]] = {}
        self._tables: dict[int, tuple[Ledger, dict[str, Tracker]]] = {}
        self._links: dict[int, int] = {}
        self._roles: dict[int | None, int | None] = {}
        self._seen: set[int | None] = set()
        self._entries: list[dict[str, Any]] = []
        self._ledgers: dict[int, Ledger] = {}
        self._trackers: dict[str, dict[str, Any] | None] = {}
        self._presence: set[tuple[int, int]] = set()

    async def load(self, requests: Sequence[Request]) -> None:
        """Call it before any move is run: it forgets what was loaded before."""
        self._stored, self._tables = {}, {}
        await self._load({request.home for request in requests}, requests)
        if linked := set(self._links.values()) - self._stored.keys():
            await self._load(linked, requests)

    async def _load(self, homes: set[int], requests: Sequence[Request]) -> None:
        wanted = {
            "homes": list(homes),
            "needs": [need for request in requests for need in request.needs],
            "servers": list({request.server for request in requests} - {None}),
            "interactions": [request.interaction for request in requests if request.interaction],
        }
        # SQLite's BEGIN IMMEDIATE has locked the whole file already.
        if self._to_write and self.connection.dialect.name != "sqlite":
            await self.connection.execute(statements.LOCK, wanted)
        found = await self.connection.execute(statements.LOAD, wanted)
        ledgers: dict[int, str] = {}
        bodies: dict[int, list[str]] = {home: [] for home in homes}
        for what, key, body, other in found:
            if what == "ledger":
                ledgers[key] = body
            elif what == "tracker" and key in homes:  # A button never reaches another table.
                bodies[key].append(body)
            elif what == "role":
                self._roles[key] = other
            elif what == "link":
                self._links[key] = other
            elif what == "seen":
                self._seen.add(key)
        self._stored |= {home: (ledgers.get(home), bodies[home]) for home in homes}

    def state(self, request: Request) -> State:
        """Parsed only now, so that one damaged table cannot fail the others in its batch."""
        table_id = self._links.get(request.home, request.home)
        if table_id not in self._tables:
            ledger, bodies = self._stored[table_id]
            self._tables[table_id] = (
                Ledger.model_validate_json(ledger or "{}"),
                {tracker.id: tracker for tracker in map(self.parse_tracker, bodies)},
            )
        role = self._roles.get(request.server)
        return State(table_id, request.server, role, *self._tables[table_id])

    def table(self, request: Request) -> Table:
        state, actor = self.state(request), request.actor
        if state.id != request.home:  # Managing a linked channel is no licence over this table.
            actor = replace(actor, manages_channel=False)
        return Table(state, actor, self._dice, datetime.now(UTC))

    def check_new(self, request: Request) -> None:
        if request.interaction and request.interaction in self._seen:
            raise Redelivered

    def run(self, request: Request, move: Move) -> Played:
        """Keeps nothing of a move that raises, or that does not serialise."""
        self.check_new(request)
        played = self.table(request).play(move, request.channel)
        if entry := played.entry:
            after = played.after
            rows = {
                c.id: self.tracker_row(after.id, c.after) if c.after else None
                for c in played.changes
            }
            undoable = [] if entry.undo == "nobody" else played.changes
            record = {
                "table_id": after.id,
                "revision": after.ledger.revision,
                "interaction_id": request.interaction,
                "label": entry.label,
                "message_id": None,
                "entry": entry.to_json(),
                "changes": CHANGES.dump_json([c for c in undoable if not c.is_lasting]).decode(),
            }
            bodies = [row["body"] for row in rows.values() if row]
            named = members_in(str(record["entry"]), *bodies)
            named -= {person.member for person in played.before.ledger.roster}
            self.note_presence(after.id, named)
            self._entries.append(record)
            self._trackers |= rows
            self._seen.add(request.interaction)
            self.set_table(after.id, after.ledger, dict(after.trackers))
        return played

    def parse_tracker(self, body: str) -> Tracker:
        return TRACKER.validate_json(body, context=self.kinds)

    def parse_changes(self, body: str) -> list[Change]:
        return CHANGES.validate_json(body, context=self.kinds)

    def tracker_row(self, table_id: int, tracker: Tracker) -> dict[str, Any]:
        body = tracker.model_dump_json()
        self.parse_tracker(body)  # What would not load again must never be stored.
        return {"id": tracker.id, "table_id": table_id, "is_open": tracker.is_open, "body": body}

    def note_presence(self, table_id: int, members: Iterable[int]) -> None:
        self._presence |= {(member, table_id) for member in members}

    def set_table(self, table_id: int, ledger: Ledger, held: dict[str, Tracker]) -> None:
        self._tables[table_id] = ledger, held
        self._ledgers[table_id] = ledger

    async def put(self, table: sqlalchemy.Table, rows: Sequence[dict[str, Any]]) -> None:
        await self._write(statements.upsert(self.connection.dialect.name, table), rows)

    async def _write(self, statement: Executable, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            await self.connection.execute(statement, rows)

    async def commit(self) -> None:
        ledgers = [{"id": key, "ledger": x.model_dump_json()} for key, x in self._ledgers.items()]
        gone = [{"gone": key} for key, row in self._trackers.items() if row is None]
        await self._write(statements.APPEND, self._entries)
        await self.put(tables, ledgers)
        await self.put(trackers, [row for row in self._trackers.values() if row])
        await self.put(presence, [{"member_id": m, "table_id": t} for m, t in self._presence])
        await self._write(statements.REMOVE_TRACKER, gone)
        await self.connection.commit()
