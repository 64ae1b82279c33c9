"""List the trackers of one kind, in private."""

from bot.table.table import Table
from bot.table.tracker import Tracker


def show_all(table: Table, kind: type[Tracker], title: str, if_none: str) -> None:
    """Whisper the summary of each tracker of this kind that the actor may see."""
    seen = table.seen
    found = seen.listed(kind)
    table.whisper.verdict(f"{title}: {len(found)}" if found else if_none)
    for tracker in found:
        table.whisper.change(f"- {tracker.summary(seen)}")
