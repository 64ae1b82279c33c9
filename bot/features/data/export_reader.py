"""Read an export, as any editor may have saved it, or say why it cannot be read.

An entry's label is its number as members see it: `12`, or `S4` if secret, or `3.12` in scene 3.
A scene is known by its channel's id. Its `SceneLog` holds its `number`, and that of its last entry.
A linked channel, which plays at another channel's table, has a `SceneLog` too.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import ValidationError

from bot.features.data.archive import MAX_BYTES, Archive, Replacement, has_duplicates
from bot.store.rows import Row, entry_row, members_of_rows, tracker_row
from bot.table.journal import SECRET_PREFIX, Entry
from bot.table.refusal import Refusal
from bot.table.scenes import MAX_IN_ALL_SCENES, MAX_SCENES, Scene
from bot.table.state import MAX_ROSTER, SceneLog
from bot.table.text import escape, shorten
from bot.table.tracker import Kinds, Tracker
from bot.table.values import Person, V, new_id, rewrite, short_hash
from bot.upgrades import Json, exports
from bot.upgrades.exports import VERSION

MAX_MEMBERS = 5000
MAX_SCENES_IN_HISTORY = 5000
MAX_JSON_PARTS = 1_000_000
MAX_ENTRY_NUMBER_LENGTH = 8  # characters
MAX_ERROR_LENGTH = 300  # characters
QUOTA_TOLERANCE = 3
"""A quota limits the open trackers of one kind in a scene. A file may hold this many times the
quota, since hidden clocks can take a real table past it."""
BEFORE_ANY_ENTRY = -(2**31)
"""The revision of an imported tracker. It is lower than any entry's, even an imported one's."""
NO_SCENE_NUMBER = 0
"""Stands in a `SceneLog` until the scene's number is known. Real numbers start at 1."""


class CheckedEntry(NamedTuple):
    """A valid entry, kept only as the row to be stored, since a file can hold 50,000."""

    row: Row


class Contents(NamedTuple):
    """A valid export, ready to be stored."""

    replacement: Replacement
    tracker_rows: Sequence[Row]
    entry_rows: Sequence[Row]


class _LastMove(NamedTuple):
    at: datetime
    actor: Person


