"""Move the Stress and Edge of a Keeper, a heist's character, in among their other tracks.

Two old kinds of tracker take part, and a character has at most one of each:

- The kind `track` held a Keeper's Stress and Edge. It is called a *keeper* here, since what is left
  of it becomes the kind `keeper`, under the same id.
- The kind `tracks` lists the character's tracks under `points`. It is called a *track set* here.

A new track set has the tracks of both old trackers, and the later of their two revisions. To undo a
history entry that changed one of the two, we must know how the other stood then. So this walks back
through the history, as undos would.

A reversal undoes one entry's change to one tracker. It has the tracker's `id`, the tracker as it
was `before`, the `member` who held it afterwards, and `left_at`: the revision that the entry gave
it, or None if the entry removed it. It applies only while the tracker still has that revision.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence

from bot.upgrades import Json
from bot.upgrades.format_5.sheets import STRESS_AND_EDGE, key_of, other_name

OLD_KEEPER_KIND = "track"
TRACK_SET_KIND = "tracks"

STRESS_BOXES = 6
NO_MAXIMUM = 999_999
NO_REVISION = 0  # No entry has this revision, so a reversal that expects it never applies.
ID_LENGTH = 16


class StressMove:
    """Upgrades keepers and track sets, and then the reversals of each entry, newest first."""

    def __init__(self, trackers: Iterable[Json]) -> None:
        self._old_trackers: dict[str, Json] = {}
        """By id: each old keeper and track set, as it stood at the entry that has been reached."""
        self._track_set_ids: dict[str, str] = {}
        """By the id of a keeper: that of the track set which last held its Stress."""
        self._revisions: dict[str, int] = {}
        """By id: the revision of each new track set, once `_step_back` has worked it out."""
        for tracker in trackers:
            if _is_keeper_or_track_set(tracker):
                self._old_trackers[tracker["id"]] = tracker

    def upgrade_trackers(self, trackers: Sequence[Json]) -> list[Json]:
        """Return a table's trackers with Stress and Edge moved. Added track sets come last."""
        holders = _holders_of(self._old_trackers.values())
        track_sets = self._new_track_sets(holders)
        upgraded = []
        for tracker in trackers:
            new_track_set = track_sets.pop(tracker["id"], None)
            if new_track_set:
                upgraded.append(new_track_set)
            else:
                upgraded.append(_with_keeper_upgraded(tracker))
        # Those that are left belong to Keepers who had no track set.
        upgraded.extend(track_sets.values())
        return upgraded

    def upgrade_reversals(self, reversals: Sequence[Json], *, is_undone: bool) -> list[Json]:
        """Return one entry's reversals, upgraded. Call this for each entry, newest first.

        If the entry can still be undone, this also rewinds the old trackers to just before it.
        """
        affected = [reversal for reversal in reversals if self._reverses_old_tracker(reversal)]
        is_latest_change = all(self._is_latest_change(reversal) for reversal in affected)
        if is_undone or not is_latest_change:
            return [self._blocked_reversal(reversal) for reversal in reversals]

        reversals_by_id = {}
        for reversal in reversals:
            reversals_by_id[reversal["id"]] = _reversal_with_keeper_upgraded(reversal)
        # A new track set's reversal replaces that of the old one, which has the same id.
        for reversal in self._step_back(affected):
            reversals_by_id[reversal["id"]] = reversal
        return list(reversals_by_id.values())

    def _reverses_old_tracker(self, reversal: Json) -> bool:
        """Whether the reversal is of a keeper or a track set."""
        before = reversal["before"]
        if reversal["id"] in self._old_trackers:
            return True
        return bool(before) and _is_keeper_or_track_set(before)

    def _is_latest_change(self, reversal: Json) -> bool:
        """Whether the tracker still stands as this change left it, or is still gone."""
        tracker = self._old_trackers.get(reversal["id"], {})
        revision: int | None = tracker.get("revision")
        left_at: int | None = reversal["left_at"]
        return revision == left_at

    def _blocked_reversal(self, reversal: Json) -> Json:
        """Upgrade a reversal of an entry that cannot be undone.

        The reversal of an old track set is disabled, since it would restore one without Stress.
        """
        tracker = reversal["before"]
        if not tracker:
            tracker = self._old_trackers.get(reversal["id"])
        if tracker and tracker["kind"] == TRACK_SET_KIND and tracker.get("holder"):
            return reversal | {"left_at": NO_REVISION}
        return _reversal_with_keeper_upgraded(reversal)

    def _step_back(self, old_reversals: Sequence[Json]) -> list[Json]:
        """Apply an entry's reversals to the old trackers. Return reversals for the new track sets.

        "Before" and "after" mean before and after that entry.
        """
        holders = self._holders_changed_by(old_reversals)
        track_sets_after = self._new_track_sets(holders)

        for reversal in old_reversals:
            self._old_trackers.pop(reversal["id"], None)
            if reversal["before"]:
                self._old_trackers[reversal["id"]] = reversal["before"]

        # Give each track set a revision that is lower than the one that the entry left it at.
        for track_set, keeper in self._old_pairs(holders):
            set_id = track_set["id"]
            if set_id in track_sets_after:
                revision_after = track_sets_after[set_id]["revision"]
                self._revisions[set_id] = _revision_before(revision_after, track_set, keeper)
            else:  # The entry removed it, so it comes back at the old trackers' revision.
                self._revisions.pop(set_id, None)
        track_sets_before = self._new_track_sets(holders)

        set_ids = (track_sets_before | track_sets_after).keys()
        reversals = []
        for set_id in set_ids:
            before = track_sets_before.get(set_id)
            after = track_sets_after.get(set_id)
            reversals.append(_make_reversal(set_id, before=before, after=after))
        return reversals

    def _holders_changed_by(self, old_reversals: Sequence[Json]) -> list[str]:
        """List the keys of those who held these trackers, either before or after the entry."""
        trackers = []
        for reversal in old_reversals:
            if reversal["before"]:
                trackers.append(reversal["before"])
            if reversal["id"] in self._old_trackers:
                trackers.append(self._old_trackers[reversal["id"]])
        return _holders_of(trackers)

    def _new_track_sets(self, holders: Collection[str]) -> dict[str, Json]:
        """Return by id the track sets of these characters, with any Stress and Edge among them.

        It also records which track set took each keeper's Stress, for `_empty_track_set`.
        """
        track_sets = {}
        for old_set, keeper in self._old_pairs(holders):
            set_id = old_set["id"]
            if keeper:
                self._track_set_ids[keeper["id"]] = set_id
            new_set = _with_stress_and_edge(old_set, keeper) if keeper else old_set
            revision = self._revisions.get(set_id, new_set["revision"])
            track_sets[set_id] = new_set | {"revision": revision}
        return track_sets

    def _old_pairs(self, holders: Collection[str]) -> Iterator[tuple[Json, Json | None]]:
        """Yield the track set and the keeper of each of these characters who has either."""
        if not holders:  # As for most entries. Skip building the index.
            return
        by_holder_and_kind = {}
        for tracker in self._old_trackers.values():
            holder = tracker["holder"]["key"]
            by_holder_and_kind[holder, tracker["kind"]] = tracker
        for holder in holders:
            track_set = by_holder_and_kind.get((holder, TRACK_SET_KIND))
            keeper = by_holder_and_kind.get((holder, OLD_KEEPER_KIND))
            if track_set:
                yield track_set, keeper
            elif keeper:
                yield self._empty_track_set(keeper), keeper

    def _empty_track_set(self, keeper: Json) -> Json:
        """Make a track set for a Keeper who had none at this point in the history.

        It takes the id of the track set that they have later on. If there is none, or that id is in
        use, an id is derived from the keeper's.
        """
        set_id = self._track_set_ids.get(keeper["id"])
        if set_id is None or set_id in self._old_trackers:
            digest = hashlib.sha256(keeper["id"].encode()).hexdigest()
            set_id = digest[:ID_LENGTH]
        return {
            "kind": TRACK_SET_KIND,
            "id": set_id,
            "revision": keeper["revision"],
            "holder": keeper["holder"],
            "points": [],
        }


