"""Listing one kind of tracker, privately."""

from bot.table.table import Table
from bot.table.tracker import Tracker


def show_all(table: Table, kind: type[Tracker], if_none: str) -> None:
    seen = table.seen
    for line in [f"- {tracker.summary(seen)}" for tracker in seen.all(kind)] or [if_none]:
        table.whisper(line)
