"""Give the bot three ways to use the database: make a move, read a table, or run its own SQL.

A table here is not an SQL table, but all that is stored for one channel's game. A move is a
function that changes it.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Self

from sqlalchemy import URL, event, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import database
from bot.store.errors import TableLocked, Unavailable, as_unavailable, is_damage
from bot.store.files import RESTORE_ADVICE
from bot.store.member_locks import MemberLocks
from bot.store.request import Request
from bot.store.schema import links, servers, tables
from bot.store.tables import Loader, Snapshot
from bot.store.transaction import Transaction
from bot.store.urls import is_sqlite
from bot.store.writer import Writer
from bot.table.games import NO_GAMES, Games
from bot.table.state import MoveResult
from bot.table.table import Move, Table
from bot.table.tracker import Kinds
from rules import Dice

log = logging.getLogger(__name__)

# For retrying when a lock is in the way. The pauses must add up to more than
# `postgres.SILENT_SECONDS`, after which a stalled writer loses its locks.
TRIES = 70
PAUSE_SECONDS = 0.1


class Store:
    """Runs each member's moves and reads one at a time, in the order they were sent.

    The writer commits moves in batches, so no member has more than one move in a batch.
    `versions.migrate` must have brought the database up to date.
    """

    def __init__(self, url: URL, kinds: Kinds, dice: Dice, games: Games = NO_GAMES) -> None:
        self.url = url
        self.kinds = kinds
        self.loader = Loader(kinds, dice, games)
        write_engine = database.connect(url, writer=True)
        self.writer = Writer(write_engine, self.loader)
        self._read_engine = database.connect(url, writer=False)
        self.locks = MemberLocks()
        self.sweep_lock = asyncio.Lock()
        """Held while `generations.sweep` deletes discarded rows, so that one runs at a time."""
        self._is_damaged = False
        for engine in (write_engine, self._read_engine):
            event.listen(engine.sync_engine, "handle_error", self._note_damage)

    def _note_damage(self, context: ExceptionContext) -> None:
        if is_damage(context.original_exception) and not self._is_damaged:
            self._is_damaged = True
            log.error("The database is damaged. %s", RESTORE_ADVICE)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.locks.wait_for_all()
        await self.writer.close()
        await self._read_engine.dispose()

    @property
    def now(self) -> int:
        """The present time by the clock that moves use, in Unix seconds."""
        return int(self.loader.now().timestamp())

    async def play(self, request: Request, move: Move) -> MoveResult:
        """Make a move, and return once it is committed."""
        async with self.locks.of(request.actor_key):
            # The writer does not wait for a table that another process has locked, since that
            # would hold up everyone's moves. So this queues the move again after a pause.
            for _ in range(TRIES):
                with suppress(TableLocked):
                    return await self.writer.add(request, move)
                await asyncio.sleep(PAUSE_SECONDS)
            # The last try lets `TableLocked` through.
            return await self.writer.add(request, move)

    async def read_table(self, request: Request) -> Table:
        """Return the request's table to read. It waits for no other member's move."""
        async with self.locks.of(request.actor_key), self.connection() as connection:
            snapshot = Snapshot(connection, self.loader)
            await snapshot.load([request])
        if snapshot.must_mark_in_use(request):
            # The table is due to be purged as abandoned, or its server's id is not on record.
            # The writer corrects both for each table that it loads, so an empty move is enough.
            future = self.writer.add(request, _empty_move)
            future.cancel()  # The move still runs, but nobody waits for it.
        return snapshot.table(request)

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Open a transaction for writing. It is committed unless the `async with` block raises."""
        return self.writer.transaction()

    @asynccontextmanager
    async def transaction_at(self, request: Request, *more: Request) -> AsyncIterator[Transaction]:
        """Open a transaction with these tables loaded, for a move that needs SQL of its own."""
        async with self.locks.of(request.actor_key), self.transaction() as transaction:
            await transaction.load([request, *more])
            yield transaction

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        """Lend a connection for reading. There are few, so give it back between queries."""
        with as_unavailable():
            async with self._read_engine.connect() as connection:
                yield connection

    async def has_table(self, channel: int) -> bool:
        """Whether the channel has been played in, at its own table or at another's."""
        own_table = select(tables.c.id).filter_by(id=channel)
        link = select(links.c.channel_id).filter_by(channel_id=channel)
        query = own_table.union(link)
        async with self.connection() as connection:
            return await connection.scalar(query) is not None

    async def empty_write_ahead_log(self) -> None:
        """Clear SQLite's log, in which deleted rows would otherwise linger.

        A reader can prevent that. After `TRIES` attempts, the log is left as it is.
        """
        if not is_sqlite(self.url):
            return
        for _ in range(TRIES):
            was_emptied = await self.writer.empty_write_ahead_log()
            if was_emptied:
                return
            await asyncio.sleep(PAUSE_SECONDS)

    async def find_fault(self) -> str | None:
        """Say why the database cannot be used, or return None if it can."""
        if self._is_damaged:
            return f"The database is damaged. {RESTORE_ADVICE}"
        try:
            # After a failed write, only a write shows that the database has recovered.
            if self.writer.is_failing:
                dummy_server = {"id": 0, "gm_role": None}  # No real server has the id 0.
                async with self.transaction() as transaction:
                    # `replacing` makes it overwrite the row, so it writes even if the row exists.
                    await transaction.put(servers, [dummy_server], replacing=("gm_role",))
            async with self.connection() as connection:
                await connection.execute(select(servers.c.id).limit(1))
        except Unavailable:
            return "The database cannot be used."
        return None


def _empty_move(table: Table) -> None:
    pass