def _is_keeper_or_track_set(tracker: Json) -> bool:
    return tracker["kind"] in (OLD_KEEPER_KIND, TRACK_SET_KIND) and bool(tracker.get("holder"))


def _holders_of(trackers: Iterable[Json]) -> list[str]:
    """List the key of each character who holds any of the trackers, once."""
    return sorted({tracker["holder"]["key"] for tracker in trackers})


def _with_keeper_upgraded(tracker: Json) -> Json:
    """Give an old keeper its new kind, without Stress and Edge. Leave any other tracker alone."""
    if tracker["kind"] != OLD_KEEPER_KIND:
        return tracker
    keeper = {field: value for field, value in tracker.items() if field not in ("stress", "edge")}
    return keeper | {"kind": "keeper"}


def _reversal_with_keeper_upgraded(reversal: Json) -> Json:
    if reversal["before"] is None:
        return reversal
    return reversal | {"before": _with_keeper_upgraded(reversal["before"])}


def _revision_before(revision_after: int, track_set: Json, keeper: Json | None) -> int:
    """Return the revision of a new track set before an entry that left it at `revision_after`.

    It must be lower, or an earlier entry could be undone past this one. The old trackers' revisions
    usually are, but not if the reversal that would lower them was deleted by the Forget me button.
    """
    revisions: list[int] = [track_set["revision"]]
    if keeper:
        revisions.append(keeper["revision"])
    lower_revisions = [revision for revision in revisions if revision < revision_after]
    if lower_revisions:
        return max(lower_revisions)
    return revision_after - 1


def _with_stress_and_edge(track_set: Json, keeper: Json) -> Json:
    """Add the heist's Stress and Edge. A track that had either name becomes Other Stress, say."""
    names = [track["name"] for track in track_set["points"]]
    tracks = []
    for track in track_set["points"]:
        if key_of(track["name"]) in STRESS_AND_EDGE:
            tracks.append(track | {"name": other_name(track["name"], taken=names)})
        else:
            tracks.append(track)

    # Stress and Edge were never secret, so mark them as shown to the players of that scene.
    shown = {"scene": keeper.get("changed_in")}
    stress = keeper.get("stress", 0)
    # `left` is a track's current points, even if they count up, as Stress does.
    tracks.append({"name": "Stress", "left": stress, "most": STRESS_BOXES, "shown": shown})
    edge = keeper.get("edge")
    if edge:
        tracks.append({"name": "Edge", "left": edge, "most": NO_MAXIMUM, "shown": shown})

    last_changed = track_set if track_set["revision"] > keeper["revision"] else keeper
    return track_set | {
        "revision": last_changed["revision"],
        "changed_in": last_changed.get("changed_in"),
        "points": tracks,
    }


def _make_reversal(tracker_id: str, *, before: Json | None, after: Json | None) -> Json:
    """Write what undoes a change to a tracker. None means that the tracker did not exist."""
    if after is None:
        return {"id": tracker_id, "before": before, "left_at": None, "member": None}
    member = after["holder"].get("member")
    return {"id": tracker_id, "before": before, "left_at": after["revision"], "member": member}
