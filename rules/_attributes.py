"""Rate the Attributes of Blades in the Dark, which Keepers in the Dark has too."""

from collections.abc import Iterable


def attribute_rating(dots: Iterable[int]) -> int:
    """Count an Attribute's Actions that have at least one dot. Dots of 2, 0, 1, 0 rate it 2."""
    return sum(1 for action_dots in dots if action_dots > 0)
