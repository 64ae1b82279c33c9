"""Keep a table's timers, for the automatic ticks, reminders and deadlines of its trackers.

A tracker is a stored thing, such as a clock or an action. Its *waits* are the people who must act
on it next. Timers are stored apart from trackers, in the table's ledger, which undo leaves alone.
So an undone tick does not fall due again, and sending a reminder never blocks an undo.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from bot.table.journal import Change
from bot.table.tracker import Quota, Tracker, public_waits
from bot.table.typed import format_span
from bot.table.values import Key, Snowflake, Value, stored_as
from bot.table.view import View

HOUR = 3600
CLOCK_SLACK = 60
"""Seconds by which the system clocks of two processes may differ."""
Span = Annotated[int, Field(ge=HOUR, le=366 * 24 * HOUR)]
"""A length of time in seconds, from an hour to a year."""
Purpose = Literal[
    "every",  # The tracker's `period_seconds` ends, as for a clock that ticks daily.
    "nudge",  # Those whom the tracker waits for are reminded.
    "deadline",  # The tracker goes on without them.
    "cooldown",  # The Nudge button may be pressed again.
    "resume",  # The tracker goes on at once without someone who was marked away in another scene.
]


class Place(NamedTuple):
    """The channel or thread where someone plays."""

    channel: Snowflake
    home: Snowflake
    """The same channel or, for a public thread, its parent."""


class Timer(Value):
    """When something about a tracker falls due, and where to post it."""

    purpose: Purpose
    tracker_id: Annotated[Key, stored_as("tracker")]
    due: int
    """When it falls due, in Unix seconds."""
    place: Place
    started: int = 0
    """When it was last set, in Unix seconds."""

    def corrected(self, now: int) -> "Timer":
        """Return the timer restarted from now, if a wrong system clock dated it in the future."""
        seconds_ahead = self.started - now
        if seconds_ahead <= CLOCK_SLACK:
            return self
        return self.but(started=now, due=self.due - seconds_ahead)


class Pace(Tracker):
    """How long a table waits before it nudges someone, and before it goes on without them."""

    kind: str = "pace"
    nudge: Span | None = None
    deadline: Span | None = None

    noun: ClassVar[str] = "pace"
    quota: ClassVar[Quota | None] = None  # It counts toward no limit on trackers.

    @property
    def is_in_every_scene(self) -> bool:
        return True

    def summary(self, view: View) -> str:
        nudge = format_span(self.nudge) if self.nudge else "off"
        deadline = format_span(self.deadline) if self.deadline else "off"
        return f"Nudge: {nudge} · deadline: {deadline}"


@dataclass(frozen=True)
class FallsDue:
    """The event that a tracker's `period_seconds` has passed, perhaps several times."""

    tracker: Tracker
    times: int


class Timers:
    """A table's timers while a move changes them. A tracker has at most one for each purpose."""

    def __init__(self, timers: Iterable[Timer], now: datetime) -> None:
        self.now = int(now.timestamp())
        self._timers: dict[tuple[Purpose, str], Timer] = {}
        for timer in timers:
            self._timers[timer.purpose, timer.tracker_id] = timer.corrected(self.now)
        self._is_review_requested = False

    @property
    def is_review_requested(self) -> bool:
        return self._is_review_requested

    def request_review_of_all(self) -> None:
        """Have `review` called for every tracker when the move ends, as an import needs."""
        self._is_review_requested = True

    def __iter__(self) -> Iterator[Timer]:
        """Go through a copy, so that the caller may start and stop timers meanwhile."""
        return iter(list(self._timers.values()))

    def get(self, purpose: Purpose, tracker_id: str) -> Timer | None:
        return self._timers.get((purpose, tracker_id))

    def put(self, timer: Timer) -> None:
        """Add a timer as started now, in place of any for the same tracker and purpose."""
        self._timers[timer.purpose, timer.tracker_id] = timer.but(started=self.now)

    def stop(self, purpose: Purpose, tracker_id: str) -> None:
        self._timers.pop((purpose, tracker_id), None)

    def start(self, purpose: Purpose, tracker_id: str, seconds: int | None, place: Place) -> None:
        """Start a timer from now. With no `seconds`, only stop the old one."""
        self.stop(purpose, tracker_id)
        if seconds:
            due = self.now + seconds
            self.put(Timer(purpose=purpose, tracker_id=tracker_id, due=due, place=place))

    def bring_forward(self, tracker_id: str, due: int) -> None:
        """Move a tracker's "every" timer earlier, to `due`, but not to before now."""
        timer = self.get("every", tracker_id)
        if timer and due < timer.due:
            self.put(timer.but(due=max(due, self.now)))

    def follow_change(self, change: Change, pace: Pace | None, place: Place) -> None:
        """Restart a changed tracker's timers, if it has a new period or waits for someone new."""
        self._follow_period(change, place)
        if pace:
            self._follow_waits(change, pace, place)

    def _follow_period(self, change: Change, place: Place) -> None:
        old_period = _period_if_open(change.before)
        new_period = _period_if_open(change.after)
        # A tracker gets no timer until somebody plays in its scene, as after an import.
        lacks_timer = bool(new_period) and not self.get("every", change.id)
        if new_period != old_period or lacks_timer:
            self.start("every", change.id, new_period, place)

    def _follow_waits(self, change: Change, pace: Pace, place: Place) -> None:
        # Nudges and deadlines are posted in public, so only what the players know of counts.
        old_waits = set(public_waits(change.before))
        new_waits = set(public_waits(change.after))
        if not new_waits:
            self._stop_nudge_and_deadline(change.id)
            return
        waits_for_someone_new = not new_waits.issubset(old_waits)
        # If both timers have run out and one awaited player acts, restart them for the others.
        has_run_out = not self.get("nudge", change.id) and not self.get("deadline", change.id)
        if waits_for_someone_new or (has_run_out and new_waits != old_waits):
            self._start_nudge_and_deadline(change.id, pace, place)

    def review(self, tracker: Tracker, pace: Pace | None, place: Place) -> None:
        """Restart a tracker's nudge and deadline, and start its period if that is not running.

        This is for when the table's pace changes, or the tracker's scene is first played in.
        """
        if tracker.is_open and not self.get("every", tracker.id):
            self.start("every", tracker.id, tracker.period_seconds, place)
        if pace is None or not public_waits(tracker):
            self._stop_nudge_and_deadline(tracker.id)
            return
        running_timer = self.get("deadline", tracker.id) or self.get("nudge", tracker.id)
        if running_timer:  # Go on posting where the old timer would have.
            place = running_timer.place
        self._start_nudge_and_deadline(tracker.id, pace, place)

    def _start_nudge_and_deadline(self, tracker_id: str, pace: Pace, place: Place) -> None:
        self.start("nudge", tracker_id, pace.nudge, place)
        self.start("deadline", tracker_id, pace.deadline, place)

    def _stop_nudge_and_deadline(self, tracker_id: str) -> None:
        self.stop("nudge", tracker_id)
        self.stop("deadline", tracker_id)


def _period_if_open(tracker: Tracker | None) -> int | None:
    if tracker is None or not tracker.is_open:
        return None
    return tracker.period_seconds
