"""Moves that wait together share one commit, since the commit is what costs."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from bot.store.errors import Redelivered, TableFull
from bot.store.request import Request
from bot.store.transaction import Transaction
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.table import Move
from rules import RuleError

MAX_BATCH = 75  # Small enough that one batch's replies go out while the next commits.
# In seconds. Once a member's slow moves have taken their share of a batch, that member's others
# are postponed for as long as they overran it.
SLOW, SHARE_OF_A_BATCH = 0.002, 0.015
EXPECTED = Refusal, RuleError, Redelivered, TableFull


class Waiting(NamedTuple):
    request: Request
    move: Move
    answer: asyncio.Future[Played]


Result: TypeAlias = tuple[Waiting, Played | Exception]


class Batch:
    """Runs moves on tables that are loaded. Each ends up among the results, or postponed."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._begun: dict[int, tuple[Waiting, Iterator[Played | None]]] = {}
        self.spent: dict[str, float] = {}
        self.results: list[Result] = []
        self.postponed: list[Waiting] = []
        self.unparsed: dict[str, Waiting] = {}
        """Each member's first move at a large table that is not in memory."""

    def run(self, moves: Sequence[Waiting]) -> None:
        """All take one step before any takes the next, which keeps the processor's caches warm."""
        snapshot = self._transaction.snapshot
        for waiting in moves:
            sender, table_id = waiting.request.sender, snapshot.table_id(waiting.request)
            while table_id in self._begun:
                self._step(table_id)
            if snapshot.is_unparsed(waiting.request):
                self.unparsed.setdefault(sender, waiting)
            if sender in self.unparsed or self.spent.get(sender, 0) > SHARE_OF_A_BATCH:
                self.postponed.append(waiting)
            else:
                self._begun[table_id] = waiting, self._steps(waiting)
                self._step(table_id)
        while self._begun:
            for table_id in list(self._begun):
                self._step(table_id)

    def _steps(self, waiting: Waiting) -> Iterator[Played | None]:
        """Yields None between them, and then the result."""
        request, transaction = waiting.request, self._transaction
        transaction.check_new(request)
        table = transaction.table(request)
        table.make(waiting.move)
        yield None
        played = table.finish(request.channel)
        yield None
        yield transaction.record(request, played)

    def _step(self, table_id: int) -> None:
        (waiting, steps), started = self._begun[table_id], time.perf_counter()
        result: Played | Exception | None
        try:
            result = next(steps)
        except EXPECTED as error:
            # Its traceback would make a cycle, and keep every table of the batch in memory.
            result = error.with_traceback(None)
        except Exception as error:
            result = error
        if (took := time.perf_counter() - started) > SLOW:
            sender = waiting.request.sender
            self.spent[sender] = self.spent.get(sender, 0) + took
        if result is not None:
            del self._begun[table_id]
            self.results.append((waiting, result))


class Queue:
    """Keeps each member's moves in order. Its task runs only while some move is ready."""

    def __init__(
        self,
        write: Callable[[Sequence[Waiting]], Awaitable[Batch]],
        parse: Callable[[Request], Awaitable[object]],
    ) -> None:
        self._write, self._parse = write, parse
        self._waiting: list[Waiting] = []
        self._overran: set[str] = set()
        self._parsing_for: dict[str, asyncio.Task[None]] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, request: Request, move: Move) -> asyncio.Future[Played]:
        answer: asyncio.Future[Played] = asyncio.get_running_loop().create_future()
        self._waiting.append(Waiting(request, move, answer))
        self._start()
        return answer

    async def drain(self) -> None:
        while self._task or self._waiting:
            self._overran.clear()
            await asyncio.gather(self._start(), *self._parsing_for.values())

    def _start(self) -> asyncio.Task[None]:
        self._task = self._task or asyncio.create_task(self._write_while_any_is_ready())
        return self._task

    async def _write_while_any_is_ready(self) -> None:
        try:
            while moves := self._take_ready():
                for waiting, result in await self._results(moves):
                    _answer(waiting, result)
        finally:
            self._task = None

    def _take_ready(self) -> list[Waiting]:
        ready, left = list[Waiting](), list[Waiting]()
        held_back = {*self._overran, *self._parsing_for}
        for each in self._waiting:
            is_ready = len(ready) < MAX_BATCH and each.request.sender not in held_back
            (ready if is_ready else left).append(each)
        self._waiting = left
        return ready

    async def _results(self, moves: Sequence[Waiting]) -> list[Result]:
        try:
            batch = await self._write(moves)
        except Exception as error:
            return [(waiting, error) for waiting in moves]
        self._waiting[:0] = batch.postponed
        for sender, spent in batch.spent.items():
            if (overrun := spent - SHARE_OF_A_BATCH) > 0:
                self._overran.add(sender)
                asyncio.get_running_loop().call_later(overrun, self._let_in, sender)
        for sender, waiting in batch.unparsed.items():
            self._parsing_for[sender] = asyncio.create_task(self._parse_for(waiting))
        return batch.results

    async def _parse_for(self, waiting: Waiting) -> None:
        try:
            await self._parse(waiting.request)
        except Exception as error:
            self._waiting.remove(waiting)
            _answer(waiting, error)
        del self._parsing_for[waiting.request.sender]
        self._start()

    def _let_in(self, sender: str) -> None:
        self._overran.discard(sender)
        if self._waiting:
            self._start()


def _answer(waiting: Waiting, result: Played | Exception) -> None:
    if waiting.answer.cancelled():
        return
    if isinstance(result, Exception):
        waiting.answer.set_exception(result)
    else:
        waiting.answer.set_result(result)
