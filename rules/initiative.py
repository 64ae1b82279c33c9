"""Turn order, for any game."""

from collections.abc import Sequence

__all__ = ["turn_order"]


def turn_order(rolled: Sequence[tuple[int, int]]) -> list[int]:
    """Given each total with what was added to its dice, in the order of joining: who goes when.

    The highest acts first. A tie goes to the higher addition, and then to whoever joined first.
    """
    return sorted(range(len(rolled)), key=lambda index: (-rolled[index][0], -rolled[index][1]))
