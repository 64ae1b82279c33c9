"""Follow up on what a move has left waiting: ping whose turn it is, and keep the timers.

A `Wait` says that it is someone's turn in a tracker, such as a fight. If it has no `member`, the
turn is a GM's. The table's `Pace` says how long a wait may last until a reminder, and until its
deadline. The *ledger* is the table's bookkeeping, in which the timers are stored.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bot.table.index import EVERY_SCENE
from bot.table.journal import Change
from bot.table.members import Gms, absences, waits_of
from bot.table.state import Ledger, Ping, PingRequest
from bot.table.timers import Pace, Place, Timer
from bot.table.tracker import Tracker, Wait, public_waits
from bot.table.values import PLAYERS
from bot.table.view import View
from bot.table.working_copy import WorkingCopy

# Pings


class _Turn(NamedTuple):
    """The parts of a wait that are compared, to tell whether it is new.

    It has the member and not the character, so that a GM is not pinged again for each NPC.
    """

    member: int | None
    ping_text: str
    number: int
    """Such as the round's number, so that the same wait in a later round is new."""


def _turn_of(wait: Wait) -> _Turn:
    return _Turn(wait.member, wait.ping_text, wait.number)


def pings_for_new_turns(view: View, changes: Iterable[Change]) -> list[PingRequest]:
    """Ask for a ping for each public wait that these changes have begun in the view's scene."""
    requests = []
    for change in changes:
        old_turns = {_turn_of(wait) for wait in _public_waits_in_scene(view, change.before)}
        for wait in _public_waits_in_scene(view, change.after):
            if _turn_of(wait) not in old_turns:
                requests.append(PingRequest(wait, tracker_id=change.id))
    return requests


def _public_waits_in_scene(view: View, tracker: Tracker | None) -> list[Wait]:
    if tracker is None or not tracker.is_in(view.scene):
        return []
    visible = tracker.seen_by(PLAYERS)
    if visible is None:
        return []
    return waits_of(view, visible)


def pings_for(
    view: View, wanted: Iterable[PingRequest], gms: Gms, actor: int | None
) -> tuple[Ping, ...]:
    """Ping each member once, for their first wait, but never the actor or anyone who is away."""
    away = absences(view)
    gm = _gm_to_ping(gms, away)
    pings: dict[int, Ping] = {}
    for wait, tracker_id in wanted:
        member = wait.member or gm
        if not member or member == actor or member in away:
            continue
        if member not in pings:
            pings[member] = Ping(member, wait, tracker_id=tracker_id)
    return tuple(pings[member] for member in sorted(pings))


def _gm_to_ping(gms: Gms, away: Collection[int | None]) -> int | None:
    """Return the id of the GM who last acted or, if they are away, of the first who is not."""
    for gm in (gms.last_active, *gms.appointed):
        if gm and gm.member not in away:
            return gm.member
    return None


# Timers


def with_timers_updated(
    table: WorkingCopy, ledger: Ledger, changes: Sequence[Change], *, has_entry: bool
) -> Ledger:
    """Return the ledger with the timers that the table needs after these changes.

    `has_entry` says whether the move wrote a journal entry.
    """
    paces = table.trackers.of_kind(Pace, scenes=[EVERY_SCENE])  # All scenes share one pace, if any.
    pace = paces[0] if paces else None

    for change in changes:
        # The tracker as it is now or, if it was removed, as it was.
        tracker = change.after or change.before
        assert tracker
        place = place_of(table, tracker, ledger)
        if place:
            # This restarts its timers if it has a new period or waits for someone new.
            table.timers.follow_change(change, pace, place)

    for tracker in _trackers_to_review(table, changes, has_entry=has_entry):
        place = place_of(table, tracker, ledger)
        if place:
            # This restarts its reminder and deadline, and starts its period if that is not running.
            table.timers.review(tracker, pace, place)

    if ledger.imported_ticks:
        ledger = _apply_imported_ticks(table, ledger, changes)
    timers = tuple(table.timers)
    if timers == ledger.timers:
        return ledger
    return ledger.but(timers=timers)


def _trackers_to_review(
    table: WorkingCopy, changes: Sequence[Change], *, has_entry: bool
) -> Iterable[Tracker]:
    """Return the trackers whose reminders and deadlines restart, even if they are unchanged."""
    has_pace_changed = any(type(change.before_or_after) is Pace for change in changes)
    if has_pace_changed or table.timers.is_review_requested:
        return table.trackers.values()
    if has_entry and _is_first_move_in_scene(table):
        return [tracker for tracker in table.trackers.values() if tracker.scene == table.scene]
    return ()


def _is_first_move_in_scene(table: WorkingCopy) -> bool:
    """Whether the scene had nowhere to post before this move, as after an import."""
    if table.scene is None:
        return False
    # A scene's log gets its `home` channel only when someone plays there.
    log = table.state.ledger.scene_logs.get(table.scene)
    return log is not None and not log.home


def _apply_imported_ticks(table: WorkingCopy, ledger: Ledger, changes: Sequence[Change]) -> Ledger:
    """Make imported trackers, such as a daily clock, next tick on the date that the file gave.

    `ledger.imported_ticks` keeps each such date until the tracker's repeating ("every") timer has
    started. Return the ledger without the dates that have been used or no longer hold.
    """
    pending = dict(ledger.imported_ticks)
    for before, after in changes:
        if before is None:
            continue
        is_date_outdated = after is None or after.period_seconds != before.period_seconds
        if is_date_outdated:
            pending.pop(before.id, None)
    for tracker_id, due in list(pending.items()):
        if table.timers.get("every", tracker_id):
            table.timers.bring_forward(tracker_id, due)
            del pending[tracker_id]
    return ledger.but(imported_ticks=pending)


def resume_soon(table: WorkingCopy, tracker: Tracker) -> None:
    """Set a timer that is due at once, so that another scene's tracker goes on in that scene."""
    place = place_of(table, tracker, table.state.ledger)
    if place:
        timer = Timer(purpose="resume", tracker_id=tracker.id, due=table.timers.now, place=place)
        table.timers.put(timer)


def overdue_tracker_ids(table: WorkingCopy) -> set[str]:
    """Return the ids of the trackers that still wait for a player, though past their deadline."""
    pace = table.stored_or(Pace())
    if not pace.deadline:
        return set()
    overdue_ids = set()
    for tracker in table.in_any_scene(Tracker):
        waits_for_player = any(wait.member for wait in public_waits(tracker))
        if not waits_for_player:
            continue
        # A wait gets a deadline timer wherever timers can run, so a missing one has run out.
        can_have_timers = place_of(table, tracker, table.state.ledger) is not None
        if can_have_timers and not table.timers.get("deadline", tracker.id):
            overdue_ids.add(tracker.id)
    return overdue_ids


def place_of(table: WorkingCopy, tracker: Tracker, ledger: Ledger) -> Place | None:
    """Return where a tracker's timed messages go, or None if nobody has played in its scene.

    A place's `home` is the same as its `channel`, except that a public thread's is its parent.
    """
    if tracker.scene == table.scene:
        return table.state.place
    if tracker.scene is None:  # It is in the table's main channel, or in every scene.
        main_channel = table.state.id  # A table has the id of its channel.
        return Place(channel=main_channel, home=main_channel)
    log = ledger.scene_logs.get(tracker.scene)
    if log is None or not log.home:
        return None
    return Place(channel=tracker.scene, home=log.home)
