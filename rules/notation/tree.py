"""Define a roll as it was parsed, before any die is rolled."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

MAX_DICE = 1000
TOO_MANY_DICE = f"That takes more than {MAX_DICE:,} dice, the limit with explosions and rerolls."

Comparison: TypeAlias = Literal["<", "=", ">"]


@dataclass(frozen=True)
class Test:
    """A comparison with a number. As in Roll20, > and < include the number itself."""

    sign: Comparison
    number: int

    def passes(self, value: int) -> bool:
        if self.sign == "<":
            return value <= self.number
        if self.sign == ">":
            return value >= self.number
        return value == self.number


@dataclass(frozen=True)
class Selection:
    """A modifier that keeps or drops the highest or lowest `count` dice, such as `k3`."""

    keep: bool
    highest: bool
    count: int


@dataclass(frozen=True)
class Throw:
    """Some dice of one kind with their modifiers, such as `4d6k3`."""

    count: int
    sides: int
    fudge: bool = False
    """Whether they are Fudge dice, which show −1, 0 or 1."""
    reroll: tuple[Test, ...] = ()
    """A die is rolled again for as long as it passes any of these."""
    reroll_once: tuple[Test, ...] = ()
    explode: Test | None = None
    """A die that passes this adds another die."""
    compound: bool = False
    """Whether a die and those that its explosions add count as one die."""
    minimum: int | None = None
    """A die that shows less counts as this. One that shows more than `maximum` counts as that."""
    maximum: int | None = None
    selections: tuple[Selection, ...] = ()
    success: Test | None = None
    """If set, the throw counts the dice that pass this, and does not add up their values."""
    failure: Test | None = None
    """A die that passes this takes a success away."""
    explode_once: bool = False
    """If true, a die that an explosion added cannot itself explode."""
    double: Test | None = None
    """A success that passes this counts twice."""

    @property
    def faces(self) -> range:
        """The values that one die can show."""
        if self.fudge:
            return range(-1, 2)
        return range(1, self.sides + 1)


@dataclass(frozen=True)
class Operation:
    """An addition, a subtraction, a multiplication or a division."""

    left: "Node"
    sign: str
    """The operator, such as `+` or `/`."""
    right: "Node"


@dataclass(frozen=True)
class Wrapped:
    """Another node with brackets, a label or a sign around it."""

    inner: "Node"
    brackets: bool = False
    label: str = ""
    negated: bool = False


@dataclass(frozen=True)
class Best:
    """The sum of the highest or lowest few of several rolls, as in `{d4, d6, d8}k2`."""

    rolls: tuple["Node", ...]
    highest: bool
    count: int


Node: TypeAlias = int | Throw | Operation | Wrapped | Best


@dataclass(frozen=True)
class Expression:
    """One parsed roll, with its comment."""

    tree: Node
    comment: str = ""
    goal: Test | None = None
    """What the total is compared with."""
    hints: tuple[str, ...] = ()
    """Warnings for the player, about notation that means something else to other dice bots."""

    @property
    def has_dice(self) -> bool:
        """Whether it rolls anything, and is not only arithmetic."""
        return bool(throws(self.tree))


def throws(node: Node) -> list[Throw]:
    """List the throws under a node, in the order in which they are rolled."""
    match node:
        case Operation(left, _, right):
            return throws(left) + throws(right)
        case Wrapped(inner):
            return throws(inner)
        case Best(rolls):
            all_throws = []
            for roll in rolls:
                all_throws += throws(roll)
            return all_throws
        case Throw():
            return [node]
        case _:  # A number.
            return []
