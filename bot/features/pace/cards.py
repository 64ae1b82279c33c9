"""The Nudge button."""

from bot.cards.buttons import Button, Row
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS

NUDGE = Button("nudge", "Nudge")


def nudge_button(tracker: Tracker) -> Row:
    seen = tracker.seen_by(PLAYERS) if tracker.waits() else None
    return (NUDGE(tracker.id),) if seen and seen.waits() else ()
