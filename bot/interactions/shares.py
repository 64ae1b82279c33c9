"""Fair shares of what is slow: however much one member asks for, they get one at a time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.store.request import Request
from bot.store.turns import Turns
from bot.table.refusal import Refusal

T = TypeVar("T")

# More threads would gain nothing under Python's one lock, and each keeps memory of its own.
LONG_JOBS, IN_A_CREW = 3, 2
MAX_WAITING = 4


class _Queue:
    def __init__(self) -> None:
        self.turn, self.length = asyncio.Lock(), 0


class _Crew:
    """Threads of which one member can take up only one."""

    def __init__(self, name: str) -> None:
        self._turns, self._threads = Turns(), ThreadPoolExecutor(IN_A_CREW, name)

    async def __call__(self, member: int, work: Callable[..., T], *args: Any) -> T:
        async with self._turns.of(member):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *args)


class Shares:
    def __init__(self) -> None:
        self._jobs: WeakValueDictionary[int, _Queue] = WeakValueDictionary()
        self._running, self._file = asyncio.Semaphore(LONG_JOBS), asyncio.Lock()
        self._workers = ThreadPoolExecutor(LONG_JOBS, "long-job")
        self.draw = _Crew("painter")
        """For pictures."""
        self.compose = _Crew("composer")
        """For a card that may be of a whole table. It waits for no picture and no long job."""

    @asynccontextmanager
    async def members_turn(self, request: Request) -> AsyncIterator[None]:
        queue = self._jobs.setdefault(request.actor.person.member or 0, _Queue())
        if queue.length >= MAX_WAITING:
            raise Refusal(f"I am still working on {MAX_WAITING} of your requests. Wait for those.")
        queue.length += 1
        try:
            async with queue.turn:
                yield
        finally:
            queue.length -= 1

    @asynccontextmanager
    async def long_job(self, request: Request, *, holds_file: bool = False) -> AsyncIterator[None]:
        """For odds, searches and files. Only one file is in memory at a time."""
        async with (
            self.members_turn(request),
            self._file if holds_file else nullcontext(),
            self._running,
        ):
            yield

    async def compute(self, work: Callable[..., T], *args: Any) -> T:
        """Within a `long_job`."""
        return await asyncio.get_running_loop().run_in_executor(self._workers, work, *args)
