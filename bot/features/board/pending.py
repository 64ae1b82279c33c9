"""Find and list what waits for one member, for a recap and for the panel of `/play`.

A tracker is anything that a table stores, such as a fight or a call for rolls. `view` is the table
as that member, the reader, may see it from their present scene.
"""

from collections.abc import Iterable, Set
from typing import NamedTuple

from bot.features.board.cards import board_row
from bot.table.members import absences, waits_of
from bot.table.seen import Seen
from bot.table.text import count, join_words
from bot.table.tracker import Tracker

AWAY = "You are away until you act, or use `/table away back:True`."


class Pending(NamedTuple):
    """What the reader of a view must or may act on."""

    here: list[Tracker]
    elsewhere: dict[int, list[Tracker]]
    """What waits for them in other scenes, by channel."""
    overdue: Set[str]
    """The ids of the trackers that are past a deadline."""


def pending_for_reader(view: Seen, table_id: int, overdue: Set[str]) -> Pending:
    """Collect what waits for the reader in any scene, and what they may roll for in this one."""
    pending = Pending(here=[], elsewhere={}, overdue=overdue)
    for tracker in view.in_any_scene(Tracker):
        is_awaited = _is_reader_awaited(view, tracker, overdue)
        if tracker.is_in(view.scene):
            if is_awaited or _is_reader_invited(view, tracker):
                pending.here.append(tracker)
        elif is_awaited:
            # A scene's id is its channel's. A tracker with no scene is in the table's own channel.
            channel = tracker.scene or table_id
            pending.elsewhere.setdefault(channel, []).append(tracker)
    return pending


def _is_reader_awaited(view: Seen, tracker: Tracker, overdue: Set[str]) -> bool:
    """Whether the tracker waits for the reader. Anything overdue also waits for every GM."""
    awaited_members = {wait.member for wait in waits_of(view, tracker)}
    if view.audience.member in awaited_members:
        return True
    if not view.audience.gm:
        return False
    awaits_any_gm = None in awaited_members  # A wait that names no member is for a GM.
    return awaits_any_gm or tracker.id in overdue


def _is_reader_invited(view: Seen, tracker: Tracker) -> bool:
    """Whether the reader is a player who may roll, though nobody waits for them."""
    member = view.audience.member
    if member is None or view.audience.gm:
        return False
    return tracker.invites(member)


def how_much_waits(pending: Pending) -> str:
    """Write the end of a headline, such as "2 things wait for you here"."""
    if pending.here:
        things_wait = count(len(pending.here), "thing waits", "things wait")
    else:
        things_wait = "nothing waits"
    if pending.elsewhere:  # The count leaves out what waits in other scenes.
        return f"{things_wait} for you here"
    return f"{things_wait} for you"


def rows_for_here(pending: Pending, view: Seen, most: int) -> list[str]:
    """List the first `most` things that wait in this scene, after a reminder if they are away."""
    rows = []
    if view.audience.member in absences(view):
        rows.append(AWAY)
    for tracker in pending.here[:most]:
        if _is_reader_awaited(view, tracker, pending.overdue):
            rows.append(board_row(tracker, view))
        else:
            rows.append(f"- {tracker.summary(view)}\n  You may roll too.")
        if tracker.id in pending.overdue:
            rows.append("  The deadline has passed.")
    if len(pending.here) > most:
        rows.append("More waits on `/board`.")
    return rows


def awaited_in(channels: Iterable[int]) -> str:
    """Write the sentence that sends the reader to these channels, or nothing if there are none."""
    mentions = [f"<#{channel}>" for channel in sorted(channels)]
    if not mentions:
        return ""
    return f"You are awaited in {join_words(mentions)}."
