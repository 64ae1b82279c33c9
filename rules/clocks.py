"""Fill progress clocks, after the Blades in the Dark SRD. A tick fills one of their segments."""

from rules._highest import roll
from rules.dice import Dice

__all__ = ["fortune", "lap", "tick"]


def tick(filled: int, by: int, segments: int) -> int:
    """Return the filled segments after `by` ticks. A clock stops at empty and at full."""
    return max(0, min(segments, filled + by))


def lap(filled: int, by: int, segments: int) -> tuple[int, int]:
    """Tick a clock that restarts when full. Return the times it filled, and its filled segments."""
    total = max(0, filled + by)
    return divmod(total, segments)


def fortune(dice: Dice, pool: int) -> tuple[tuple[int, ...], int]:
    """Roll `pool` d6s to see how far a clock moves. Return the faces, and the ticks.

    The highest die gives 1 tick on 1 to 3, 2 on a 4 or 5, and 3 on a 6. Two sixes give 5.
    A pool of 0 rolls two dice and takes the lower, so it gives at most 3.
    """
    fortune_roll = roll(dice, pool)
    return fortune_roll.faces, fortune_roll.ticks