class _Reader:
    """Turns each entry into a row as soon as it is parsed, to keep a long history small in memory.

    It also notes the members and scenes that it meets, and gives the trackers new ids.
    """

    def __init__(self) -> None:
        self._last_moves: dict[str, _LastMove] = {}
        self.members: set[int] = set()
        self._scene_logs: dict[int, SceneLog] = {}
        self._salt = new_id()
        """Random text that makes the new ids differ from those of any other import."""

    def _new_id_for(self, old_id: str) -> str:
        """Return a tracker's new id, so that no button from the old table works on the new one."""
        return short_hash(f"{self._salt}{old_id}")

    def convert_if_entry(self, json_object: dict[str, Any]) -> object:
        """Turn a valid entry into a `CheckedEntry` that nobody may undo. Leave any other object.

        `json.loads` calls this with each object as soon as it has parsed it.
        """
        if "label" not in json_object or "lines" not in json_object:
            return json_object
        try:
            entry = Entry.model_validate(json_object)
        except ValidationError:
            # It is a sheet with traits called "label" and "lines", or a bad entry, which is
            # refused later.
            return json_object
        secret_roll_id = entry.shown_tracker_id  # What the entry's Show button displays.
        if secret_roll_id:
            secret_roll_id = self._new_id_for(secret_roll_id)
        entry = entry.but(undo_right="nobody", shown_tracker_id=secret_roll_id)
        return self.add_entry(entry)

    def add_entry(self, entry: Entry) -> CheckedEntry:
        """Turn an entry into its row, and note its members and its scene."""
        row = entry_row(entry)
        self.members |= members_of_rows(row)
        if entry.actor.member:
            self._note_actor(entry)
        if entry.history_channel:  # It was made in a scene or a linked channel.
            self._update_scene_log(entry.history_channel, entry.label)
        _check_member_count(self.members)
        return CheckedEntry(row)

    def _note_actor(self, entry: Entry) -> None:
        """Keep the entry as its actor's last move, unless a later move is known.

        Entries may come out of order, because an upgrade adds old ones again.
        """
        last_move = self._last_moves.get(entry.actor.key)
        if last_move is None or entry.at >= last_move.at:
            self._last_moves[entry.actor.key] = _LastMove(entry.at, entry.actor)

    def roster(self) -> tuple[Person, ...]:
        """Return the members who played most recently, the latest first."""
        latest_first = sorted(self._last_moves.values(), key=lambda move: move.at, reverse=True)
        return tuple(move.actor for move in latest_first[:MAX_ROSTER])

    def _update_scene_log(self, scene: int, label: str) -> None:
        """Note a scene's number and its highest entry, from the label of one of its entries."""
        log = self._scene_logs.get(scene)
        if log is None:
            log = SceneLog(number=NO_SCENE_NUMBER)
        scene_number, _, entry_number = label.rpartition(".")
        if scene_number:  # It is the 3 of `3.12`. A secret entry's label, such as `S4`, has none.
            highest_entry = max(log.last_entry_number, int(entry_number))
            log = SceneLog(number=int(scene_number), last_entry_number=highest_entry)
        self._scene_logs[scene] = log
        if len(self._scene_logs) > MAX_SCENES_IN_HISTORY:
            raise _unreadable(f"has entries of more than {MAX_SCENES_IN_HISTORY:,} scenes")

    def numbered_scenes(self, trackers: Sequence[Tracker]) -> dict[int, SceneLog]:
        """Return each scene's log, with its number.

        A scene whose public entries are not in the file gets a number after the others.
        """
        logs = {}
        for tracker in trackers:
            if tracker.scene:
                logs[tracker.scene] = SceneLog(number=NO_SCENE_NUMBER)
        logs.update(self._scene_logs)

        highest_number = max((log.number for log in logs.values()), default=0)
        for scene, log in logs.items():
            if log.number == NO_SCENE_NUMBER:
                highest_number += 1
                logs[scene] = log.but(number=highest_number)
        return logs

    def next_ticks(self, archive: Archive) -> dict[str, int]:
        """Return the file's due dates under the new ids, for the trackers that run on a timer."""
        next_ticks = {}
        for tracker in archive.trackers:
            if tracker.period_seconds and tracker.id in archive.next_ticks:
                next_ticks[self._new_id_for(tracker.id)] = archive.next_ticks[tracker.id]
        return next_ticks

    def with_new_ids(self, trackers: Sequence[Tracker]) -> list[Tracker]:
        """Give each tracker its new id, also wherever another tracker refers to it."""
        new_ids = {tracker.id: self._new_id_for(tracker.id) for tracker in trackers}

        def replace_if_id(value: Any) -> Any:
            if type(value) is str and value in new_ids:
                return new_ids[value]
            return value

        new_trackers = []
        for tracker in trackers:
            new_tracker = rewrite(tracker, replace_if_id)  # This replaces its own id too.
            new_trackers.append(new_tracker.but(revision=BEFORE_ANY_ENTRY))
        return new_trackers


@dataclass
class _HistoryToUpgrade:
    """Lets an upgrade of the file's format read the entries as JSON, and replace any of them."""

    entries: list[CheckedEntry]
    reader: _Reader
    kinds: Kinds

    def __iter__(self) -> Iterator[Json]:
        for entry in self.entries:
            yield json.loads(entry.row["entry"])

    def replace(self, index: int, entry: Json) -> None:
        valid_entry = _validate(Entry, entry, self.kinds, path=["history", index])
        self.entries[index] = self.reader.add_entry(valid_entry)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("That file is too large: the limit is 10 MiB. Nothing was imported.")


def read(data: bytes, kinds: Kinds) -> Contents:
    """Check an export and upgrade it to the present format, or refuse it."""
    check_size(len(data))
    try:
        return _parse(data, kinds)
    except Refusal as refusal:
        message = str(refusal)
    # Raise a new refusal outside `except`, since the old traceback holds on to all the parsed data.
    raise Refusal(message)


