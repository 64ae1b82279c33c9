"""Work out which old entries were made in a linked channel.

A linked channel shares another channel's table, but its entries are shown only there. An old entry
records its channel's id, but not whether that was the table's own, a public thread, or linked.
If nothing was ever linked, every entry counts as the table's own. Otherwise every channel but the
table's own counts as linked.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.upgrades import Json

ESCAPED_NAME = r"(?:\\.|[^\\>])*+"  # Everything up to the first unescaped `>`.
# A member in stored text: `<@123 Ana>`. Angle brackets that users type are escaped, so they cannot
# forge this, or the sentences below that start with it.
ACTOR = rf"<@\d+ {ESCAPED_NAME}>"
# "<@123 Ana> linked <#45> to the table of <#67>", or "<@123 Ana> unlinked <#45>".
LINK = re.compile(rf"{ACTOR} (?:un)?linked <#\d+>(?: to the table of <#(?P<table>\d+)>)?")
IMPORT = re.compile(rf"{ACTOR} replaced this table with an import")
ERASE = re.compile(rf"{ACTOR} erased this table")

FIRST_LABEL = "1"
"""The number that a table's first entry is shown under."""


@dataclass
class Period:
    """The history between two imports, since each import may have come from another channel."""

    own_channel: str | None = None
    """The table's own channel, if that is known."""
    has_links: bool = False
    is_complete: bool = False
    """Whether no link can have been missed, as when it goes back to the table's first entry."""
    entries_by_channel: Counter[str] = field(default_factory=Counter)
    """How many entries were made in each channel, not counting those in scenes."""

    def is_own(self, channel: str) -> bool:
        """Whether a channel counts as the table's own, or one of its public threads."""
        if self.is_complete and not self.has_links:
            return True
        if self.own_channel:
            return channel == self.own_channel
        # With nothing else to go by, the busiest channel is taken for the table's own.
        busiest_channel, _ = self.entries_by_channel.most_common(1)[0]
        return channel == busiest_channel


class Channels:
    """Finds each entry's linked channel, in two passes over the history, both oldest first."""

    def __init__(self, table_id: int | None, linked_channel_ids: Iterable[int]) -> None:
        self._table_id = table_id
        """The id of the table's own channel, or None for an export, which does not record it."""
        self._has_links_now = len(list(linked_channel_ids)) > 0
        self._periods = [Period()]
        self._period_index = 0
        """Which period the second pass has reached."""

    def survey(self, entry: Json) -> None:
        """Take the next entry of the first pass, and record its channel and any link it made."""
        if _find_sentence(entry, IMPORT):
            self._periods.append(Period())
        period = self._periods[-1]
        # An erase restarts the numbering, but a link from before it may still stand.
        if entry["label"] == FIRST_LABEL and not _find_sentence(entry, ERASE):
            period.is_complete = True
        link = _find_sentence(entry, LINK)
        if link:
            period.has_links = True
            if link["table"]:
                period.own_channel = link["table"]
        if entry.get("channel") and not entry.get("scene"):
            period.entries_by_channel[entry["channel"]] += 1

    def linked_channel_of(self, entry: Json) -> str | None:
        """Take the next entry of the second pass, and return the linked channel that it is from.

        Return None if the entry was made in a scene, or in the table's own channel.
        """
        if _find_sentence(entry, IMPORT):
            self._period_index += 1
        channel: str | None = entry.get("channel")
        if channel is None or entry.get("scene"):
            return None
        if self._current_period().is_own(channel):
            return None
        return channel

    def _current_period(self) -> Period:
        """Return the period that the second pass has reached.

        If that is the latest, first update it with the channel and links that the table has now.
        """
        period = self._periods[self._period_index]
        is_last_period = period is self._periods[-1]
        if is_last_period and self._table_id:
            period.own_channel = str(self._table_id)
            # A link from before the period either stands now, or was unlinked during it.
            period.is_complete = True
            if self._has_links_now:
                period.has_links = True
        return period


def _find_sentence(entry: Json, sentence: re.Pattern[str]) -> re.Match[str] | None:
    """Return the match for the entry's first line that starts with the sentence, or None."""
    for line in entry["lines"]:
        match = sentence.match(line["text"])
        if match:
            return match
    return None
