"""Limit how often something happens, for each of any number of keys."""

from cachetools import TTLCache
from discord.app_commands import Cooldown


class RateLimit:
    """Allows each key `most` uses in `seconds`.

    discord.py's own mapping of cooldowns is not used, since it scans every key at each use.
    """

    def __init__(self, most: int, seconds: float) -> None:
        self.most = most
        self.seconds = seconds
        self._cooldowns: TTLCache[int, Cooldown] = TTLCache(maxsize=100_000, ttl=seconds)

    def retry_after(self, key: int) -> float:
        """Count one use and return 0, or return the seconds to wait. A `most` of 0 is no limit."""
        if not self.most:
            return 0
        cooldown = self._cooldowns.get(key)
        if cooldown is None:
            cooldown = Cooldown(self.most, self.seconds)
            self._cooldowns[key] = cooldown
        seconds_to_wait = cooldown.update_rate_limit()  # It is None if the use is allowed.
        return seconds_to_wait or 0
