"""In a burst, answering as many as there is time for, and leaving the rest undone.

Discord allows 3 seconds from when it made an interaction, not from when we got to it.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from math import inf

from discord.utils import snowflake_time

AT_ONCE = 150
"""Enough to keep the process busy, and few enough that each is soon answered."""
MOST_HEARD = 1500
"""More than there could be time for. Keeping further ones would only slow these down."""
TOO_LATE = 2.3
QUIET = 0.25
REMEMBERED = 30


class Lateness:
    """How long an interaction has waited, without trusting our clock to agree with Discord's.

    The difference between the two is smallest for whichever interaction reached us quickest, so
    that one stands for no wait at all.
    """

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._quickest = self._quickest_before = inf
        self._remembered_from = self._busy_from = self._last_heard = -inf

    def made_at(self, interaction_id: int, *, is_idle: bool) -> float:
        """By our clock."""
        now = self._clock()
        if now - self._remembered_from > REMEMBERED:  # Clocks drift.
            self._quickest_before, self._quickest, self._remembered_from = self._quickest, inf, now
        if is_idle and now - self._last_heard > QUIET:
            self._busy_from = now
        self._last_heard = now
        theirs = snowflake_time(interaction_id).timestamp()
        self._quickest = min(self._quickest, now - theirs)
        # Nothing has waited for us for longer than we have been busy.
        return max(self._busy_from, theirs + min(self._quickest, self._quickest_before))


class Place:
    """One interaction's place among those being worked on."""

    def __init__(self, places: asyncio.Semaphore, made_at: float) -> None:
        self._places: asyncio.Semaphore | None = places
        self._made_at = made_at

    @property
    def waited(self) -> float:
        return time.perf_counter() - self._made_at

    def give_up(self) -> None:
        if self._places:
            self._places.release()
        self._places = None


class Admission:
    def __init__(self) -> None:
        self._lateness, self._places, self._heard = Lateness(), asyncio.Semaphore(AT_ONCE), 0

    @property
    def is_full(self) -> bool:
        return self._heard >= MOST_HEARD

    @asynccontextmanager
    async def place_for(self, interaction_id: int) -> AsyncIterator[Place | None]:
        """None if its turn comes too late for an answer."""
        made_at = self._lateness.made_at(interaction_id, is_idle=not self._heard)
        if self.is_full:
            yield None
            return
        self._heard += 1
        try:
            await self._places.acquire()
            place = Place(self._places, made_at)
            try:
                yield place if place.waited < TOO_LATE else None
            finally:
                place.give_up()
        finally:
            self._heard -= 1
