"""A table's trackers while a move changes them, and the checks that a new one has room."""

from collections.abc import Collection, Sequence
from datetime import datetime

from bot.table.games import Games
from bot.table.index import EVERY_SCENE, TrackerIndex
from bot.table.journal import Change
from bot.table.refusal import Refusal
from bot.table.scenes import MAX_IN_ALL_SCENES, Scene
from bot.table.seen import Outdated, Seen
from bot.table.state import State
from bot.table.timers import Timers
from bot.table.tracker import T, Tracker
from bot.table.view import View


class WorkingCopy(View):
    """The part of a `Table` that a move changes. `state` stays as the move found it."""

    def __init__(self, state: State, now: datetime, games: Games) -> None:
        super().__init__(state.trackers, games, attendances=state.ledger.attendances)
        self.state = state
        self.now = now
        self.scene = scene_at(state, state.trackers)
        self.timers = Timers(state.ledger.timers, now)
        self.departed: set[str] = set()
        """The keys of the people whom the move deletes, or turns into someone else. Their wounds
        are removed too, and that must not be announced as a recovery."""
        self._touched_ids: list[str] = []

    @property
    def trackers(self) -> TrackerIndex[Tracker]:
        """The trackers of every scene, with their secrets."""
        return self._index

    @property
    def next_revision(self) -> int:
        """The revision that this move's entry will have."""
        return self.state.ledger.revision + 1

    @property
    def changes(self) -> tuple[Change, ...]:
        """Each tracker that the move has changed so far, as it was and as it is."""
        changes = []
        for tracker_id in dict.fromkeys(self._touched_ids):  # Each once, in order.
            before = self.state.trackers.find(tracker_id)
            after = self._index.find(tracker_id)
            if before is not after:
                changes.append(Change(before, after))
        return tuple(changes)

    def put(self, tracker: T) -> T:
        """Store a tracker in the move's scene, and return it as it was stored.

        A tracker that all scenes share is stored with `scene=None`. If it follows a character
        around, as a wound does, it records the scene in which it was changed.
        """
        if not tracker.is_in_every_scene:
            return self.put_in(self.scene, tracker)
        if tracker.follows_holder:
            tracker = tracker.but(changed_in=self.scene)
        return self.put_in(scene=None, tracker=tracker)

    def put_in(self, scene: int | None, tracker: T) -> T:
        """Store a tracker in the given scene, and return it as it was stored."""
        stored = tracker.but(revision=self.next_revision, scene=scene)
        self.overwrite(put=[stored])
        return stored

    def remove(self, tracker: Tracker) -> None:
        self.overwrite(gone=[tracker.id])

    def overwrite(self, put: Sequence[Tracker] = (), gone: Collection[str] = ()) -> None:
        """Remove the ids in `gone`, and store the trackers in `put` exactly as they are given.

        Unlike `put_in`, this leaves each tracker's `revision` as it is, so undo can restore it.
        """
        self._index = self._index.changed(put, gone)
        self._touched_ids += gone
        self._touched_ids += [tracker.id for tracker in put]
        self.scene = scene_at(self.state, self._index)  # It may just have started or ended.


def scene_at(state: State, trackers: TrackerIndex[Tracker]) -> int | None:
    """Return the scene of the move's channel, or else of its parent, as a channel's id, or None."""
    parent = state.place.home  # It is the channel itself, unless that is a public thread.
    # They are listed in the order of `scenes`.
    running: list[Scene] = trackers.of_kind(Scene, scenes=(state.place.channel, parent))
    if not running:
        return None
    return running[0].scene


def check_slot(tracker: Tracker, whole: View, seen: Seen) -> None:
    """Refuse a tracker if another has its slot.

    The slot is what no two open trackers may share: usually the kind, the holder and the name.
    `whole` is the view with its secrets, and `seen` is what the refusal may show.
    """
    rival = whole.in_same_slot(tracker)
    if rival is None or rival.id == tracker.id:
        return
    if rival.name:
        raise Refusal(f"The name {rival} is taken by another {tracker.noun}. Choose a new one.")
    if rival.holder:  # It has no name, so its summary says whose it is.
        clash = f"Only one {rival.noun} can be open, and {rival.summary(seen)}."
    else:
        clash = f"Only one {rival.noun} can be open here."
    raise Outdated(f"{clash} Finish or cancel that one first.", rival, seen)


def check_quota(tracker: Tracker, trackers: TrackerIndex[Tracker], seen: View) -> None:
    """Refuse a new tracker past its quota, or past the limit for all scenes together.

    A quota is the most trackers of some kinds that a scene may have in play. In the actor's scene
    only the trackers that they see are counted, since a refusal could give hidden clocks away.
    """
    quota = tracker.quota
    if not quota:
        return
    is_counted_already = tracker.id in trackers and trackers[tracker.id].is_open
    if is_counted_already:
        return

    with_same_quota = [other for other in seen.unordered(Tracker) if other.quota == quota]
    here_or_shared = trackers.of_kind(Tracker, scenes=(EVERY_SCENE, seen.scene))
    count_in_other_scenes = len(trackers) - len(here_or_shared)
    is_table_full = count_in_other_scenes + len(with_same_quota) >= MAX_IN_ALL_SCENES
    if is_table_full and not tracker.is_in_every_scene:  # A shared one has only its own quota.
        raise Refusal(
            f"A table and its scenes hold at most {MAX_IN_ALL_SCENES:,} open trackers. "
            "End or delete one first."
        )
    if len(with_same_quota) >= quota.limit:
        raise Refusal(
            f"A table holds at most {quota.limit} {quota.plural_noun}. End or delete one first."
        )
