"""Listing one kind of tracker, privately."""

from bot.play.table import Table
from bot.play.tracker import Tracker


def show_all(table: Table, kind: type[Tracker], if_none: str) -> None:
    seen = table.seen
    for line in [f"- {tracker.summary(seen)}" for tracker in seen.all(kind)] or [if_none]:
        table.whisper(line)
