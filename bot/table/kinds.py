"""Reading a stored tracker back as the kind that it is."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeAlias

from pydantic import BeforeValidator, SerializeAsAny, ValidationInfo

from bot.table.tracker import Tracker

Kinds: TypeAlias = Mapping[str, type[Tracker]]
"""By `kind`. Whatever holds an `AnyTracker` is parsed with this as its context."""


def _by_kind(value: Any, info: ValidationInfo) -> Any:
    if not isinstance(value, dict):
        return value
    kinds: Kinds = info.context or {}
    if (kind := kinds.get(str(value.get("kind")))) is None:
        raise ValueError("not a kind of tracker that this version knows")
    return kind.model_validate(value)


AnyTracker = Annotated[SerializeAsAny[Tracker], BeforeValidator(_by_kind)]


def kind_of(tracker: type[Tracker]) -> str:
    """Empty for a base class, which is never stored."""
    declared = tracker.model_fields["kind"]
    return "" if declared.is_required() else str(declared.default)
