"""Whom a move pings: those whose turn it has just become."""

from collections.abc import Iterable

from bot.table.journal import Change
from bot.table.state import Gms
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS


def newly_awaited(changes: Iterable[Change]) -> set[int | None]:
    return {who for c in changes for who, _ in _turns(c.after) - _turns(c.before)}


def members_of(awaited: Iterable[int | None], gms: Gms) -> set[int]:
    """None stands for the GM who last acted."""
    gm = gms.last or next(iter(gms.seats), None)
    return set(filter(None, (member or (gm.member if gm else None) for member in awaited)))


def _turns(tracker: Tracker | None) -> set[tuple[int | None, str]]:
    """By member, with None for a GM: a ruling, or an NPC's roll."""
    seen = tracker.seen_by(PLAYERS) if tracker else None
    waits = seen.waits() if seen else []
    return {(wait.person.member if wait.person else None, wait.what) for wait in waits}
