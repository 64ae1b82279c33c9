"""Tell an interaction's age from its id, although the host's clock may be wrong."""

import discord

from bot.interactions.admission import TOO_LATE_SECONDS


class Lag:
    """Remembers the usual lag of a new interaction, which is about how far our clock is off.

    An interaction's *lag* is our clock's time now, minus the creation time that its id encodes.
    """

    def __init__(self) -> None:
        self._usual_lag = 0.0

    def measure(self, interaction_id: int) -> float:
        """Return the interaction's lag in seconds. That is its age only if both clocks agree."""
        made_at = discord.utils.snowflake_time(interaction_id)
        return (discord.utils.utcnow() - made_at).total_seconds()

    def age_of(self, interaction_id: int) -> float:
        """Return the seconds since Discord made it, corrected for our clock."""
        return self.measure(interaction_id) - self._usual_lag

    def is_usual(self, lag: float) -> bool:
        """Whether the lag is so near the usual one that the interaction counts as new."""
        return abs(lag - self._usual_lag) < TOO_LATE_SECONDS

    def record(self, lag: float) -> None:
        """Record a lag that `is_usual`. Keep the smallest, which has the least network delay."""
        self._usual_lag = min(lag, self._usual_lag)

    def reset(self, lag: float) -> None:
        """Take this lag as the usual one. It must be that of an interaction known to be new."""
        self._usual_lag = lag
