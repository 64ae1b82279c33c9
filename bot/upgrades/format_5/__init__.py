"""Database 0006 and export 5, of release 2.0: what is private now is so in old history too."""

from collections.abc import Iterable

from bot.upgrades import Json
from bot.upgrades.format_5.attendance import Attendances
from bot.upgrades.format_5.channels import Channels
from bot.upgrades.format_5.secrets import Npcs, private_lines, with_readers_mended


class TableUpgrade:
    """Upgrades one table, which takes two passes over its history, each oldest first.

    Give every entry to `survey`, then each to `entry`, and only then call the other methods.
    """

    def __init__(
        self, trackers: Iterable[Json], table_id: int | None = None, linked: Iterable[int] = ()
    ) -> None:
        """Take the table's open trackers. An export tells neither its channel nor its links."""
        self._npcs = Npcs(trackers)
        self._channels = Channels(table_id, linked)
        self._attendances = Attendances()
        self._wrapped_up_in: str | None = None

    def survey(self, entry: Json) -> None:
        """Learn from an entry which channels were linked."""
        self._channels.survey(entry)

    def entry(self, entry: Json) -> Json:
        """Return the upgraded entry, which equals the old one if that needs no change."""
        upgraded = entry | {"lines": private_lines(entry, self._npcs)}
        linked = self._channels.linked_channel_of(entry)
        if linked:
            upgraded["linked"] = linked
        self._attendances.take(upgraded)
        if _is_wrap_up_outside_scenes(entry):
            self._wrapped_up_in = linked
        return upgraded

    def tracker(self, tracker: Json) -> Json:
        """Return a tracker of the table, upgraded."""
        if tracker["kind"] == "wrap-up" and self._wrapped_up_in and not tracker.get("of_scene"):
            return tracker | {"of_linked": self._wrapped_up_in}
        return with_readers_mended(tracker)

    def attendances(self) -> Json:
        """Return who has been where, for the ledger or the export."""
        return self._attendances.as_json()


def upgraded_reversal(reversal: Json) -> Json:
    """Upgrade what an undo would restore."""
    if not reversal.get("before"):
        return reversal
    return reversal | {"before": with_readers_mended(reversal["before"])}


def _is_wrap_up_outside_scenes(entry: Json) -> bool:
    if entry.get("scene") or entry.get("undone"):
        return False
    return any(line["text"].startswith("**Wrap-up**: ") for line in entry["lines"])
