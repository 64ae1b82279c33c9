"""Move a Keeper's Stress and Edge from the kind `track` to the points of their `tracks`.

What is left of a `track` becomes a `keeper`, under the same id. The `tracks` then stand for two old
trackers, and take the later of their two revisions. To undo an entry that changed one of the two,
we must know how the other stood then. So this walks back through the history, as undos would.
"""

import hashlib
from collections.abc import Collection, Iterable, Sequence

from bot.upgrades import Json
from bot.upgrades.format_5.sheets import key_of, other_name

KINDS = ("track", "tracks")
STRESS_BOXES = 6
NO_MAXIMUM = 999_999


class StressMove:
    """Holds each character's `track` and `tracks`, as they stood at the entry it has reached."""

    def __init__(self, trackers: Iterable[Json]) -> None:
        self._old = {each["id"]: each for each in trackers if _is_moved(each)}

    def trackers(self, trackers: Sequence[Json]) -> list[Json]:
        """Return a table's trackers with Stress and Edge moved. New `tracks` come last."""
        joined = self._joined(_holders_of(self._old.values()))
        upgraded = [joined.pop(each["id"], _as_keeper(each)) for each in trackers]
        return [*upgraded, *joined.values()]

    def reversals(self, reversals: Sequence[Json], *, is_undone: bool) -> list[Json]:
        """Step back over an entry, and return what now undoes it."""
        steps = []
        if not is_undone:
            steps = [each for each in reversals if self._is_step_back(each)]
        changed = [each["before"] for each in steps if each["before"]]
        changed += [self._old[each["id"]] for each in steps if each["id"] in self._old]
        holders = _holders_of(changed)

        after = self._joined(holders)
        for step in steps:
            self._old.pop(step["id"], None)
            if step["before"]:
                self._old[step["id"]] = step["before"]
        before = self._joined(holders)

        upgraded = {}
        for reversal in reversals:
            was = reversal["before"]
            upgraded[reversal["id"]] = reversal | {"before": was and _as_keeper(was)}
        for key in before | after:
            if before.get(key) != after.get(key):
                upgraded[key] = _reversal(key, before.get(key), after.get(key))
        return list(upgraded.values())

    def _is_step_back(self, reversal: Json) -> bool:
        """Tell whether this changed a `track` or `tracks`, and left it as it stands."""
        standing = self._old.get(reversal["id"])
        if standing:
            return bool(standing["revision"] == reversal["left_at"])
        was = reversal["before"]
        return was is not None and _is_moved(was) and reversal["left_at"] is None

    def _joined(self, holders: Collection[str]) -> dict[str, Json]:
        """Return by id the `tracks` of these characters, with any Stress and Edge among them."""
        if not holders:
            return {}
        held = {(each["holder"]["key"], each["kind"]): each for each in self._old.values()}
        joined = {}
        for holder in holders:
            tracks = held.get((holder, "tracks"))
            track = held.get((holder, "track"))
            if track:
                tracks = _with_stress(tracks or _no_tracks(track), track)
            if tracks:
                joined[tracks["id"]] = tracks
        return joined


def _is_moved(tracker: Json) -> bool:
    return tracker["kind"] in KINDS and bool(tracker.get("holder"))


def _holders_of(trackers: Iterable[Json]) -> list[str]:
    return sorted({each["holder"]["key"] for each in trackers})


def _as_keeper(tracker: Json) -> Json:
    if tracker["kind"] != "track":
        return tracker
    kept = {field: value for field, value in tracker.items() if field not in ("stress", "edge")}
    return kept | {"kind": "keeper"}


def _no_tracks(track: Json) -> Json:
    """Make `tracks` for a character who had none, with an id that is the same at every entry."""
    return {
        "kind": "tracks",
        "id": hashlib.sha256(track["id"].encode()).hexdigest()[:16],
        "revision": track["revision"],
        "holder": track["holder"],
        "points": [],
    }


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
