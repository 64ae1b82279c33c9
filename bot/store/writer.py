"""Write every move through one queue. Moves that wait together share a commit, the slow part."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from sqlalchemy import bindparam, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import database, postgres
from bot.store.errors import (
    Redelivered,
    TableFull,
    Unavailable,
    Uncertain,
    as_unavailable,
    cause_of,
)
from bot.store.request import Request
from bot.store.schema import journal
from bot.store.tables import Loader
from bot.store.transaction import Transaction
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.table import Move
from rules import RuleError

log = logging.getLogger(__name__)

MAX_BATCH = 75  # Small enough that one batch's replies go out while the next commits.
MESSAGES_PER_WRITE = 50
FINDING_OUT_SECONDS = 20
SET_MESSAGE = update(journal).where(journal.c.interaction_id == bindparam("interaction"))


class Queued(NamedTuple):
    """This holds a move that waits for the writer, and the future that gets its result."""

    request: Request
    move: Move
    answer: asyncio.Future[Played]


class Writer:
    """The writer takes the waiting moves as a batch, and runs them in one transaction."""

    def __init__(self, engine: AsyncEngine, loader: Loader) -> None:
        self._engine, self._loader = engine, loader
        self._lock = asyncio.Lock()
        self._queue: list[Queued] = []
        self._task: asyncio.Task[None] | None = None
        self.messages: dict[int, int] = {}
        """Replies by interaction, until a batch takes them along: a link is worth no commit."""
        self.is_failing = False
        self._may_be_locked_out = False

    def add(self, request: Request, move: Move) -> asyncio.Future[Played]:
        """Queue a move. The future has its result once it is committed."""
        answer: asyncio.Future[Played] = asyncio.get_running_loop().create_future()
        self._queue.append(Queued(request, move, answer))
        self._task = self._task or asyncio.create_task(self._empty_the_queue())
        return answer

    async def _empty_the_queue(self) -> None:
        try:
            while batch := self._queue[:MAX_BATCH]:
                del self._queue[:MAX_BATCH]
                try:
                    results = await self._write(batch)
                except Exception as error:
                    results = [error] * len(batch)
                for queued, result in zip(batch, results, strict=True):
                    _answer(queued, result)
        finally:
            self._task = None

    async def _write(self, batch: Sequence[Queued]) -> list[Played | Exception]:
        async with self.transaction() as transaction:
            await transaction.load([queued.request for queued in batch], wait=False)
            results = [_run(transaction, queued) for queued in batch]
            if len(self.messages) >= MESSAGES_PER_WRITE:
                await self._save_messages(transaction)
        return results

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Give one caller at a time a transaction, and commit all of it or none."""
        async with self._lock:
            try:
                with as_unavailable():
                    async with self._engine.connect() as connection:
                        transaction = Transaction(connection, self._loader)
                        try:
                            await self._free_locks(connection)
                            yield transaction
                            await transaction.save()
                        except Refusal:
                            raise
                        except BaseException:
                            # A connection that found the file read-only would stay so.
                            await connection.invalidate()
                            raise
                        await self._commit(transaction)
            except Unavailable:
                self.is_failing = True
                self._may_be_locked_out = True
                raise
            self.is_failing = False
            self._may_be_locked_out = transaction.met_a_lock
            transaction.update_cache()

    async def _free_locks(self, connection: AsyncConnection) -> None:
        if self._may_be_locked_out and connection.dialect.name == "postgresql":
            await postgres.end_silent_writers(connection)

    async def _commit(self, transaction: Transaction) -> None:
        """Commit. If that fails, look whether it went through with only its answer lost."""
        try:
            await transaction.connection.commit()
        except Exception as error:
            await transaction.connection.invalidate()
            cause = cause_of(error, self._engine.url)
            self._may_be_locked_out = True
            committed = await self._find_out(transaction)
            if not committed:
                raise (Uncertain if committed is None else Unavailable)(cause) from error
            log.warning("A commit went through, although its answer was lost: %s", cause)

    async def _find_out(self, transaction: Transaction) -> bool | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(FINDING_OUT_SECONDS):
                while True:
                    with suppress(Unavailable), as_unavailable():
                        async with self._engine.connect() as connection:
                            await self._free_locks(connection)
                            return await transaction.was_committed(connection)
                    await asyncio.sleep(0.25)  # The server may be restarting.
        return None

    async def _save_messages(self, transaction: Transaction) -> None:
        messages, self.messages = self.messages, {}
        rows = [{"interaction": key, "message_id": message} for key, message in messages.items()]
        await transaction.execute_each(SET_MESSAGE, rows)

    async def empty_log(self) -> bool:
        """Empty SQLite's write-ahead log, and return False if a reader was in the way."""
        # Before SQLite 3.51.3, a checkpoint beside a commit can corrupt the file.
        async with self._lock:
            with as_unavailable():
                return await database.checkpoint(self._engine)

    async def close(self) -> None:
        """Write whatever still waits, and close the connections."""
        if self._task:
            await self._task
        try:
            if self.messages:
                async with self.transaction() as transaction:
                    await self._save_messages(transaction)
        except Unavailable:
            log.warning("Some history entries keep an approximate link.")
        await self._engine.dispose()


def _run(transaction: Transaction, queued: Queued) -> Played | Exception:
    """Make one move of a batch. Its error is its own result, and leaves the others alone."""
    try:
        return transaction.run(queued.request, queued.move)
    except (Refusal, RuleError, Redelivered, TableFull, Unavailable) as error:
        # Its traceback would make a cycle, and keep every table of the batch in memory.
        return error.with_traceback(None)
    except Exception as error:
        return error


def _answer(queued: Queued, result: Played | Exception) -> None:
    if queued.answer.cancelled():
        return
    if isinstance(result, Exception):
        queued.answer.set_exception(result)
    else:
        queued.answer.set_result(result)
