"""Define what every game shares: a source of dice, and an error for what the rules forbid."""

from typing import Protocol


class Dice(Protocol):
    """A source of dice: anything with `randint`, such as a `random.Random`."""

    def randint(self, low: int, high: int, /) -> int:
        """Roll one die. The rules call `randint(1, sides)`, in the order that dice are shown."""


class RuleError(ValueError):
    """The rules do not allow this. The message is plain text, written for a player."""


def throw(dice: Dice, count: int, sides: int) -> tuple[int, ...]:
    """Roll `count` dice, and return their faces in the order rolled."""
    return tuple(dice.randint(1, sides) for _ in range(count))
