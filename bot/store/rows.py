"""Turn trackers and journal entries into rows, and their stored JSON back into values."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pydantic import TypeAdapter

from bot.table.journal import Entry, Reversal
from bot.table.text import searchable
from bot.table.tracker import AnyTracker, Kinds, Tracker

Row: TypeAlias = dict[str, Any]

TRACKER: TypeAdapter[Tracker] = TypeAdapter(AnyTracker)
REVERSALS = TypeAdapter(list[Reversal])
# A member's id, as it stands in a mention, in a person's key, and in a field of its own.
MEMBER_PATTERNS = [
    re.compile(start + "([0-9]{1,19})") for start in ("<@!?", '"m', '"member":"', '"reader":"')
]


def tracker_row(tracker: Tracker) -> Row:
    """Return the tracker's columns, except for its table and generation."""
    body = tracker.model_dump_json()
    tracker.model_validate_json(body)  # Never store what would not load again.
    return {
        "id": tracker.id,
        "kind": tracker.kind,
        "is_open": tracker.is_open,
        "members": members_column(members_in(body)),
        "body": body,
    }


def entry_row(entry: Entry, reversals: Sequence[Reversal] = ()) -> Row:
    """Return every column that follows from the entry, so that none can disagree with it."""
    body, changes = entry.to_json(), REVERSALS.dump_json(list(reversals)).decode()
    return {
        "label": entry.label,
        "scene": entry.scene,
        "linked": entry.linked,
        "is_secret": entry.is_secret,
        "undoable": entry.is_undoable,
        "members": members_column(members_in(body, changes)),
        "search_text": searchable("".join(line.text for line in entry.lines)),
        "entry": body,
        "changes": changes,
    }


def parse_tracker(body: str, kinds: Kinds) -> Tracker:
    """Parse a tracker's stored JSON."""
    return TRACKER.validate_json(body, context=kinds)


def parse_reversals(changes: str, kinds: Kinds) -> list[Reversal]:
    """Parse the stored JSON of what undoing an entry would restore."""
    return REVERSALS.validate_json(changes, context=kinds)


def members_in(*stored: str) -> set[int]:
    """Return every member whom these JSON texts name, in whatever field."""
    found = {digits for text in stored for each in MEMBER_PATTERNS for digits in each.findall(text)}
    return {member for member in map(int, found) if member < 2**63}


def members_column(members: Iterable[int]) -> str:
    """Write ids between spaces, so that looking for one never finds a part of another."""
    return f" {' '.join(map(str, sorted(members)))} "


def members_of(*rows: Row) -> set[int]:
    """Return every member in these rows' `members` columns."""
    return {int(member) for row in rows for member in row["members"].split()}
