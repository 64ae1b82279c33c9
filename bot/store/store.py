"""The one writer, and the readers beside it."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, Self
from weakref import WeakValueDictionary

from sqlalchemy import URL, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import database, statements
from bot.store.errors import Unavailable, Uncertain, troubles
from bot.store.parsing import Parser
from bot.store.request import Request
from bot.store.schema import links, servers, tables
from bot.store.snapshot import Given, Snapshot
from bot.store.transaction import Transaction
from bot.table.games import NO_GAMES, Games
from bot.table.kinds import Kinds
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.table import Move, Table
from rules import Dice

log = logging.getLogger(__name__)

MAX_BATCH = 75  # Small enough that one batch's replies go out while the next commits.
SHARE_OF_A_BATCH = 0.015  # Seconds. What else that member has at that table waits for the next.
LINKS_PER_WRITE = 50
FINDING_OUT_SECONDS = 20
SHRED_TRIES = 50


class _Waiting(NamedTuple):
    request: Request
    move: Move
    answer: asyncio.Future[Played]


class Store:
    """Moves that wait together share one commit, since the commit is what costs."""

    def __init__(self, url: URL, kinds: Kinds, dice: Dice, games: Games = NO_GAMES) -> None:
        self.kinds, self._parser = kinds, Parser(kinds)
        self._url = url
        self._writes = database.connect(url, writer=True)
        self._reads = database.connect(url, writer=False)
        self._kept: AsyncConnection | None = None
        self.given = Given(dice, games)
        self._turn, self._parsing = asyncio.Lock(), asyncio.Lock()
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        self.messages: dict[int, int] = {}
        """Replies by interaction, not written yet: the history's links are worth no commit."""
        self.writes_fail = False
        self._looking: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        self.sweeping = asyncio.Lock()

    async def __aenter__(self) -> Self:
        await database.migrate(self._url)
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
        await self._parse_if_dropped(request)
        return await self._queue(request, move)

    async def _parse_if_dropped(self, request: Request) -> None:
        """A large table that is no longer in memory: one at a time, and not by the writer."""
        if not self._parser.has_dropped(request.home):
            return
        async with self._parsing:
            if self._parser.has_dropped(request.home):  # Whoever went before may have parsed it.
                async with self.connection() as connection:
                    snapshot = Snapshot(connection, self._parser)
                    await snapshot.read([request], lock=False)
                await snapshot.parse_in_thread(request)

    def _queue(self, request: Request, move: Move) -> asyncio.Future[Played]:
        answer: asyncio.Future[Played] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(request, move, answer))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_while_any_wait())
        return answer

    async def _write_while_any_wait(self) -> None:
        try:
            postponed: list[_Waiting] = []
            while (
                batch := postponed + self._waiting[: (room := max(1, MAX_BATCH - len(postponed)))]
            ):
                del self._waiting[:room]
                try:
                    results, postponed = await self._write(batch)
                except Exception as error:
                    results, postponed = [(waiting, error) for waiting in batch], []
                for waiting, result in results:
                    if waiting.answer.cancelled():
                        continue
                    if isinstance(result, Exception):
                        waiting.answer.set_exception(result)
                    else:
                        waiting.answer.set_result(result)
        finally:
            self._writer = None

    async def _write(
        self, batch: list[_Waiting]
    ) -> tuple[list[tuple[_Waiting, Played | Exception]], list[_Waiting]]:
        """Returns how each move ended, and those that were postponed."""
        results: list[tuple[_Waiting, Played | Exception]] = []
        postponed, spent = [], defaultdict[tuple[str, int], float](float)
        async with self.transaction() as transaction:
            await transaction.load([waiting.request for waiting in batch])
            now = time.thread_time()
            for waiting in batch:
                if spent[sender := waiting.request.sender] > SHARE_OF_A_BATCH:
                    postponed.append(waiting)
                    continue
                try:
                    results.append((waiting, transaction.run(waiting.request, waiting.move)))
                except Exception as error:
                    results.append((waiting, error))
                started, now = now, time.thread_time()
                spent[sender] += now - started
            if len(self.messages) >= LINKS_PER_WRITE:
                await self._link_messages(transaction)
        return results, postponed

    async def _link_messages(self, transaction: Transaction) -> None:
        messages, self.messages = self.messages, {}
        await statements.link_messages(transaction.connection, messages)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """For work that must read and write more than a move does. All of it commits, or none."""
        async with self._turn:
            try:
                with troubles():
                    connection = self._kept or await self._writes.connect()
                    self._kept = None
                    transaction = Transaction(connection, self._parser, self.given)
                    try:
                        yield transaction
                        await transaction.write()
                    except Refusal:
                        await connection.rollback()
                        await self._release(connection)
                        raise
                    except BaseException:
                        await _discard(connection)
                        raise
                await self._commit(transaction)
            except Unavailable:
                self.writes_fail = True
                raise
            self.writes_fail = False
            transaction.keep_parsed()

    async def _commit(self, transaction: Transaction) -> None:
        """A commit that fails may have gone through all the same, with only its answer lost."""
        try:
            await transaction.connection.commit()
        except Exception as error:
            await _discard(transaction.connection)
            cause = str(getattr(error, "orig", None) or error)
            landed = await self._find_out(transaction)
            if not landed:
                raise (Uncertain if landed is None else Unavailable)(cause) from error
            log.warning("A commit went through, although its answer was lost: %s", cause)
        else:
            await self._release(transaction.connection)

    async def _find_out(self, transaction: Transaction) -> bool | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(FINDING_OUT_SECONDS):
                while True:
                    try:
                        async with self.connection() as connection:
                            return await transaction.has_landed(connection)
                    except Unavailable:  # The server may be restarting.
                        await asyncio.sleep(0.25)
        return None

    async def _release(self, connection: AsyncConnection) -> None:
        if connection.dialect.name == "sqlite":
            self._kept = connection
        else:
            await connection.close()  # The pool notices a server that went away.

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        """For reading. It waits for no writer, but there are few: give it back between queries."""
        with troubles():
            async with self._reads.connect() as connection:
                yield connection

    async def look(self, request: Request) -> Table:
        """A table that nothing is saved from."""
        await self._parse_if_dropped(request)
        # One at a time for a member, so that other tables get in between however many they send.
        turn = self._looking.setdefault(request.sender, asyncio.Lock())
        async with turn, self.connection() as connection:
            snapshot = Snapshot(connection, self._parser)
            await snapshot.read([request], lock=False)
        if snapshot.must_hear_of_use(request):
            self._queue(request, lambda _: None).cancel()  # Loading it to write is enough.
        return self.given.table(snapshot.state(request), request)

    async def has_table(self, channel: int) -> bool:
        """Whether the channel has been played in, at its own table or at another's."""
        own = select(tables.c.id).filter_by(id=channel)
        found = own.union(select(links.c.channel_id).filter_by(channel_id=channel))
        async with self.connection() as connection:
            return await connection.scalar(found) is not None

    async def shred(self) -> None:
        """What was deleted would linger in SQLite's write-ahead log until that is overwritten."""
        if self._reads.dialect.name != "sqlite":
            return
        for _ in range(SHRED_TRIES):
            async with self.connection() as connection:
                run = connection.exec_driver_sql
                # Waiting for a reader would hold up every writer, so it gives way and comes again.
                await run("PRAGMA busy_timeout=0")
                try:
                    await run("PRAGMA wal_checkpoint(PASSIVE)")
                    async with self._turn:
                        is_busy = (await run("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
                finally:
                    await run(f"PRAGMA busy_timeout={database.BUSY_SECONDS * 1000:.0f}")
            if not is_busy:
                return
            await asyncio.sleep(0.2)

    async def is_healthy(self) -> bool:
        try:
            if self.writes_fail:
                async with self.transaction() as transaction:
                    await transaction.put(servers, [{"id": 0, "gm_role": None}], "gm_role")
            async with self.connection() as connection:
                await connection.execute(select(servers.c.id).limit(1))
        except Unavailable:
            return False
        return True


async def _discard(connection: AsyncConnection) -> None:
    """Closing rolls back. And a connection that found the file read-only would stay so."""
    await connection.invalidate()
    await connection.close()
