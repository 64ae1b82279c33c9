"""Turn trackers and journal entries into rows, and their stored JSON back into values."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pydantic import TypeAdapter

from bot.store.schema import LARGEST_ID
from bot.table.journal import Entry, Reversal
from bot.table.text import searchable
from bot.table.tracker import AnyTracker, Kinds, Tracker

Row: TypeAlias = dict[str, Any]

TRACKER_ADAPTER: TypeAdapter[Tracker] = TypeAdapter(AnyTracker)
REVERSALS_ADAPTER = TypeAdapter(list[Reversal])

# The ways in which a member's id stands in stored JSON.
MEMBER_ID = "([0-9]{1,19})"  # `LARGEST_ID` has 19 digits.
MEMBER_PATTERNS = [
    re.compile(f"<@!?{MEMBER_ID}"),  # a mention: <@123> or <@!123>
    re.compile(f'"m{MEMBER_ID}'),  # a person's key: "m123"
    re.compile(f'"member":"{MEMBER_ID}'),  # a field, as of a person: "member":"123"
    re.compile(f'"reader":"{MEMBER_ID}'),  # who may read a secret line: "reader":"123"
]


def tracker_row(tracker: Tracker) -> Row:
    """Return the tracker's columns. The caller adds those that say which table it belongs to."""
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
    """Return the entry's JSON and all the columns derived from it, so that they always agree.

    `reversals` are what undoing the entry would restore.
    """
    body = entry.to_json()
    changes = REVERSALS_ADAPTER.dump_json(list(reversals)).decode()
    text = "".join(line.text for line in entry.lines)  # `searchable` drops all spacing anyway.
    return {
        "label": entry.label,
        "scene": entry.scene,
        "linked": entry.linked_channel,
        "is_secret": entry.is_secret,
        "undoable": entry.is_undoable,
        "members": members_column(members_in(body, changes)),
        "search_text": searchable(text),
        "entry": body,
        "changes": changes,
    }


def parse_tracker(body: str, kinds: Kinds) -> Tracker:
    """Parse a tracker's JSON as the class that `kinds` gives for its `kind`."""
    return TRACKER_ADAPTER.validate_json(body, context=kinds)


def parse_reversals(changes: str, kinds: Kinds) -> list[Reversal]:
    """Parse an entry's `changes` column, which has what undoing it would restore."""
    return REVERSALS_ADAPTER.validate_json(changes, context=kinds)


def members_in(*json_texts: str) -> set[int]:
    """Return the id of every member whom these texts name, in any field."""
    matches: set[str] = set()
    for text in json_texts:
        for pattern in MEMBER_PATTERNS:
            matches.update(pattern.findall(text))
    numbers = [int(digits) for digits in matches]
    # Typed text can look like an id, and may be too large for the database's integers.
    return {number for number in numbers if number <= LARGEST_ID}


def members_column(members: Iterable[int]) -> str:
    """Write ids as " 12 123 ", so that a search for " 12 " never matches a part of another id."""
    ids = " ".join(str(member) for member in sorted(members))
    return f" {ids} "


def members_of_rows(*rows: Row) -> set[int]:
    """Return every member in these rows' `members` columns."""
    members = set()
    for row in rows:
        for digits in row["members"].split():
            members.add(int(digits))
    return members
