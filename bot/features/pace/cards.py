"""Define the Nudge button, which pings whoever is awaited, and choose the cards that have it."""

from bot.cards.buttons import Button, ButtonRow
from bot.table.seen import Seen
from bot.table.timers import Pace
from bot.table.tracker import Tracker, public_waits

NUDGE = Button("nudge", "Nudge")


def nudge_button(tracker: Tracker, view: Seen, is_brought_up: bool) -> ButtonRow:
    """Return the Nudge button for the card of a tracker that waits for someone, if play is slow.

    Play counts as slow if the table has set a reminder or a deadline with `/table pace`, or if a
    member has asked to see this card again (`is_brought_up`), as from the board's menu.
    """
    if not public_waits(tracker):
        return ()
    pace = view.stored_or(Pace())
    has_reminder_or_deadline = pace.nudge or pace.deadline
    if has_reminder_or_deadline or is_brought_up:
        return (NUDGE(tracker.id),)
    return ()
