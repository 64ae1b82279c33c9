"""Upgrade a table to the format of release 2.0: database migration 0006, and export version 5.

A table has trackers (its clocks, sheets and so on) and a history of entries. Each entry has
reversals, which hold the trackers that it changed as they were before, for undo.

The modules do these steps:

- `secrets`, `channels` and `attendance` apply the present rules of privacy to old history.
- `shapes` and `sheets` rewrite the trackers of releases 1.0 and 1.1 in the present shape.
- `stress` moves a heist character's Stress and Edge in among their other tracks.
- `names` renames a few stored kinds and fields.
"""

from collections.abc import Iterable, Sequence

from bot.upgrades import Json
from bot.upgrades.format_5.attendance import Attendances
from bot.upgrades.format_5.channels import Channels
from bot.upgrades.format_5.names import (
    reversal_with_new_names,
    timer_with_new_purpose,
    with_new_names,
)
from bot.upgrades.format_5.secrets import Npcs, lines_with_secrets_hidden, with_reader_corrected
from bot.upgrades.format_5.shapes import Shapes, reshape_reversal
from bot.upgrades.format_5.stress import StressMove

CLOSED_KINDS = ("retry", "secret-roll")
"""The only kinds of closed (finished) tracker that need upgrading."""
WRAP_UP_HEADLINE_START = "**Wrap-up**: "
"""An old entry that published a wrap-up has a line that starts with this."""


class TableUpgrade:
    """Upgrades one table.

    The methods depend on each other, so call them in this order:

    1. `survey` with every entry, oldest first.
    2. `upgrade_entry` with every entry again, oldest first.
    3. `upgrade_trackers` and `attendances`.
    4. `upgrade_reversals` for every entry, newest first.
    """

    def __init__(
        self, trackers: Sequence[Json], table_id: int | None = None, linked: Iterable[int] = ()
    ) -> None:
        """Take the table's open trackers, its channel's id, and the ids of its linked channels.

        A linked channel plays at this table too. For an export, none of these ids is known.
        """
        self._trackers = trackers
        self._npcs = Npcs(trackers)
        self._shapes = Shapes(trackers)
        reshaped_trackers = [self._shapes.reshape(tracker) for tracker in trackers]
        self._stress = StressMove(reshaped_trackers)
        self._channels = Channels(table_id, linked)
        self._attendances = Attendances()
        self._last_wrap_up_channel: str | None = None
        """The linked channel of the last `/wrapup` outside scenes. None for the table's own."""

    def survey(self, entry: Json) -> None:
        """Learn from an entry which channels were linked."""
        self._channels.survey(entry)

    def upgrade_entry(self, entry: Json) -> Json:
        """Return the upgraded entry, which equals the old one if that needs no change."""
        upgraded = entry | {"lines": lines_with_secrets_hidden(entry, self._npcs)}
        linked_channel = self._channels.linked_channel_of(entry)
        if linked_channel:
            upgraded["linked"] = linked_channel
        self._attendances.record(upgraded)
        if _is_wrap_up_outside_scenes(entry):
            self._last_wrap_up_channel = linked_channel
        return upgraded

    def upgrade_trackers(self) -> list[Json]:
        """Return the trackers that were given, upgraded and in order, and then any new ones."""
        upgraded = []
        for old_tracker in self._trackers:
            tracker = self.upgrade_lone_tracker(old_tracker)
            # A wrap-up did not record which linked channel it was for, so the history supplies it.
            is_tables_wrap_up = tracker["kind"] == "wrap-up" and not tracker.get("of_scene")
            if is_tables_wrap_up and self._last_wrap_up_channel:
                tracker = tracker | {"of_linked": self._last_wrap_up_channel}
            upgraded.append(tracker)
        upgraded = self._stress.upgrade_trackers(upgraded)
        return [with_new_names(tracker) for tracker in upgraded]

    def upgrade_lone_tracker(self, tracker: Json) -> Json:
        """Apply the steps that involve no other tracker. A closed tracker needs no more."""
        reshaped = self._shapes.reshape(tracker)
        # A private roll that a GM made for a character is for that GM to read, and not its player.
        return with_reader_corrected(reshaped)

    def upgrade_reversals(self, reversals: Sequence[Json], *, is_undone: bool) -> list[Json]:
        """Upgrade what undoing an entry would restore. Call it for each entry, newest first.

        Moving Stress needs the trackers as they stood before each entry, and works those out by
        stepping back through the history. It must not step back over an entry that `is_undone`.
        """
        upgraded = []
        for old_reversal in reversals:
            reversal = reshape_reversal(old_reversal)
            if reversal["before"]:
                reversal = reversal | {"before": self.upgrade_lone_tracker(reversal["before"])}
            upgraded.append(reversal)
        upgraded = self._stress.upgrade_reversals(upgraded, is_undone=is_undone)
        return [reversal_with_new_names(reversal) for reversal in upgraded]

    def attendances(self) -> Json:
        """Return which members have been in each scene or channel, for the ledger or the export."""
        return self._attendances.as_json()


def upgraded_ledger(ledger: Json, attendances: Json) -> Json:
    """Upgrade a table's bookkeeping.

    The table's own pinned board (`pin`) and those of its scenes (`scene_pins`) become one list.
    `attendances` are added, and a timer's purpose may be renamed.
    """
    upgraded = dict(ledger)
    own_pin = upgraded.pop("pin", None)
    pins = upgraded.pop("scene_pins", [])
    if own_pin:
        pins = [own_pin, *pins]
    if pins:
        upgraded["pins"] = pins
    if attendances:
        upgraded["attendances"] = attendances
    if "timers" in ledger:
        upgraded["timers"] = [timer_with_new_purpose(timer) for timer in ledger["timers"]]
    return upgraded


def _is_wrap_up_outside_scenes(entry: Json) -> bool:
    if entry.get("scene") or entry.get("undone"):
        return False
    return any(line["text"].startswith(WRAP_UP_HEADLINE_START) for line in entry["lines"])
