"""A table as one JSON file."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from bot.table.journal import Entry
from bot.table.kinds import AnyTracker, Kinds
from bot.table.refusal import Refusal
from bot.table.rewrite import rewrite
from bot.table.text import count, escape, shorten
from bot.table.tracker import Tracker
from bot.table.values import Count, Value, new_id

VERSION = 2
MAX_BYTES = 10 * 1024 * 1024


class Archive(Value):
    format: Literal["tallykeeper"] = "tallykeeper"
    version: int = VERSION
    trackers: Annotated[tuple[AnyTracker, ...], Field(max_length=2000)]
    dropped_entries: Count = 0
    history: tuple[Entry, ...] = ()
    """Oldest first."""

    @model_validator(mode="after")
    def _could_be_a_table(self) -> Self:
        if any(not tracker.is_exported for tracker in self.trackers):
            raise ValueError("it holds GM seats or a finished tracker")
        if any(len(entry.label) > 8 for entry in self.history):
            raise ValueError("an entry's number is too high")
        unique: dict[str, list[object]] = {
            "two trackers have one id": [tracker.id for tracker in self.trackers],
            "two trackers have one name": [t.slot for t in self.trackers if t.is_open],
            "two entries have one number": [entry.label for entry in self.history],
        }
        for what, keys in unique.items():
            if len(set(keys)) < len(keys):
                raise ValueError(what)
        return self

    def with_new_ids(self) -> Self:
        """So that no button from the old table works on the new one."""
        ids = {tracker.id: new_id() for tracker in self.trackers}

        def renamed(part: Any) -> Any:
            return ids.get(part, part) if type(part) is str else part

        trackers = (rewrite(t, renamed).but(id=ids[t.id]) for t in self.trackers)
        history = (
            entry.but(undo="nobody", brings_up=ids.get(entry.brings_up or ""))
            for entry in self.history
        )
        return self.but(trackers=tuple(trackers), history=tuple(history))


def write(trackers: Sequence[Tracker], entries: Sequence[str], dropped: int) -> bytes:
    """`entries` are JSON already, oldest first. One item a line keeps the file readable."""
    kept = ",\n".join(t.model_dump_json() for t in trackers if t.is_exported)
    history = ",\n".join(entries)
    return (
        f'{{"format": "tallykeeper", "version": {VERSION},\n"trackers": [\n{kept}\n],\n'
        f'"dropped_entries": {dropped},\n"history": [\n{history}\n]}}\n'
    ).encode()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("That file is too large: the limit is 10 MiB. Nothing was imported.")


def read(data: bytes, kinds: Kinds) -> Archive:
    check_size(len(data))
    try:
        archive = Archive.model_validate(_json(data), context=kinds)
        _check_quotas(archive)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the top"
        cause = escape(shorten(f"{where}: {first['msg'].removeprefix('Value error, ')}", 300))
        raise _unreadable(f"holds an impossible value at {cause}") from None
    return archive


def _unreadable(cause: str) -> Refusal:
    return Refusal(f"That file {cause}. Nothing was imported; `/table export` makes a good one.")


def _json(data: bytes) -> object:
    try:
        found = json.loads(data)
    except UnicodeDecodeError:
        raise _unreadable("is cut short, or is not text in UTF-8 or UTF-16") from None
    except json.JSONDecodeError as error:
        text = error.doc.rstrip()
        if error.pos >= len(text) or (text.lstrip()[0] == "{" and text[-1] != "}"):
            raise _unreadable("is cut short") from None
        raise _unreadable(f"is not JSON at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise _unreadable("is nested too deep") from None
    except ValueError:
        raise _unreadable("holds a number that is too long") from None
    if not isinstance(found, dict) or found.get("format") != "tallykeeper":
        raise _unreadable("is not a Tallykeeper export")
    version = found.get("version")
    if not isinstance(version, int | float) or version < 1:
        raise _unreadable("has no version number")
    if version > VERSION:
        raise _unreadable("comes from a newer version of Tallykeeper, so this bot needs an upgrade")
    return found


def _check_quotas(archive: Archive) -> None:
    for quota, held in Counter(t.quota for t in archive.trackers if t.is_open).items():
        # A real table can pass a quota: players are not refused for clocks that they cannot see.
        if quota and held > 3 * quota.most:
            raise _unreadable(f"holds {held} {quota.what}, and the limit is {quota.most}")


def contents(archive: Archive) -> str:
    entries = count(len(archive.history), "history entry", "history entries")
    return f"{count(len(archive.trackers), 'tracker')} and {entries}"
