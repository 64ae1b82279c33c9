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
    explode_once: bool = False
    double: Test | None = None
    """A success that passes this counts twice."""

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


@dataclass(frozen=True)
class Best:
    """The highest or lowest few of several rolls, added up."""

    among: tuple["Node", ...]
    highest: bool
    count: int


Node: TypeAlias = int | Throw | Operation | Wrapped | Best


@dataclass(frozen=True)
class Expression:
    tree: Node
    comment: str = ""
    goal: Test | None = None
    """What the total is compared with."""
    hints: tuple[str, ...] = ()
    """Where another bot would read the text otherwise: what to type for that meaning."""

    @property
    def has_dice(self) -> bool:
        return bool(throws(self.tree))


def throws(node: Node) -> list[Throw]:
    """The dice of an expression, in the order drawn."""
    match node:
        case Operation(left, _, right):
            return throws(left) + throws(right)
        case Wrapped(inner):
            return throws(inner)
        case Best(among):
            return [throw for each in among for throw in throws(each)]
        case Throw():
            return [node]
        case _:
            return []
