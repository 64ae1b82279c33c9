"""Changing something wherever it stands in a stored value, whatever kind of value that is."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.table.values import Value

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
