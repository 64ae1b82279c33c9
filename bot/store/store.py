"""The one writer, and the readers beside it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import NamedTuple, Self

from sqlalchemy import URL, bindparam, select, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import database
from bot.store.schema import journal, links, servers, tables, trackers
from bot.store.transaction import Request, Transaction
from bot.table.kinds import Kinds, kind_of
from bot.table.state import Played
from bot.table.table import Move, Table
from bot.table.tracker import Tracker
from rules import Dice

log = logging.getLogger(__name__)

MAX_BATCH = 50  # Small enough that one batch's replies go out while the next commits.
LINKS_PER_WRITE = 50
LINK_MESSAGE = (
    update(journal)
    .where(journal.c.interaction_id == bindparam("interaction"))
    .values(message_id=bindparam("message"))
)


class Unavailable(Exception):
    """The database is full, locked, read-only or out of reach. Nothing was changed."""


class _Waiting(NamedTuple):
    request: Request
    move: Move
    answer: asyncio.Future[Played]


class Store:
    """Moves that wait together share one commit, since the commit is what costs."""

    def __init__(self, url: URL, kinds: Kinds, dice: Dice) -> None:
        self.kinds = kinds
        self._writes = database.connect(url, writer=True)
        self._reads = database.connect(url, writer=False)
        self._kept: AsyncConnection | None = None
        self._dice = dice
        self._turn = asyncio.Lock()
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        self.messages: dict[int, int] = {}
        """Replies by interaction, not written yet: the history's links are worth no commit."""
        self.writes_fail = False

    async def __aenter__(self) -> Self:
        await database.migrate(self._writes.url)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._writer:
            await self._writer
        try:
            if self.messages:
                async with self.transaction() as transaction:
                    await self._link_messages(transaction)
        except Unavailable:
            log.warning("Some history entries keep an approximate link.")
        if self._kept:
            await self._kept.close()
        await self._writes.dispose()
        await self._reads.dispose()

    async def play(self, request: Request, move: Move) -> Played:
        """Returns once the move is committed."""
        answer: asyncio.Future[Played] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(request, move, answer))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_while_any_wait())
        return await answer

    async def _write_while_any_wait(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                try:
                    results = await self._write(batch)
                except Exception as error:
                    results = [error] * len(batch)
                for waiting, result in zip(batch, results, strict=True):
                    if waiting.answer.cancelled():
                        continue
                    if isinstance(result, Exception):
                        waiting.answer.set_exception(result)
                    else:
                        waiting.answer.set_result(result)
        finally:
            self._writer = None

    async def _write(self, batch: list[_Waiting]) -> list[Played | Exception]:
        results: list[Played | Exception] = []
        async with self.transaction() as transaction:
            await transaction.load([waiting.request for waiting in batch])
            for request, move, _ in batch:
                try:
                    results.append(transaction.run(request, move))
                except Exception as error:
                    results.append(error)
            if len(self.messages) >= LINKS_PER_WRITE:
                await self._link_messages(transaction)
        return results

    async def _link_messages(self, transaction: Transaction) -> None:
        rows = [{"interaction": key, "message": message} for key, message in self.messages.items()]
        self.messages = {}
        await transaction.connection.execute(LINK_MESSAGE, rows)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """For work that must read and write more than a move does. All of it commits, or none."""
        async with self._turn:
            try:
                with _troubles():
                    connection = self._kept or await self._writes.connect()
                    self._kept = None
                    transaction = Transaction(connection, self.kinds, self._dice, to_write=True)
                    try:
                        yield transaction
                        await transaction.commit()
                    except BaseException:
                        # Closing rolls back. And one that found the file read-only would stay so.
                        await connection.invalidate()
                        await connection.close()
                        raise
                    if connection.dialect.name == "sqlite":
                        self._kept = connection
                    else:
                        await connection.close()  # The pool notices a server that went away.
            except Unavailable:
                self.writes_fail = True
                raise
            self.writes_fail = False

    @asynccontextmanager
    async def reading(self, request: Request) -> AsyncIterator[tuple[AsyncConnection, Table]]:
        """A table that nothing is saved from, on a connection that waits for no writer."""
        async with _connection(self._reads) as connection:
            transaction = Transaction(connection, self.kinds, self._dice, to_write=False)
            await transaction.load([request])
            yield connection, transaction.table(request)

    async def look(self, request: Request) -> Table:
        async with self.reading(request) as (_, table):
            return table

    async def closed(self, table: Table, kind: type[Tracker]) -> list[Tracker]:
        """Reads all of the table's closed trackers, so it is not for everyday commands."""
        found = select(trackers.c.body).filter_by(table_id=table.state.id, is_open=False)
        found = found.where(trackers.c.body.startswith(f'{{"kind":"{kind_of(kind)}"'))
        async with _connection(self._reads) as connection:
            return [kind.model_validate_json(body) for body in await connection.scalars(found)]

    async def has_table(self, channel: int) -> bool:
        """Whether the channel has been played in, at its own table or at another's."""
        own = select(tables.c.id).filter_by(id=channel)
        found = own.union(select(links.c.channel_id).filter_by(channel_id=channel))
        async with _connection(self._reads) as connection:
            return await connection.scalar(found) is not None

    async def shred(self) -> None:
        """What was deleted would linger in SQLite's write-ahead log until that is overwritten."""
        if self._reads.dialect.name == "sqlite":
            with suppress(Unavailable):
                async with self._turn, _connection(self._reads) as connection:
                    await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def is_healthy(self) -> bool:
        try:
            if self.writes_fail:
                async with self.transaction() as transaction:
                    await transaction.put(servers, [{"id": 0, "gm_role": None}])
            async with _connection(self._reads) as connection:
                await connection.execute(select(servers.c.id).limit(1))
        except Unavailable:
            return False
        return True


@contextmanager
def _troubles() -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        raise Unavailable(str(getattr(error, "orig", None) or error)) from error


@asynccontextmanager
async def _connection(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    with _troubles():
        async with engine.connect() as connection:
            yield connection
