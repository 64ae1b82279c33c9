"""Say who may press a button. Each handler declares one of these, and the dispatcher checks it."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.table.people import require_player_or_gm
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.tracker import Tracker


@dataclass(frozen=True)
class Anyone:
    """Anyone may press it. Its move may still ask more, such as a place in the team."""


@dataclass(frozen=True)
class Holder:
    """The button is for whomever its tracker `acts_for`, or for a GM in their place."""

    def check(self, table: Table, tracker_id: str) -> None:
        """Refuse anyone else. If the tracker is gone, the handler knows best what to say."""
        tracker = table.get(Tracker, tracker_id)
        if tracker is None or tracker.acts_for is None:
            return
        if table.seen.get(Tracker, tracker_id) is None:
            raise Refusal("That is no longer at this table. See `/board`.")
        require_player_or_gm(table, tracker.acts_for, f"act for {tracker.acts_for}")


@dataclass(frozen=True)
class GmOnly:
    """The button is a GM's. `act` completes "Only a GM can …"."""

    act: str

    def check(self, table: Table, tracker_id: str) -> None:
        """Refuse anyone else."""
        table.require_gm(self.act)


Right: TypeAlias = Anyone | Holder | GmOnly
ANYONE = Anyone()
HOLDER = Holder()
