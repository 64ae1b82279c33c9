"""Limit how often something happens, for each of any number of keys."""

from cachetools import TTLCache
from discord.app_commands import Cooldown

MAX_KEYS = 100_000


class RateLimit:
    """Allows each key, such as a member's id, `most` uses in `seconds`. A `most` of 0 is no limit.

    discord.py's own mapping of cooldowns is not used, since it scans every key at each use.
    """

    def __init__(self, most: int, seconds: float) -> None:
        self.most = most
        self.seconds = seconds
        self._cooldowns: TTLCache[int, Cooldown] = TTLCache(maxsize=MAX_KEYS, ttl=seconds)

    def retry_after(self, key: int) -> float:
        """Count a use and return 0 if the key is within its limit, or else the seconds to wait."""
        if not self.most:
            return 0
        cooldown = self._cooldowns.get(key)
        if cooldown is None:
            cooldown = Cooldown(self.most, self.seconds)
            self._cooldowns[key] = cooldown
        seconds_to_wait = cooldown.update_rate_limit()  # It is None if the use is allowed.
        return seconds_to_wait or 0
