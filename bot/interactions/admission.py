"""In a burst, answer as many interactions as there is time for, and leave the others undone.

Discord allows 3 seconds from when it made an interaction, not from when we got to it.
"""

import asyncio
import time
from collections.abc import Callable
from math import inf
from typing import Self

MAX_RUNNING = 150
"""How many are worked on at once: enough to keep busy, and few enough to answer each soon."""
MAX_TICKETS = 1500
"""How many may be running or waiting. Any more could not be answered in time."""
TOO_LATE_SECONDS = 2.0
"""An interaction that has waited this long is left undone. In a burst, its work and its answer can
take most of the second that is left."""
QUIET_SECONDS = 0.25
"""A gap this long between interactions ends a backlog. One that was made longer ago than this
counts as old."""
WINDOW_SECONDS = 30
"""Our clock and Discord's drift apart, so only the last two spans of this length are compared."""
ID_TIME_SHIFT = 22
"""Shifting a Discord id right by this many bits gives when it was made, in milliseconds."""


class Lateness:
    """Works out when an interaction was made, although Discord's clock and ours may disagree.

    The *offset* is our time when we hear of an interaction, less the time in its id. It is the
    difference between the clocks plus the interaction's delay. The smallest of the recent offsets
    is taken to have no delay, so adding it to a time of Discord's gives our time.
    """

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._least_offset = inf
        self._least_offset_of_last_window = inf
        self._window_start = -inf
        self._busy_since = -inf
        self._last_heard_at = -inf
        self._last_made_at = -inf

    def made_at(self, interaction_id: int, *, is_idle: bool) -> float:
        """Return when Discord made the interaction, by our clock.

        `is_idle` says that no other interaction is running or waiting.
        """
        now = self._clock()
        if is_idle and not self._is_in_backlog(now):
            self._busy_since = now
        self._last_heard_at = now

        discord_milliseconds = interaction_id >> ID_TIME_SHIFT
        discord_time = discord_milliseconds / 1000
        least_offset = self._note_offset(now, new_offset=now - discord_time)
        # An interaction cannot have been kept waiting since before the bot became busy.
        self._last_made_at = max(self._busy_since, discord_time + least_offset)
        return self._last_made_at

    def _is_in_backlog(self, now: float) -> bool:
        """Whether interactions keep arriving that are already old.

        They are turned away at once, so the bot looks idle between them although it is behind.
        """
        heard_one_just_now = now - self._last_heard_at <= QUIET_SECONDS
        that_one_was_old = now - self._last_made_at > QUIET_SECONDS
        return heard_one_just_now and that_one_was_old

    def _note_offset(self, now: float, new_offset: float) -> float:
        """Record an offset, and return the smallest offset of this window and the one before."""
        if now - self._window_start > WINDOW_SECONDS:
            self._least_offset_of_last_window = self._least_offset
            self._least_offset = inf
            self._window_start = now
        self._least_offset = min(self._least_offset, new_offset)
        return min(self._least_offset, self._least_offset_of_last_window)


class Ticket:
    """One interaction's place in the queue. `async with ticket` waits until it is admitted."""

    def __init__(self, admission: "Admission", made_at: float) -> None:
        self._admission = admission
        self._made_at = made_at
        self._is_running = False

    async def __aenter__(self) -> Self | None:
        """Wait, and return the ticket, or None if it is too late for an answer."""
        was_full = self._admission.is_full
        self._admission.tickets.add(self)  # Even one that is turned away counts until it exits.
        if was_full:
            return None
        try:
            await self._admission.running.acquire()
        except asyncio.CancelledError:
            self._admission.tickets.discard(self)
            raise
        self._is_running = True
        if self.waited >= TOO_LATE_SECONDS:
            return None
        return self

    async def __aexit__(self, *_: object) -> None:
        self.release()
        self._admission.tickets.discard(self)

    @property
    def waited(self) -> float:
        """The seconds since Discord made the interaction."""
        return time.perf_counter() - self._made_at

    def release(self) -> None:
        """Let another interaction in, even if this one is not finished."""
        if self._is_running:
            self._admission.running.release()
        self._is_running = False


class Admission:
    """Admits a fixed number of interactions at once, and queues a bounded number more."""

    def __init__(self) -> None:
        self.running = asyncio.Semaphore(MAX_RUNNING)
        self.tickets: set[Ticket] = set()
        self._lateness = Lateness()

    @property
    def is_full(self) -> bool:
        return len(self.tickets) >= MAX_TICKETS

    def ticket_for(self, interaction_id: int) -> Ticket:
        made_at = self._lateness.made_at(interaction_id, is_idle=not self.tickets)
        return Ticket(self, made_at)
