"""Work out which old entries were made in a linked channel.

An old entry has its channel, but not what that was: the table's own, a public thread, or a linked
one. If nothing was ever linked, all are the table's. Otherwise each other channel keeps its own.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.upgrades import Json

# Users' text cannot forge these, because its angle brackets are escaped.
ACTOR = r"<@\d+ (?:\\.|[^\\>])*+>"
LINK = re.compile(rf"{ACTOR} (?:un)?linked <#\d+>(?: to the table of <#(?P<table>\d+)>)?")
IMPORT = re.compile(rf"{ACTOR} replaced this table with an import")
ERASE = re.compile(rf"{ACTOR} erased this table")


@dataclass
class Period:
    """The history between two imports, since each import may have come from another channel."""

    own_channel: str | None = None
    has_links: bool = False
    has_start: bool = False
    """It goes back to the table's first entry, so that it shows every link."""
    entries: Counter[str] = field(default_factory=Counter)
    """How many were made in each channel, outside scenes."""

    def is_own(self, channel: str) -> bool:
        """Tell whether a channel is surely the table's own, or one of its public threads."""
        if self.has_start and not self.has_links:
            return True
        if self.own_channel:
            return channel == self.own_channel
        busiest, _ = self.entries.most_common(1)[0]
        return channel == busiest


class Channels:
    """Surveys a table's history, and then tells the linked channel of each entry in turn."""

    def __init__(self, table_id: int | None, linked: Iterable[int]) -> None:
        self._table_id = table_id
        self._is_linked_now = any(linked)
        self._periods = [Period()]
        self._reached = 0

    def survey(self, entry: Json) -> None:
        """Take in the next entry of the first pass."""
        if _says(entry, IMPORT):
            self._periods.append(Period())
        period = self._periods[-1]
        if entry["label"] == "1" and not _says(entry, ERASE):
            period.has_start = True
        link = _says(entry, LINK)
        if link:
            period.has_links = True
            period.own_channel = link["table"] or period.own_channel
        if entry.get("channel") and not entry.get("scene"):
            period.entries[entry["channel"]] += 1

    def linked_channel_of(self, entry: Json) -> str | None:
        """Return the channel in which alone players may read the next entry of the second pass."""
        if _says(entry, IMPORT):
            self._reached += 1
        channel: str | None = entry.get("channel")
        if channel is None or entry.get("scene") or self._present_period().is_own(channel):
            return None
        return channel

    def _present_period(self) -> Period:
        period = self._periods[self._reached]
        if self._table_id and period is self._periods[-1]:  # The database knows more of this one.
            period.own_channel = str(self._table_id)
            period.has_links = period.has_links or self._is_linked_now
            period.has_start = True
        return period


def _says(entry: Json, sentence: re.Pattern[str]) -> re.Match[str] | None:
    for line in entry["lines"]:
        found = sentence.match(line["text"])
        if found:
            return found
    return None