def _parse(data: bytes, kinds: Kinds) -> Contents:
    reader = _Reader()
    document = _require_known_format(_load_json(data, object_hook=reader.convert_if_entry))
    history = _checked_history(document, kinds)
    try:
        document = exports.upgrade_export(document, _HistoryToUpgrade(history, reader, kinds))
    except exports.Damaged:
        raise _unreadable("has a tracker with a part missing, or of the wrong type") from None

    # The entries are validated already, and as rows they would not fit an `Archive`. A "history"
    # that is not a list gave no entries, and stays in for `Archive` to refuse.
    if history:
        document = document | {"history": []}
    archive = _validate(Archive, document, kinds)
    _check_quotas(archive)
    return _contents_of(archive, history, reader)


def _contents_of(archive: Archive, history: Sequence[CheckedEntry], reader: _Reader) -> Contents:
    """Build the rows and the bookkeeping to store. Refuse bad labels, or too many members."""
    entry_rows = [entry.row for entry in history]
    labels = [row["label"] for row in entry_rows]
    _check_labels(labels)
    last_public_number, last_secret_number = _last_entry_numbers(labels)

    tracker_rows = [tracker_row(tracker) for tracker in reader.with_new_ids(archive.trackers)]
    attending_members: set[int] = set()
    for attendance in archive.attendances.values():
        attending_members.update(attendance.members)
    _check_member_count(attending_members)
    all_members = reader.members | members_of_rows(*tracker_rows) | attending_members

    replacement = Replacement(
        tracker_count=len(tracker_rows),
        entry_count=len(entry_rows),
        public_entries=last_public_number,
        secret_entries=last_secret_number,
        scenes=reader.numbered_scenes(archive.trackers),
        roster=reader.roster(),
        attendances=archive.attendances,
        next_ticks=reader.next_ticks(archive),
        named_member_ids=tuple(all_members),
    )
    return Contents(replacement, tracker_rows, entry_rows)


def _unreadable(cause: str) -> Refusal:
    return Refusal(f"That file {cause}. Nothing was imported; `/table export` makes a good one.")


