"""Do arithmetic on distributions: lists in which `chances[n]` is the chance of the value n."""

from collections.abc import Sequence

NEGLIGIBLE = 1e-18


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """Return the distribution of the sum of two independent values."""
    if len(first) > len(second):
        return convolve(second, first)  # It is quicker with the shorter one in the outer loop.

    total = [0.0] * (len(first) + len(second) - 1)
    for value, weight in enumerate(first):
        if weight > NEGLIGIBLE:
            # Add all of `second`, moved up by this value and scaled by its chance.
            end = value + len(second)
            overlap = zip(total[value:end], second, strict=True)
            total[value:end] = [so_far + weight * chance for so_far, chance in overlap]
    return trimmed(total)


def trimmed(chances: list[float]) -> list[float]:
    """Drop the highest values while their chances are negligible, to keep later sums short."""
    end = len(chances)
    while end > 1 and chances[end - 1] < NEGLIGIBLE:
        end -= 1
    return chances[:end]
