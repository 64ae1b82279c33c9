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
    """Roll `pool` d6s to see how far a clock moves. Return the faces, and 1, 2, 3 or 5 ticks."""
    fortune_roll = roll(dice, pool)
    return fortune_roll.faces, fortune_roll.ticks
