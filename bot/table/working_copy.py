"""Hold a table's trackers while a move changes them, and refuse one that has no room."""

from collections.abc import Collection, Sequence
from datetime import datetime

from bot.table.games import Games
from bot.table.index import SHARED, TrackerIndex
from bot.table.journal import Change
from bot.table.refusal import Refusal
from bot.table.scenes import MAX_IN_ALL_SCENES, Scene
from bot.table.seen import Outdated, Seen
from bot.table.state import State
from bot.table.timers import Timers
from bot.table.tracker import T, Tracker
from bot.table.view import View


class WorkingCopy(View):
    """This is the part of a `Table` that a move changes. `state` stays as the move found it."""

    def __init__(self, state: State, now: datetime, games: Games) -> None:
        super().__init__(state.trackers, games, attendances=state.ledger.attendances)
        self.state, self.now = state, now
        self.scene = scene_at(state, state.trackers)
        self.timers = Timers(state.ledger.timers, now)
        self.departed: set[str] = set()
        """The keys of those whom the move deletes, or hands over. Their wounds go unhealed."""
        self._touched: list[str] = []

    @property
    def trackers(self) -> TrackerIndex[Tracker]:
        """Return the trackers of every scene, with their secrets."""
        return self._index

    @property
    def changes(self) -> tuple[Change, ...]:
        """List each tracker that the move has changed so far, as it was and as it is."""
        was, now = self.state.trackers, self._index
        touched = (Change(was.find(key), now.find(key)) for key in dict.fromkeys(self._touched))
        return tuple(change for change in touched if change.before is not change.after)

    def put(self, tracker: T) -> T:
        """Store a changed tracker in the move's scene, and return it as it was stored."""
        if not tracker.is_in_every_scene:
            return self.put_in(self.scene, tracker)
        if tracker.follows_holder:
            tracker = tracker.but(changed_in=self.scene)
        return self.put_in(None, tracker)

    def put_in(self, scene: int | None, tracker: T) -> T:
        """Store a tracker in the given scene, and return it as it was stored."""
        stored = tracker.but(revision=self.state.ledger.revision + 1, scene=scene)
        self.overwrite([stored])
        return stored

    def remove(self, tracker: Tracker) -> None:
        """Delete a tracker."""
        self.overwrite(gone=[tracker.id])

    def overwrite(self, put: Sequence[Tracker] = (), gone: Collection[str] = ()) -> None:
        """Store trackers exactly as they are given, with their old revisions. Undo needs that."""
        self._index = self._index.changed(put, gone)
        self._touched += [*gone, *(tracker.id for tracker in put)]
        self.scene = scene_at(self.state, self._index)  # It may just have started or ended.


def scene_at(state: State, trackers: TrackerIndex[Tracker]) -> int | None:
    """Return the scene that runs in the channel of the move, or None."""
    return next((each.scene for each in trackers.of_kind(Scene, state.place)), None)


def check_slot(tracker: Tracker, whole: View, seen: Seen) -> None:
    """Refuse a tracker whose slot another one has. `seen` is what the refusal may show."""
    if (rival := whole.in_slot(tracker)) is None or rival.id == tracker.id:
        return
    if rival.name:
        raise Refusal(f"The name {rival} is taken by another {tracker.noun}. Choose a new one.")
    whose = f", and {rival.summary(seen)}" if rival.holder else " here"
    clash = f"Only one {rival.noun} can be open{whose}."
    raise Outdated(f"{clash} Finish or cancel that one first.", rival, seen)


def check_quota(tracker: Tracker, trackers: TrackerIndex[Tracker], seen: View) -> None:
    """Refuse a new tracker past its quota.

    In the actor's scene only what they see is counted, or the limit would reveal hidden clocks.
    """
    if not tracker.quota or (tracker.id in trackers and trackers[tracker.id].is_open):
        return
    peers = sum(other.quota == tracker.quota for other in seen.unordered(Tracker))
    elsewhere = len(trackers) - len(trackers.of_kind(Tracker, (SHARED, seen.scene)))
    if elsewhere + peers >= MAX_IN_ALL_SCENES and not tracker.is_in_every_scene:
        limit = f"A table and its scenes hold at most {MAX_IN_ALL_SCENES:,} open trackers."
    elif peers >= tracker.quota.most:
        limit = f"A table holds at most {tracker.quota.most} {tracker.quota.what}."
    else:
        return
    raise Refusal(f"{limit} End or delete one first.")
