"""Keep the list of a table's GMs."""

from typing import ClassVar

from bot.table.index import SHARED, TrackerIndex
from bot.table.tracker import Quota, Tracker
from bot.table.values import Person


class Gms(Tracker):
    """This lists the appointed GMs. It exists once the table has had one, even if none is left."""

    kind: str = "gms"
    seats: tuple[Person, ...] = ()
    """These are the members who were appointed. Others may be GMs by the server's GM role."""
    last: Person | None = None
    """This is the GM who last acted, and so the one to ping."""

    noun: ClassVar[str] = "list of GMs"
    quota: ClassVar[Quota | None] = None
    is_permanent: ClassVar[bool] = True

    @property
    def is_in_every_scene(self) -> bool:
        """Say that every scene has the same GMs."""
        return True


NO_GMS = Gms()


def gms_in(trackers: TrackerIndex[Tracker]) -> Gms:
    """Return the table's GMs, or `NO_GMS` if it never had one."""
    found = trackers.of_kind(Gms, (SHARED,))
    return found[0] if found else NO_GMS


class SeatRequest(Tracker):
    """A member's request to be the first GM, kept for its Agree button."""

    kind: str = "seat-request"
    holder: Person
    players: tuple[Person, ...] = ()
    """Those who had played before it, and so may agree."""

    noun: ClassVar[str] = "request"

    @property
    def is_open(self) -> bool:
        """Say that only its button needs it."""
        return False
