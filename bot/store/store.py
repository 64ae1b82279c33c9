"""The one writer, and the readers beside it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Self

from sqlalchemy import URL, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import database, statements
from bot.store.batches import Batch, Queue, Waiting
from bot.store.errors import Unavailable, Uncertain, troubles
from bot.store.parsing import Parsed, Parser
from bot.store.request import Request
from bot.store.schema import links, servers, tables
from bot.store.snapshot import Given, Snapshot
from bot.store.transaction import Transaction
from bot.store.turns import Turns
from bot.table.games import NO_GAMES, Games
from bot.table.kinds import Kinds
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.table import Move, Table
from rules import Dice

log = logging.getLogger(__name__)

LINKS_PER_WRITE = 50
FINDING_OUT_SECONDS = 20
SHRED_TRIES = 50


class Store:
    def __init__(self, url: URL, kinds: Kinds, dice: Dice, games: Games = NO_GAMES) -> None:
        self.kinds, self.parser = kinds, Parser(kinds)
        self._url = url
        self._writes = database.connect(url, writer=True)
        self._reads = database.connect(url, writer=False)
        self._kept: AsyncConnection | None = None
        self.given = Given(dice, games)
        self._turn, self._parsing = asyncio.Lock(), asyncio.Lock()
        self._queue = Queue(self._write, self._parse)
        self.messages: dict[int, int] = {}
        """Replies by interaction, not written yet: the history's links are worth no commit."""
        self.writes_fail = False
        self._looking, self._having_parsed = Turns(), Turns()
        self.sweeping = asyncio.Lock()

    async def __aenter__(self) -> Self:
        await database.migrate(self._url)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._queue.drain()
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
        return await self._queue.add(request, move)

    async def _parse(self, request: Request) -> dict[int, Parsed]:
        """A large table, in a thread. One at a time, and each member queues for only one."""
        async with self._having_parsed.of(request.sender), self._parsing:
            async with self.connection() as connection:
                snapshot = Snapshot(connection, self.parser, any_size=True)
                await snapshot.read([request], lock=False)
            return await snapshot.parse_in_thread(request)

    async def _write(self, moves: Sequence[Waiting]) -> Batch:
        async with self.transaction() as transaction:
            await transaction.load([waiting.request for waiting in moves], any_size=False)
            batch = Batch(transaction)
            batch.run(moves)
            if len(self.messages) >= LINKS_PER_WRITE:
                await self._link_messages(transaction)
        return batch

    async def _link_messages(self, transaction: Transaction) -> None:
        messages, self.messages = self.messages, {}
        await statements.link_messages(transaction.connection, messages)

    @asynccontextmanager
    async def transaction_at(self, *requests: Request) -> AsyncIterator[Transaction]:
        """With the tables of these requests loaded."""
        at_hand: dict[int, Parsed] = {}  # The cache may have no room for all of them at once.
        while True:
            async with self.transaction() as transaction:
                await transaction.load(requests, any_size=False, at_hand=at_hand)
                if not (unparsed := list(filter(transaction.snapshot.is_unparsed, requests))):
                    yield transaction
                    return
            at_hand |= await self._parse(unparsed[0])

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """For work that must read and write more than a move does. All of it commits, or none."""
        async with self._turn:
            try:
                with troubles():
                    connection = self._kept or await self._writes.connect()
                    self._kept = None
                    transaction = Transaction(connection, self.parser, self.given)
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
        while True:
            # One at a time for a member, so that others get in between however many they send.
            async with self._looking.of(request.sender), self.connection() as connection:
                snapshot = Snapshot(connection, self.parser, any_size=False)
                await snapshot.read([request], lock=False)
            if not snapshot.is_unparsed(request):
                break
            await self._parse(request)
        if snapshot.must_hear_of_use(request):
            self._queue.add(request, lambda _: None).cancel()  # Loading it to write is enough.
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
