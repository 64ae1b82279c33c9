"""Bring an export of any version to the present one."""

from collections.abc import Iterator
from typing import Protocol

from bot.upgrades import Json
from bot.upgrades.format_5 import TableUpgrade

VERSION = 5
"""The present format. Each step below names its own, since it must not change when this does."""


class History(Protocol):
    """An export's entries, oldest first. There may be too many to hold as JSON all at once."""

    def __iter__(self) -> Iterator[Json]:
        """Yield each entry. The entries have been validated already."""

    def replace(self, index: int, entry: Json) -> None:
        """Replace the entry at this index."""


class Damaged(Exception):
    """A tracker lacks a part that its upgrade needs, or has one of the wrong type."""


def upgrade_export(export: Json, history: History) -> Json:
    """Return an export in the present format, and upgrade its history in place.

    The file's trackers have not been validated yet, since that can be done only in the present
    format. An error during the upgrade is therefore blamed on the file, and raised as `Damaged`.
    """
    try:
        if export["version"] < 5:
            export = _to_format_5(export, history)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Damaged from error
    return export


def _to_format_5(export: Json, history: History) -> Json:
    """Go through the history twice: once to learn about the table, and once to rewrite entries."""
    upgrade = TableUpgrade(export["trackers"])
    for entry in history:
        upgrade.survey(entry)
    for index, old_entry in enumerate(history):
        new_entry = upgrade.upgrade_entry(old_entry)
        if new_entry != old_entry:
            history.replace(index, new_entry)
    return export | {
        "version": 5,
        "trackers": upgrade.upgrade_trackers(),
        "attendances": upgrade.attendances(),
    }
