"""In a burst, answering as many as there is time for, and leaving the rest undone.

Discord allows 3 seconds from when it made an interaction, not from when we got to it.
"""

import asyncio
import time
from collections.abc import Callable
from math import inf
from typing import Self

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
        self._remembered_from = self._busy_from = self._last_heard = self._last_made = -inf

    def made_at(self, interaction_id: int, *, is_idle: bool) -> float:
        """By our clock."""
        now = self._clock()
        if now - self._remembered_from > REMEMBERED:  # Clocks drift.
            self._quickest_before, self._quickest, self._remembered_from = self._quickest, inf, now
        # Being idle is not enough: we also are between two of a backlog that is being turned away.
        if is_idle and (now - self._last_heard > QUIET or now - self._last_made <= QUIET):
            self._busy_from = now
        self._last_heard = now
        theirs = (interaction_id >> 22) / 1000  # An id starts with Discord's time in milliseconds.
        self._quickest = min(self._quickest, now - theirs)
        # Nothing has waited for us for longer than we have been busy.
        self._last_made = max(self._busy_from, theirs + min(self._quickest, self._quickest_before))
        return self._last_made


class Place:
    """One interaction's place among those being worked on. Enter it to wait for its turn."""

    def __init__(self, admission: "Admission", made_at: float) -> None:
        self._admission, self._made_at, self._is_held = admission, made_at, False

    async def __aenter__(self) -> Self | None:
        """None if its turn would come too late for an answer."""
        has_room = not self._admission.is_full
        self._admission.heard.add(self)
        try:
            self._is_held = has_room and await self._admission.places.acquire()
        except asyncio.CancelledError:
            self._admission.heard.discard(self)
            raise
        return self if has_room and self.waited < TOO_LATE else None

    async def __aexit__(self, *_: object) -> None:
        self.give_up()
        self._admission.heard.discard(self)

    @property
    def waited(self) -> float:
        return time.perf_counter() - self._made_at

    def give_up(self) -> None:
        if self._is_held:
            self._admission.places.release()
        self._is_held = False


class Admission:
    def __init__(self) -> None:
        self.places = asyncio.Semaphore(AT_ONCE)
        self.heard: set[Place] = set()
        self._lateness = Lateness()

    @property
    def is_full(self) -> bool:
        return len(self.heard) >= MOST_HEARD

    def place_for(self, interaction_id: int) -> Place:
        return Place(self, self._lateness.made_at(interaction_id, is_idle=not self.heard))
