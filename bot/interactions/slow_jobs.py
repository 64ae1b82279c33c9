"""Share slow work fairly: however much one member asks for, they get one job at a time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.store.member_locks import MemberLocks
from bot.store.request import Request
from bot.table.refusal import Refusal

T = TypeVar("T")

# Both are small: more threads would gain nothing under the GIL, and each keeps memory of its own.
LONG_JOB_THREADS = 3
FAIR_POOL_THREADS = 2
MAX_WAITING = 4
"""How many jobs one member may have, counting the one that runs."""
NO_MEMBER = 0
"""The key of the queue that is shared by requests whose actor is not a member."""


class _MemberQueue:
    """Lets one member's jobs run in turn. `length` counts those that run or wait."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.length = 0


class _FairPool:
    """Runs functions in a pool of threads, but only one function at a time for each member."""

    def __init__(self, name: str) -> None:
        self._locks = MemberLocks()
        self._threads = ThreadPoolExecutor(FAIR_POOL_THREADS, thread_name_prefix=name)

    async def __call__(self, member: int, work: Callable[..., T], *args: Any) -> T:
        async with self._locks.of(member):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *args)


class SlowJobs:
    """The threads and queues for pictures, large cards and long jobs."""

    def __init__(self) -> None:
        # A member's queue is dropped once no job waits in it.
        self._queues: WeakValueDictionary[int, _MemberQueue] = WeakValueDictionary()
        self._long_job_slots = asyncio.Semaphore(LONG_JOB_THREADS)
        self._file_lock = asyncio.Lock()
        self._long_job_threads = ThreadPoolExecutor(LONG_JOB_THREADS, thread_name_prefix="long-job")
        self.draw = _FairPool("painter")
        """Runs a function that draws a picture: `await draw(member, function, *arguments)`."""
        self.lay_out = _FairPool("layout")
        """Runs a function that lays out a large message. Other slow work cannot hold it up."""

    @asynccontextmanager
    async def one_at_a_time(self, request: Request) -> AsyncIterator[None]:
        """Wait for the member's earlier jobs, or refuse if too many are waiting."""
        member = request.actor.person.member or NO_MEMBER
        queue = self._queues.setdefault(member, _MemberQueue())
        if queue.length >= MAX_WAITING:
            raise Refusal(f"I am still working on {MAX_WAITING} of your requests. Wait for those.")
        queue.length += 1
        try:
            async with queue.lock:
                yield
        finally:
            queue.length -= 1

    @asynccontextmanager
    async def long_job(self, request: Request, *, holds_file: bool = False) -> AsyncIterator[None]:
        """Wait for a turn to do something slow, such as working out odds or reading a file.

        Only one job that `holds_file` in memory runs at a time.
        """
        file_lock = self._file_lock if holds_file else nullcontext()
        # The slot is taken last, so that a job that is only waiting keeps no other from running.
        async with self.one_at_a_time(request), file_lock, self._long_job_slots:
            yield

    async def compute(self, work: Callable[..., T], *args: Any) -> T:
        """Run a function in a thread. Call this inside a `long_job`."""
        return await asyncio.get_running_loop().run_in_executor(self._long_job_threads, work, *args)
