"""Move a Keeper's Stress and Edge from the kind `track` to the points of their `tracks`.

What is left of a `track` becomes a `keeper`, under the same id. The `tracks` then stand for two old
trackers, and take the later of their two revisions. To undo an entry that changed one of the two,
we must know how the other stood then. So this walks back through the history, as undos would.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence

from bot.upgrades import Json
from bot.upgrades.format_5.sheets import key_of, other_name

KINDS = ("track", "tracks")
STRESS_BOXES = 6
NO_MAXIMUM = 999_999
NO_REVISION = 0


class StressMove:
    """Holds each character's `track` and `tracks`, as they stood at the entry it has reached."""

    def __init__(self, trackers: Iterable[Json]) -> None:
        self._old = {each["id"]: each for each in trackers if _is_moved(each)}
        self._ids: dict[str, str] = {}
        """By the id of a `track`: that of the `tracks` which last held its Stress."""
        self._revisions: dict[str, int] = {}
        """By id: the revision that each of the new `tracks` has, where a step has set it."""

    def trackers(self, trackers: Sequence[Json]) -> list[Json]:
        """Return a table's trackers with Stress and Edge moved. New `tracks` come last."""
        joined = self._joined(_holders_of(self._old.values()))
        upgraded = [joined.pop(each["id"], _as_keeper(each)) for each in trackers]
        return [*upgraded, *joined.values()]

    def reversals(self, reversals: Sequence[Json], *, is_undone: bool) -> list[Json]:
        """Step back over an entry, and return what now undoes it."""
        steps = [each for each in reversals if self._changes_moved_tracker(each)]
        if is_undone or not all(map(self._is_step_back, steps)):
            return [self._still_blocked(each) for each in reversals]
        upgraded = {each["id"]: _restoring_keeper(each) for each in reversals}
        for reversal in self._step_back(steps):
            upgraded[reversal["id"]] = reversal
        return list(upgraded.values())

    def _step_back(self, steps: Sequence[Json]) -> list[Json]:
        """Undo these changes here, and return the reversals of the new `tracks` that do so."""
        changed = [each["before"] for each in steps if each["before"]]
        changed += [self._old[each["id"]] for each in steps if each["id"] in self._old]
        holders = _holders_of(changed)
        after = self._joined(holders)
        for step in steps:
            self._old.pop(step["id"], None)
            if step["before"]:
                self._old[step["id"]] = step["before"]
        for tracks, track in self._pairs(holders):
            self._revisions.pop(tracks["id"], None)
            if tracks["id"] in after:
                later = after[tracks["id"]]["revision"]
                self._revisions[tracks["id"]] = _revision_before(later, tracks, track)
        before = self._joined(holders)
        return [_reversal(key, before.get(key), after.get(key)) for key in before | after]

    def _changes_moved_tracker(self, reversal: Json) -> bool:
        was = reversal["before"]
        return reversal["id"] in self._old or bool(was and _is_moved(was))

    def _still_blocked(self, reversal: Json) -> Json:
        """Keep `tracks` without Stress from coming back, even if the revisions happen to match."""
        was = reversal["before"] or self._old.get(reversal["id"])
        if was and _is_moved(was) and was["kind"] == "tracks":
            return reversal | {"left_at": NO_REVISION}
        return _restoring_keeper(reversal)

    def _is_step_back(self, reversal: Json) -> bool:
        """Tell whether this left its tracker as that stands."""
        standing = self._old.get(reversal["id"], {})
        return bool(standing.get("revision") == reversal["left_at"])

    def _joined(self, holders: Collection[str]) -> dict[str, Json]:
        """Return by id the `tracks` of these characters, with any Stress and Edge among them."""
        joined = {}
        for tracks, track in self._pairs(holders):
            key = tracks["id"]
            if track:
                self._ids[track["id"]] = key
                tracks = _with_stress(tracks, track)
            joined[key] = tracks | {"revision": self._revisions.get(key, tracks["revision"])}
        return joined

    def _pairs(self, holders: Collection[str]) -> Iterator[tuple[Json, Json | None]]:
        """Yield the `tracks` of each character who has either kind, with their `track`."""
        if not holders:
            return
        held = {(each["holder"]["key"], each["kind"]): each for each in self._old.values()}
        for holder in holders:
            tracks = held.get((holder, "tracks"))
            track = held.get((holder, "track"))
            if tracks:
                yield tracks, track
            elif track:
                yield self._no_tracks(track), track

    def _no_tracks(self, track: Json) -> Json:
        """Make `tracks` for a character who had none, under the id that theirs have later."""
        key = self._ids.get(track["id"])
        if key is None or key in self._old:
            key = hashlib.sha256(track["id"].encode()).hexdigest()[:16]
        return {
            "kind": "tracks",
            "id": key,
            "revision": track["revision"],
            "holder": track["holder"],
            "points": [],
        }


def _is_moved(tracker: Json) -> bool:
    return tracker["kind"] in KINDS and bool(tracker.get("holder"))


def _holders_of(trackers: Iterable[Json]) -> list[str]:
    return sorted({each["holder"]["key"] for each in trackers})


def _as_keeper(tracker: Json) -> Json:
    if tracker["kind"] != "track":
        return tracker
    kept = {field: value for field, value in tracker.items() if field not in ("stress", "edge")}
    return kept | {"kind": "keeper"}


def _revision_before(later: int, *halves: Json | None) -> int:
    """Return the revision of the new `tracks` before an entry that left them at `later`.

    It must be lower, or an earlier entry could be undone past this one. A half's own is not lower
    where Forget me has taken away the step back from it.
    """
    revisions = [each["revision"] for each in halves if each]
    return max((each for each in revisions if each < later), default=later - 1)


def _restoring_keeper(reversal: Json) -> Json:
    if reversal["before"] is None:
        return reversal
    return reversal | {"before": _as_keeper(reversal["before"])}


def _with_stress(tracks: Json, track: Json) -> Json:
    """Add the heist's Stress and Edge. A track that had either name becomes Other Stress, say."""
    names = [each["name"] for each in tracks["points"]]
    points = []
    for each in tracks["points"]:
        if key_of(each["name"]) in ("stress", "edge"):
            each = each | {"name": other_name(each["name"], names)}
        points.append(each)
    shown = {"scene": track.get("changed_in")}  # The heist's figures were never secret.
    stress = track.get("stress", 0)
    points.append({"name": "Stress", "left": stress, "most": STRESS_BOXES, "shown": shown})
    if track.get("edge"):
        points.append({"name": "Edge", "left": track["edge"], "most": NO_MAXIMUM, "shown": shown})
    latest = max(track, tracks, key=lambda each: each["revision"])
    return tracks | {
        "revision": latest["revision"],
        "changed_in": latest.get("changed_in"),
        "points": points,
    }


def _reversal(key: str, before: Json | None, after: Json | None) -> Json:
    if after is None:
        return {"id": key, "before": before, "left_at": None, "member": None}
    member = after["holder"].get("member")
    return {"id": key, "before": before, "left_at": after["revision"], "member": member}
