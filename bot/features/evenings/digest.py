"""The digest of recent play, from which both a wrap-up and a recap are written.

A wrap-up is the GM's public summary of an evening. A recap catches one member up.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.evenings.news import News
from bot.features.evenings.stretch import MOST_ENTRIES, Stretch
from bot.features.evenings.trackers import WrapUp
from bot.table.text import count


class Digest(NamedTuple):
    """A run of recent journal entries, and the net changes that they made."""

    stretch: Stretch
    """A summary of the entries. Its `start` says what kind of point they go back to."""
    news: list[News]
    """One line for each tracker that has changed, the most important first."""
    revision: int
    """The table's revision when the journal was read."""
    last_wrap_up: WrapUp | None
    """The last wrap-up of this scene or channel."""

    @property
    def span_text(self) -> str:
        """A phrase for how far back the digest looks, such as `since the last wrap-up`."""
        start = self.stretch.start
        if start == "wrap-up":
            return "since the last wrap-up"
        if start == "own entry":
            return "since you last acted"

        from_date = ""
        if self.stretch.first_entry_at:
            timestamp = int(self.stretch.first_entry_at.timestamp())
            from_date = f" (from <t:{timestamp}:D>)"  # Discord shows this tag as a date.
        if start == "beginning":
            return f"since play began here{from_date}"
        if start == "import":
            return f"since the import{from_date}"
        # The only other start is "limit": there were more entries than a digest reads.
        return f"in the last {MOST_ENTRIES:,} entries{from_date}"


def news_rows(all_news: Sequence[News], limit: int) -> list[str]:
    """List up to `limit` changes, and then say how many are left out."""
    rows = [f"- {news.text}" for news in all_news[:limit]]
    left_out = len(all_news) - limit
    if left_out > 0:
        more_changes = count(left_out, "more change")
        rows.append(f"- and {more_changes}: see `/history`")
    return rows
