"""Changing something wherever it stands in a stored value, whatever kind of value that is."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.table.values import Value

V = TypeVar("V", bound=Value)


def rewrite(value: V, change: Callable[[Any], Any]) -> V:
    """Applies `change` to every part, innermost first."""
    result: V = _visit(value, change)
    return result


def _visit(part: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(part, Value):
        part = part.but(**{field: _visit(inner, change) for field, inner in part})
    elif isinstance(part, tuple):
        part = tuple(_visit(inner, change) for inner in part)
    return change(part)