def _load_json(data: bytes, object_hook: Callable[[dict[str, Any]], object]) -> object:
    # A file of many tiny lists, objects and strings would take thirty times its size in memory.
    if _estimate_json_parts(data) > MAX_JSON_PARTS:
        raise _unreadable("has far more parts than any table")
    try:
        return json.loads(data, object_hook=object_hook)
    except UnicodeDecodeError:
        raise _unreadable("is cut short, or is not text in UTF-8 or UTF-16") from None
    except json.JSONDecodeError as error:
        if _is_cut_short(error):
            raise _unreadable("is cut short") from None
        raise _unreadable(f"is not JSON at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise _unreadable("is nested too deep") from None
    except ValueError:  # Python refuses to read an integer of thousands of digits.
        raise _unreadable("holds a number that is too long") from None


def _estimate_json_parts(data: bytes) -> int:
    """Estimate how many lists, objects and string values the JSON has, without parsing it."""
    lists = data.count(b"[") - data.count(b"\\[")  # An escaped bracket is Markdown in a text.
    objects = data.count(b"{")
    quotation_marks = data.count(b'"') - data.count(b'\\"')
    strings = quotation_marks // 2
    keys = data.count(b'":')
    string_values = strings - keys
    return lists + objects + string_values


def _is_cut_short(error: json.JSONDecodeError) -> bool:
    """Whether parsing failed at the very end, or the outermost brace is never closed."""
    text = error.doc.rstrip()
    if error.pos >= len(text):
        return True
    return text.lstrip().startswith("{") and not text.endswith("}")


def _require_known_format(document: object) -> dict[str, Any]:
    """Return the document if it is an export of a version that this bot can read."""
    if not isinstance(document, dict) or document.get("format") != "tallykeeper":
        raise _unreadable("is not a Tallykeeper export")
    version = document.get("version")
    # An editor may have saved the version 5 as 5.0.
    if not isinstance(version, int | float) or version < 1:
        raise _unreadable("has no version number")
    if version > VERSION:
        raise _unreadable("comes from a newer version of Tallykeeper, so this bot needs an upgrade")
    return document


def _checked_history(document: dict[str, Any], kinds: Kinds) -> list[CheckedEntry]:
    """Return the document's entries, or refuse the first that is not valid."""
    history = document.get("history")
    if not isinstance(history, list):
        return []  # It is missing, or `Archive` will refuse it.
    for index, entry in enumerate(history):
        if not isinstance(entry, CheckedEntry):
            # The reader could not convert it. Validating it again refuses it, with the reason.
            _validate(Entry, entry, kinds, path=["history", index])
    return history


def _validate(model: type[V], value: object, kinds: Kinds, path: Sequence[str | int] = ()) -> V:
    """Return the value as a `model`, or refuse its first fault. `path` is its place in the file."""
    try:
        return model.model_validate(value, context=kinds)
    except ValidationError as error:
        first_fault = error.errors(include_input=False)[0]
        full_path = [*path, *first_fault["loc"]]
        place = ".".join(map(str, full_path)) or "the top"  # Such as "history.3.label".
        message = first_fault["msg"].removeprefix("Value error, ")
        cause = escape(shorten(f"{place}: {message}", MAX_ERROR_LENGTH))
        raise _unreadable(f"holds an impossible value at {cause}") from None


def _check_member_count(members: set[int]) -> None:
    if len(members) > MAX_MEMBERS:
        raise _unreadable(f"names more than {MAX_MEMBERS:,} members")


def _check_labels(labels: Sequence[str]) -> None:
    """Refuse a label whose number is too long, or that two entries share."""
    for label in labels:
        _, _, entry_number = label.rpartition(".")
        if len(entry_number) > MAX_ENTRY_NUMBER_LENGTH:
            raise _unreadable("holds an entry whose number is too high")
    if has_duplicates(labels):
        raise _unreadable("holds two entries with one number")


def _last_entry_numbers(labels: Sequence[str]) -> tuple[int, int]:
    """Return the highest number of a public entry outside scenes, and that of a secret one."""
    last_public = 0
    last_secret = 0
    for label in labels:
        if label.isdigit():
            last_public = max(last_public, int(label))
        elif label.startswith(SECRET_PREFIX):
            last_secret = max(last_secret, int(label.removeprefix(SECRET_PREFIX)))
    return last_public, last_secret


def _check_quotas(archive: Archive) -> None:
    """Refuse more open trackers than any table could have held."""
    trackers = [tracker for tracker in archive.trackers if tracker.is_open and tracker.quota]

    counts_by_quota_and_scene = Counter((tracker.quota, tracker.scene) for tracker in trackers)
    for (quota, _scene), count in counts_by_quota_and_scene.items():
        assert quota  # Only trackers that have one were counted.
        if count > QUOTA_TOLERANCE * quota.limit:
            raise _unreadable(f"holds {count} {quota.plural_noun}, and the limit is {quota.limit}")

    scenes = [tracker for tracker in trackers if isinstance(tracker, Scene)]
    if len(scenes) > MAX_SCENES:
        raise _unreadable(f"holds {len(scenes):,} scenes, and the limit is {MAX_SCENES}")

    # In play, `MAX_IN_ALL_SCENES` counts only the trackers outside the scene that gets a new one.
    # So a real table can exceed it by as many as its fullest scene holds.
    by_scene = Counter(tracker.scene for tracker in trackers if not tracker.is_in_every_scene)
    total = by_scene.total()
    in_fullest_scene = max(by_scene.values(), default=0)
    if total - in_fullest_scene > MAX_IN_ALL_SCENES:
        raise _unreadable(f"holds {total:,} open trackers, and the limit is {MAX_IN_ALL_SCENES:,}")
