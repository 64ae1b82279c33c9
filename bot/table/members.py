"""Store who the GMs are and who is away, and work out whom a tracker then waits for."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from bot.table.index import EVERY_SCENE, TrackerIndex
from bot.table.text import join_words
from bot.table.tracker import Quota, Tracker, Wait
from bot.table.values import Person, stored_as
from bot.table.view import View


class Gms(Tracker):
    """The table's GMs. It exists once the table has had one, even if none is left."""

    kind: str = "gms"
    appointed: tuple[Person, ...] = ()
    """The members who were appointed. Others may be GMs by the server's GM role."""
    last_active: Annotated[Person | None, stored_as("last")] = None
    """The GM who last acted, and so the one to ping."""

    noun: ClassVar[str] = "list of GMs"
    quota: ClassVar[Quota | None] = None  # It counts toward no limit on trackers.
    is_permanent: ClassVar[bool] = True  # Undo, export, import and erase leave it as it is.

    @property
    def is_in_every_scene(self) -> bool:
        return True


NO_GMS = Gms()


def gms_in(trackers: TrackerIndex[Tracker]) -> Gms:
    """Return the table's GMs, or `NO_GMS` if it never had one."""
    stored = trackers.of_kind(Gms, scenes=(EVERY_SCENE,))
    return stored[0] if stored else NO_GMS


class GmRequest(Tracker):
    """A member's request to be the first GM, kept for its Agree button."""

    kind: str = "gm-request"
    holder: Person
    players: tuple[Person, ...] = ()
    """Those who had played before the request, and so may agree."""

    noun: ClassVar[str] = "request"

    @property
    def is_open(self) -> bool:
        """It never counts as in play, so it is loaded only when its button is pressed."""
        return False


class Away(Tracker):
    """Marks a member as away, so that no scene waits for them."""

    kind: str = "away"
    holder: Person
    """The member, under a key such as `a123`. Their usual key is also their first character's, so
    deleting that character would delete the absence too."""

    noun: ClassVar[str] = "absence"
    board_section: ClassVar[str | None] = "Away"
    quota: ClassVar[Quota | None] = Quota(100, "members who are away")

    @property
    def is_in_every_scene(self) -> bool:
        return True

    @property
    def follows_holder(self) -> bool:
        """It belongs to a member and not to a character, so every scene's board lists it."""
        return False

    def people(self) -> list[Person]:
        """Add nobody to the people whom commands can name, since its holder is no character."""
        return []

    def summary(self, view: View) -> str:
        return f"{self.holder} is away"

    def news_of_removal(self, view: View) -> str:
        """Write what a recap says once the absence has been removed."""
        return f"{self.holder} is back"


def absences(view: View) -> dict[int | None, Away]:
    """Return the `Away` of each member who is away, by the member's id.

    No key is None. The type allows it so that an NPC's `member` can be looked up, and not found.
    """
    return view.gathered(Away, _by_member)  # Cached until an `Away` changes.


def _by_member(trackers: list[Away]) -> dict[int | None, Away]:
    return {away.holder.member: away for away in trackers if away.holder.member}


def is_away(view: View, who: Person) -> bool:
    """Whether this person's player is away."""
    return who.member in absences(view)


def _are_all_away(view: View, group: Tracker) -> bool:
    """Whether every player in the group is away. NPCs do not count."""
    return all(is_away(view, who) for who in group.people() if who.member)


def still_awaited(view: View, group: Tracker, missing: Sequence[Person]) -> list[Person]:
    """List those of the `missing` whom a group, such as a team roll, still waits for.

    Anyone who is away is skipped, unless all the group's players are. Then a GM must play them.
    """
    if _are_all_away(view, group):
        return list(missing)
    return [who for who in missing if not is_away(view, who)]


def waits_of(view: View, tracker: Tracker) -> list[Wait]:
    """List whom a tracker waits for, with a GM (a `person` of None) in place of anyone who is away.

    An optional wait is dropped instead, unless all the tracker's players are away.
    """
    waits = []
    for wait in tracker.waits():
        who = wait.person
        if who is None or not is_away(view, who):
            waits.append(wait)
            continue
        if wait.is_optional and not _are_all_away(view, tracker):
            continue
        gm_wait = Wait(
            person=None,
            ping_text=f"move for {who}, who is away",
            verb=f"act for {who}, who is away",
            number=wait.number,  # Such as the round, so that each round pings anew.
        )
        waits.append(gm_wait)
    return waits


def absence_notice(away: Sequence[Person]) -> str:
    """Write the sentence that says who is passed over, or nothing if nobody is."""
    if not away:
        return ""
    verb = "is" if len(away) == 1 else "are"
    return f"Without {join_words(away)}, who {verb} away."
