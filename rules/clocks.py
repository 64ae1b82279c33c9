"""Progress clocks, after the Blades in the Dark SRD."""

__all__ = ["tick"]


def tick(filled: int, by: int, segments: int) -> int:
    """A clock stops at empty and at full, and never wraps."""
    return max(0, min(segments, filled + by))
