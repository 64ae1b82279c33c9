"""Tell whether a button still means what its card showed."""

import json
from typing import Any

from bot.table.values import Value, short_hash

# A revision would betray a hidden change.
BOOKKEEPING = {"id", "revision", "changed_in"}


def fingerprint(*facts: object) -> str:
    """Hash what a button would commit, for its id.

    Give figures, ids and stored values, as the card's readers may see them. Never give a sentence
    of ours, since rewording it would put every sent button out of date.
    """
    return short_hash(json.dumps(facts, default=_fields))


def _fields(value: Value) -> dict[str, Any]:
    """Leave out defaults, so that adding a field changes no fingerprint."""
    return value.model_dump(mode="json", exclude=BOOKKEEPING, exclude_defaults=True)
