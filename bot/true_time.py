"""Go by Discord's time if the host's is wrong, or clocks would tick and tables be purged early."""

import asyncio
import logging
import time
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import aiohttp
from discord.http import Route

from bot.table.timers import CLOCK_SLACK

log = logging.getLogger(__name__)

WATCH_SECONDS = 2
ASK_SECONDS = 10


class TrueTime:
    """The host's time, with a correction that holds until the host's clock jumps."""

    def __init__(self) -> None:
        self._correction = timedelta()
        self._setting: float | None = None
        """`_clock_setting` as it was when Discord last answered."""

    def now(self) -> datetime:
        if self._is_checked:
            return datetime.now(UTC) + self._correction
        return datetime.now(UTC)

    @property
    def _is_checked(self) -> bool:
        if self._setting is None:
            return False
        return abs(_clock_setting() - self._setting) < CLOCK_SLACK

    async def keep_checking(self) -> None:
        """Check again whenever the host's clock has been set, or has slept. Run it as a task."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if not self._is_checked:
                await self.check()

    async def check(self) -> None:
        """Compare the host's time with Discord's, if that can be had."""
        try:
            correction = await _time_at_discord() - datetime.now(UTC)
        except (aiohttp.ClientError, OSError):
            return
        self._setting = _clock_setting()
        self._correction = timedelta()
        if abs(correction.total_seconds()) > CLOCK_SLACK:
            self._correction = correction
            log.warning(
                "This computer's clock is %.0f minutes off, so the bot goes by Discord's.",
                abs(correction.total_seconds()) / 60,
            )


def _clock_setting() -> float:
    """Return a figure that stays the same for as long as the clock only runs."""
    return time.time() - time.monotonic()


async def _time_at_discord() -> datetime:
    timeout = aiohttp.ClientTimeout(total=ASK_SECONDS)
    async with aiohttp.request("GET", f"{Route.BASE}/gateway", timeout=timeout) as response:
        stamp = response.headers.get("Date")
    if stamp is None:
        return datetime.now(UTC)
    return parsedate_to_datetime(stamp)
