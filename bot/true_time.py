"""Use Discord's time if the host's clock is wrong, so that timers and purges do not come early.

Until Discord has answered, and after each jump of the clock until it answers again, the host's time
is used as it is.
"""

import asyncio
import logging
import time
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import aiohttp
from discord.http import Route

from bot.table.timers import CLOCK_SLACK

log = logging.getLogger(__name__)

WATCH_INTERVAL_SECONDS = 2
REQUEST_TIMEOUT_SECONDS = 10


class TrueTime:
    """The host's time, with a correction that holds until the host's clock jumps."""

    def __init__(self) -> None:
        self._correction = timedelta()
        self._setting_at_check: float | None = None
        """`_clock_setting` as it was when Discord last answered."""

    def now(self) -> datetime:
        if self._is_correction_valid:
            return datetime.now(UTC) + self._correction
        return datetime.now(UTC)

    @property
    def _is_correction_valid(self) -> bool:
        """Whether Discord has answered, and the host's clock has not jumped since."""
        if self._setting_at_check is None:
            return False
        jump_seconds = abs(_clock_setting() - self._setting_at_check)
        return jump_seconds < CLOCK_SLACK

    async def keep_checking(self) -> None:
        """Run forever, and check again whenever the clock has been set or the host has slept."""
        while True:
            await asyncio.sleep(WATCH_INTERVAL_SECONDS)
            if not self._is_correction_valid:
                await self.check()

    async def check(self) -> None:
        """Ask Discord for the time, and correct ours if it is over `CLOCK_SLACK` seconds off."""
        try:
            discord_time = await _time_at_discord()
        except (aiohttp.ClientError, OSError, ValueError):  # A malformed date is a ValueError.
            return  # `keep_checking` tries again.
        difference = discord_time - datetime.now(UTC)
        seconds_off = abs(difference.total_seconds())
        self._setting_at_check = _clock_setting()
        self._correction = timedelta()
        if seconds_off > CLOCK_SLACK:
            self._correction = difference
            log.warning(
                "This computer's clock is %.0f minutes off, so the bot goes by Discord's.",
                seconds_off / 60,
            )


def _clock_setting() -> float:
    """Return how far the host's clock is ahead of the monotonic clock, in seconds.

    Both run at the same speed, so this changes only when the clock is set or the host has slept.
    """
    return time.time() - time.monotonic()


async def _time_at_discord() -> datetime:
    """Read the time from the Date header of Discord's answer to a request that needs no token."""
    timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT_SECONDS)
    async with aiohttp.request("GET", f"{Route.BASE}/gateway", timeout=timeout) as response:
        date_header = response.headers.get("Date")
    if date_header is None:
        return datetime.now(UTC)  # With nothing to compare it with, trust the host's clock.
    return parsedate_to_datetime(date_header)
