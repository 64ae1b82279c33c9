"""Changing something wherever it stands in a stored value, whatever kind of value that is."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from bot.play.values import Person, Value

V = TypeVar("V", bound=Value)


def rewrite(value: V, change: Callable[[Any], Any]) -> V:
    """Applies `change` to every part, innermost first."""

    def visit(part: Any) -> Any:
        if isinstance(part, Value):
            part = part.but(**{field: visit(inner) for field, inner in part})
        elif isinstance(part, tuple):
            part = tuple(map(visit, part))
        return change(part)

    result: V = visit(value)
    return result


def people_in(part: object) -> Iterator[Person]:
    if isinstance(part, Person):
        yield part
    elif isinstance(part, Value):
        yield from people_in(tuple(inner for _, inner in part))
    elif isinstance(part, tuple):
        for inner in part:
            yield from people_in(inner)
