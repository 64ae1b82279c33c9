"""What every game shares: a source of dice, and a way to say no."""

from typing import Protocol


class Dice(Protocol):
    """Any `random.Random` will do. Each die is one `randint(1, sides)`, in the order shown."""

    def randint(self, low: int, high: int, /) -> int: ...


class RuleError(ValueError):
    """The rules do not allow this. The message is plain text, written for a player."""


def throw(dice: Dice, count: int, sides: int) -> tuple[int, ...]:
    return tuple(dice.randint(1, sides) for _ in range(count))
