"""So many in so many seconds, for each of any number of keys."""

from cachetools import TTLCache
from discord.app_commands import Cooldown


class Allowance:
    """discord.py's own mapping of these goes through every key each time that one is used."""

    def __init__(self, most: int, seconds: float) -> None:
        self.most, self.seconds = most, seconds
        self._used: TTLCache[int, Cooldown] = TTLCache(maxsize=100_000, ttl=seconds)

    def must_wait(self, key: int) -> float:
        """Seconds until the next is taken; 0 if it is taken now, or `most` is 0."""
        if not self.most:
            return 0
        if (cooldown := self._used.get(key)) is None:
            cooldown = self._used[key] = Cooldown(self.most, self.seconds)
        return cooldown.update_rate_limit() or 0
