"""Write every move through one queue. A move is a function that changes a table.

Commits are slow, so all the moves that are waiting share one commit.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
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
from bot.table.state import MoveResult
from bot.table.table import Move
from rules import RuleError

log = logging.getLogger(__name__)

MAX_BATCH = 75  # Small enough that one batch's replies go out while the next commits.
MESSAGE_IDS_PER_WRITE = 50
FINDING_OUT_SECONDS = 20
"""How long to go on asking the database whether a commit that failed went through."""
RECONNECT_PAUSE_SECONDS = 0.25
SET_MESSAGE_ID = update(journal).where(journal.c.interaction_id == bindparam("interaction"))
"""SQLAlchemy fills in the SET clause from the `message_id` of each row that it is given."""


class QueuedMove(NamedTuple):
    request: Request
    move: Move
    future: asyncio.Future[MoveResult]


class Writer:
    """Takes the waiting moves as a batch, and runs them in one transaction."""

    def __init__(self, engine: AsyncEngine, loader: Loader) -> None:
        self._engine = engine
        self._loader = loader
        self._lock = asyncio.Lock()
        self._queue: list[QueuedMove] = []
        self._task: asyncio.Task[None] | None = None
        """The task that empties the queue, while one runs."""
        self.unsaved_message_ids: dict[int, int] = {}
        """Maps an interaction's id to the id of its reply message, to which the history links.

        The id is known only after the move's commit, and is not worth a commit of its own.
        So these wait here until a later batch saves them.
        """
        self.is_failing = False
        """Whether the database has been unavailable since the last commit."""
        self._may_be_locked_out = False
        """Whether a dead connection may still hold a lock, for `_free_stuck_locks` to release.

        That is suspected after the database has failed, or a table was found to be locked.
        """

    def add(self, request: Request, move: Move) -> asyncio.Future[MoveResult]:
        """Queue a move. The future has its result once it is committed."""
        future: asyncio.Future[MoveResult] = asyncio.get_running_loop().create_future()
        self._queue.append(QueuedMove(request, move, future))
        if self._task is None:
            self._task = asyncio.create_task(self._empty_the_queue())
        return future

    async def _empty_the_queue(self) -> None:
        try:
            while self._queue:
                batch = self._queue[:MAX_BATCH]
                del self._queue[:MAX_BATCH]
                try:
                    results = await self._write_batch(batch)
                except Exception as error:
                    # The whole transaction failed, so every move in it gets the same error.
                    results = [error] * len(batch)
                for queued, result in zip(batch, results, strict=True):
                    _resolve(queued.future, result)
        finally:
            self._task = None

    async def _write_batch(self, batch: Sequence[QueuedMove]) -> list[MoveResult | Exception]:
        async with self.transaction() as transaction:
            requests = [queued.request for queued in batch]
            # A table that another process has locked must not hold up the rest of the batch.
            await transaction.load(requests, wait=False)
            results = [_run_move(transaction, queued) for queued in batch]
            if len(self.unsaved_message_ids) >= MESSAGE_IDS_PER_WRITE:
                await self._save_message_ids(transaction)
        return results

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Yield a transaction, to one caller at a time, and commit it unless the block raises."""
        async with self._lock:
            try:
                with as_unavailable():
                    async with self._engine.connect() as connection:
                        transaction = Transaction(connection, self._loader)
                        try:
                            await self._free_stuck_locks(connection)
                            yield transaction
                            await transaction.save()
                        except Refusal:
                            raise  # The connection is sound, and can be used again.
                        except BaseException:
                            # Discard the connection. A SQLite connection that was opened while
                            # the file was read-only can never write.
                            await connection.invalidate()
                            raise
                        await self._commit(transaction)
            except Unavailable:
                self.is_failing = True
                self._may_be_locked_out = True
                raise
            self.is_failing = False
            self._may_be_locked_out = transaction.was_locked_out
            transaction.update_cache()  # The loader's cache must hold only what is committed.

    async def _free_stuck_locks(self, connection: AsyncConnection) -> None:
        """End any PostgreSQL connection of the bot's that has gone silent while holding a lock."""
        if self._may_be_locked_out and connection.dialect.name == "postgresql":
            await postgres.end_silent_writers(connection)

    async def _commit(self, transaction: Transaction) -> None:
        """Commit. If that fails, check whether it went through and only its answer was lost."""
        try:
            await transaction.connection.commit()
        except Exception as error:
            await transaction.connection.invalidate()
            cause = cause_of(error, self._engine.url)
            # Finding out waits for this transaction's locks, which the server may still hold.
            self._may_be_locked_out = True
            was_committed = await self._find_out_if_committed(transaction)
            if was_committed is None:
                raise Uncertain(cause) from error
            if not was_committed:
                raise Unavailable(cause) from error
            log.warning("A commit went through, although its answer was lost: %s", cause)

    async def _find_out_if_committed(self, transaction: Transaction) -> bool | None:
        """Ask on a new connection, until the database answers. Return None if it is not known."""
        try:
            async with asyncio.timeout(FINDING_OUT_SECONDS):
                while True:
                    try:
                        return await self._ask_if_committed(transaction)
                    except Unavailable:  # The server may be restarting.
                        await asyncio.sleep(RECONNECT_PAUSE_SECONDS)
        except TimeoutError:
            return None

    async def _ask_if_committed(self, transaction: Transaction) -> bool | None:
        """Look for the transaction's first journal entry. Return None if it made no entry."""
        with as_unavailable():
            async with self._engine.connect() as connection:
                await self._free_stuck_locks(connection)
                return await transaction.was_committed(connection)

    async def _save_message_ids(self, transaction: Transaction) -> None:
        unsaved = self.unsaved_message_ids
        self.unsaved_message_ids = {}
        rows = []
        for interaction_id, message_id in unsaved.items():
            rows.append({"interaction": interaction_id, "message_id": message_id})
        await transaction.execute_each(SET_MESSAGE_ID, rows)

    async def empty_write_ahead_log(self) -> bool:
        """Checkpoint SQLite's log to empty it, and return False if a reader prevented that."""
        # Take the lock: before SQLite 3.51.3, a checkpoint during a commit can corrupt the file.
        async with self._lock:
            with as_unavailable():
                return await database.checkpoint(self._engine)

    async def close(self) -> None:
        """Write whatever still waits, and close the connections."""
        if self._task:
            await self._task
        try:
            if self.unsaved_message_ids:
                async with self.transaction() as transaction:
                    await self._save_message_ids(transaction)
        except Unavailable:
            # The message ids are lost, so those entries cannot link to their exact replies.
            log.warning("Some history entries keep an approximate link.")
        await self._engine.dispose()


def _run_move(transaction: Transaction, queued: QueuedMove) -> MoveResult | Exception:
    """Make one move of a batch. An error is returned, so that the other moves go on."""
    try:
        return transaction.run(queued.request, queued.move)
    except (Refusal, RuleError, Redelivered, TableFull, Unavailable) as error:
        # Its traceback would make a cycle, and keep every table of the batch in memory.
        return error.with_traceback(None)
    except Exception as error:  # This is a bug, so its traceback is kept for the log.
        return error


def _resolve(future: asyncio.Future[MoveResult], result: MoveResult | Exception) -> None:
    if future.cancelled():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
