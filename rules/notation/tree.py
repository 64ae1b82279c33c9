"""A roll as it was read, before any die is drawn."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

MAX_DICE = 1000
TOO_MANY_DICE = f"That takes more than {MAX_DICE:,} dice, the limit with explosions and rerolls."


@dataclass(frozen=True)
class Test:
    """As in Roll20, > and < include the number itself."""

    sign: Literal["<", "=", ">"]
    number: int

    def passes(self, value: int) -> bool:
        return value == self.number or self.sign == ("<" if value < self.number else ">")


@dataclass(frozen=True)
class Select:
    keep: bool
    highest: bool
    count: int


@dataclass(frozen=True)
class Throw:
    count: int
    sides: int
    fudge: bool = False
    reroll: tuple[Test, ...] = ()
    reroll_once: tuple[Test, ...] = ()
    explode: Test | None = None
    compound: bool = False
    minimum: int | None = None
    maximum: int | None = None
    select: tuple[Select, ...] = ()
    success: Test | None = None
    failure: Test | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)


@dataclass(frozen=True)
class Operation:
    left: "Node"
    sign: str
    right: "Node"


@dataclass(frozen=True)
class Wrapped:
    """Brackets, a label or a minus sign around something else."""

    inner: "Node"
    brackets: bool = False
    label: str = ""
    negated: bool = False


Node: TypeAlias = int | Throw | Operation | Wrapped


@dataclass(frozen=True)
class Expression:
    tree: Node
    comment: str = ""


def throws(node: Node) -> list[Throw]:
    """The dice of an expression, in the order drawn."""
    match node:
        case Operation(left, _, right):
            return throws(left) + throws(right)
        case Wrapped(inner):
            return throws(inner)
        case Throw():
            return [node]
        case _:
            return []
