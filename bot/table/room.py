"""Refuse a tracker whose name is taken, or for which the table has no room."""

from bot.table.index import SHARED, TrackerIndex
from bot.table.refusal import Refusal
from bot.table.scenes import MAX_IN_ALL_SCENES
from bot.table.seen import Outdated, Seen
from bot.table.tracker import Tracker
from bot.table.view import View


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
