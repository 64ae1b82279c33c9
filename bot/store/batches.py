"""Moves that wait together share one commit, since the commit is what costs."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from bot.store.request import Request
from bot.store.transaction import Transaction
from bot.table.state import Played
from bot.table.table import Move

T = TypeVar("T")

MAX_BATCH = 75  # Small enough that one batch's replies go out while the next commits.
# In seconds. Once a member's slow moves have taken their share, the rest wait for the next batch.
SLOW, SHARE_OF_A_BATCH = 0.002, 0.015


class Waiting(NamedTuple):
    request: Request
    move: Move
    answer: asyncio.Future[Played]


Result: TypeAlias = tuple[Waiting, Played | Exception]


class Batch:
    """Runs moves on tables that are loaded. Each ends up among the results, or postponed."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._spent = defaultdict[str, float](float)
        self.results: list[Result] = []
        self.postponed: list[Waiting] = []

    def run(self, moves: Sequence[Waiting]) -> None:
        """Playing many and then recording them is a sixth quicker than taking each through both."""
        unrecorded: dict[int, tuple[Waiting, Played]] = {}
        for waiting in moves:
            table_id = self._transaction.snapshot.table_id(waiting.request)
            if table_id in unrecorded:
                self._record(*unrecorded.pop(table_id))
            if self._spent[waiting.request.sender] > SHARE_OF_A_BATCH:
                self.postponed.append(waiting)
            elif played := self._attempt(waiting, self._transaction.play, waiting.move):
                unrecorded[table_id] = waiting, played
        for waiting, played in unrecorded.values():
            self._record(waiting, played)

    def _record(self, waiting: Waiting, played: Played) -> None:
        if self._attempt(waiting, self._transaction.record, played):
            self.results.append((waiting, played))

    def _attempt(
        self, waiting: Waiting, step: Callable[[Request, T], Played], given: T
    ) -> Played | None:
        started = time.perf_counter()
        try:
            return step(waiting.request, given)
        except Exception as error:
            self.results.append((waiting, error))
            return None
        finally:
            if (took := time.perf_counter() - started) > SLOW:
                self._spent[waiting.request.sender] += took


class Queue:
    """Its task starts when a move arrives, and ends when none wait."""

    def __init__(self, write: Callable[[Sequence[Waiting]], Awaitable[Batch]]) -> None:
        self._write = write
        self._waiting: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, request: Request, move: Move) -> asyncio.Future[Played]:
        answer: asyncio.Future[Played] = asyncio.get_running_loop().create_future()
        self._waiting.append(Waiting(request, move, answer))
        if self._task is None:
            self._task = asyncio.create_task(self._write_while_any_wait())
        return answer

    async def drain(self) -> None:
        if self._task:
            await self._task

    async def _write_while_any_wait(self) -> None:
        postponed: list[Waiting] = []
        try:
            while postponed or self._waiting:
                room = max(1, MAX_BATCH - len(postponed))
                moves, self._waiting = postponed + self._waiting[:room], self._waiting[room:]
                try:
                    batch = await self._write(moves)
                    results, postponed = batch.results, batch.postponed
                except Exception as error:
                    results, postponed = [(waiting, error) for waiting in moves], []
                for waiting, result in results:
                    _answer(waiting, result)
        finally:
            self._task = None


def _answer(waiting: Waiting, result: Played | Exception) -> None:
    if waiting.answer.cancelled():
        return
    if isinstance(result, Exception):
        waiting.answer.set_exception(result)
    else:
        waiting.answer.set_result(result)
