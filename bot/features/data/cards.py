"""Build the cards of export, import and erase."""

from typing import NamedTuple

from bot.cards.buttons import Button
from bot.cards.parts import Card
from bot.features.data.archive import Export, Replacement
from bot.table.text import count

CONFIRM = Button("table.confirm", "Confirm", style="danger")
CANCEL = Button("table.cancel", "Cancel")

FILE_NAME = "tallykeeper-table.json"
PLAYED_SINCE = "That question is out of date. This is how the table stands."
"""Heads the question when it is asked again, because the table changed before Confirm."""


class Loss(NamedTuple):
    """What an erase or an import would take away."""

    sheets: int
    scenes: int
    trackers: int
    entries: int

    def __str__(self) -> str:
        parts = []
        if self.sheets:
            parts.append(count(self.sheets, "sheet"))
        if self.scenes:
            parts.append(count(self.scenes, "scene"))
        if self.trackers:
            parts.append(count(self.trackers, "open tracker"))
        parts.append(count(self.entries, "history entry", "history entries"))
        return ", ".join(parts)


def confirmation_card(
    replacement: Replacement | None, loss: Loss, export: Export, token: str, revision: int
) -> Card:
    """Build the question before an import or, with no `replacement`, before an erase.

    `token` identifies the import or erase that awaits the answer. Confirm works only while the
    table is still at `revision`, that is, unchanged. `export` is attached as a backup.
    """
    title = "Erase this table?"
    paragraphs = []
    if replacement:
        title = "Replace this table?"
        trackers = count(replacement.tracker_count, "tracker")
        entries = count(replacement.entry_count, "history entry", "history entries")
        paragraphs.append(f"Your file holds {trackers} and {entries}.")
    paragraphs.append(f"**These would go:** {loss}, and the house rules. The GMs stay.")
    paragraphs.append(f"The attached file is the table as it is now. {_describe_file(export)}")
    buttons = (CONFIRM(token, revision), CANCEL(token))
    return Card(
        title=title,
        body="\n\n".join(paragraphs),
        rows=(buttons,),
        colour="red",
        private=True,
        file=(FILE_NAME, export.data),
    )


def export_card(export: Export) -> Card:
    return Card(
        title="Export", body=_describe_file(export), private=True, file=(FILE_NAME, export.data)
    )


def _describe_file(export: Export) -> str:
    description = "It holds the table's secrets too. `/table import` brings it back."
    if export.dropped_entry_count:
        entries = count(export.dropped_entry_count, "entry", "entries")
        description += f" To fit, it leaves out the oldest {entries} of history."
    return description
