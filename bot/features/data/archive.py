"""Define the export format, which holds a table as one JSON file.

A table is one channel's game. A tracker is anything that it keeps, such as a sheet or a clock, and
is *open* while it is in play. A tracker's `scene` is the id of its scene's channel, if it has one.
"""

import json
from collections.abc import Hashable, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, TypeAdapter, model_validator

from bot.table.attendance import Attendance
from bot.table.journal import Entry
from bot.table.scenes import Scene
from bot.table.state import SceneLog
from bot.table.tracker import AnyTracker, Tracker
from bot.table.values import Count, Key, Person, Value, stored_as
from bot.upgrades.exports import VERSION

MAX_TRACKERS = 5000
MAX_ATTENDANCES = 5000
MAX_BYTES = 10 * 1024 * 1024
FAR_FUTURE_SECONDS = 2**40
UnixTime = Annotated[int, Field(ge=0, lt=FAR_FUTURE_SECONDS)]


class Archive(Value):
    """The contents of an export: a table's trackers and its history."""

    format: Literal["tallykeeper"] = "tallykeeper"
    version: int = VERSION
    trackers: Annotated[tuple[AnyTracker, ...], Field(max_length=MAX_TRACKERS, fail_fast=True)]
    attendances: Annotated[dict[int, Attendance], Field(max_length=MAX_ATTENDANCES)] = Field(
        default_factory=dict
    )
    """By channel, who has played or been named there."""
    next_ticks: Annotated[dict[Key, UnixTime], Field(max_length=MAX_TRACKERS)] = Field(
        default_factory=dict
    )
    """By id, when each tracker that runs on a timer is next due."""
    dropped_entries: Count = 0
    """How many of the oldest entries were left out, so that the file would fit."""
    history: Annotated[tuple[Entry, ...], Field(fail_fast=True)] = ()
    """The journal's entries, oldest first."""

    @model_validator(mode="after")
    def _check_trackers(self) -> Self:
        """Reject trackers that no table could have held together."""
        # An export leaves out the list of GMs, and what is no longer in play. The only trackers in
        # it that are not open are secret rolls that can still be revealed.
        if not all(tracker.is_exported for tracker in self.trackers):
            raise ValueError("it holds a list of GMs or a finished tracker")

        ids = [tracker.id for tracker in self.trackers]
        if has_duplicates(ids):
            raise ValueError("two trackers have one id")

        open_trackers = [tracker for tracker in self.trackers if tracker.is_open]
        # A slot is what must be unique in a scene: usually the kind, the holder and the name.
        slots = [(tracker.scene, tracker.slot) for tracker in open_trackers]
        if has_duplicates(slots):
            raise ValueError("two trackers have one name")

        scene_channels = [tracker.scene for tracker in self.trackers if isinstance(tracker, Scene)]
        if has_duplicates(scene_channels):
            raise ValueError("a channel has two scenes")

        for tracker in open_trackers:
            if not tracker.scene:
                continue
            is_scene_missing = tracker.scene not in scene_channels
            must_have_no_scene = tracker.is_in_every_scene
            if is_scene_missing or must_have_no_scene:
                raise ValueError("a tracker is in a scene that cannot hold it")
        return self


def has_duplicates(values: Sequence[Hashable]) -> bool:
    return len(set(values)) < len(values)


class Replacement(Value):
    """The counters and lists of an imported file, which replace the table's on Confirm.

    The file's trackers and entries are not here: they are stored beforehand, as rows of their own.
    """

    tracker_count: Annotated[int, stored_as("trackers")] = 0
    """How many trackers the file holds."""
    entry_count: Annotated[int, stored_as("entries")] = 0
    """How many entries the file holds."""
    public_entries: int = 0
    """The highest number of a public entry outside scenes."""
    secret_entries: int = 0
    """The highest number of a secret entry."""
    scenes: dict[int, SceneLog] = Field(default_factory=dict)
    """By channel, each scene's own numbering of its entries, such as 2.1 and 2.2."""
    roster: tuple[Person, ...] = ()
    """The members who made the file's entries."""
    attendances: dict[int, Attendance] = Field(default_factory=dict)
    next_ticks: dict[str, int] = Field(default_factory=dict)
    named_member_ids: Annotated[tuple[int, ...], stored_as("named")] = ()
    """The ids of all the members whom the file names."""


class Export(NamedTuple):
    """A table as a file, and how many of the oldest entries had to be left out of it."""

    data: bytes
    dropped_entry_count: int


ATTENDANCES_ADAPTER = TypeAdapter(dict[int, Attendance])


def write(
    trackers: Sequence[Tracker],
    attendances: dict[int, Attendance],
    entries: Sequence[bytes],
    dropped: int,
    next_ticks: dict[str, int] | None = None,
) -> bytes:
    """Write an export, with one item a line to keep it readable.

    `entries` are JSON already, oldest first. `dropped` is how many older ones are left out.
    """
    tracker_lines = [tracker.model_dump_json() for tracker in trackers if tracker.is_exported]
    trackers_json = ",\n".join(tracker_lines)
    attendances_json = ATTENDANCES_ADAPTER.dump_json(attendances).decode()
    next_ticks_json = json.dumps(next_ticks or {})
    before_history = (
        f'{{"format": "tallykeeper", "version": {VERSION},\n'
        f'"trackers": [\n{trackers_json}\n],\n'
        f'"attendances": {attendances_json},\n'
        f'"next_ticks": {next_ticks_json},\n'
        f'"dropped_entries": {dropped},\n'
        '"history": [\n'
    )
    history = b",\n".join(entries)
    after_history = b"\n]}\n"
    return b"".join([before_history.encode(), history, after_history])
