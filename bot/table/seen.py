"""Filter a view for an audience. A card gets its state in no other way."""

from dataclasses import dataclass
from typing import Any, Literal

from bot.table.character import Npc
from bot.table.house import HouseRules, RuleOption
from bot.table.index import T
from bot.table.refusal import Refusal
from bot.table.tracker import Tracker
from bot.table.values import Audience, Person
from bot.table.view import View, gathered_in, people_in


@dataclass(frozen=True)
class SheetRules:
    """The house rule on who reads a player's sheet."""

    sheets: Literal["private", "open"] = "private"


SHEET_RULES = HouseRules(
    key="reading",
    title="Sheets",
    default=SheetRules(),
    options=(RuleOption("sheets", "Who reads a sheet: its player and the GMs, or everyone"),),
)


class Seen(View):
    """A view without whatever its audience may not see.

    A `Table` is no `Seen`, so the type checker stops one from reaching a card.
    """

    def __init__(self, view: View, audience: Audience) -> None:
        assert view.shows_secrets or not audience.gm, "what is hidden stays hidden"
        super().__init__(view._index, view.games, view.scene, view._attendances)
        self._whole = View.in_scene(view, view.scene)
        has_open_sheets = SHEET_RULES.at(self._whole).sheets == "open"
        self.audience = Audience(audience.gm, audience.member, view.scene, has_open_sheets)

    @property
    def shows_secrets(self) -> bool:
        """Tell whether the audience is the GMs."""
        return self.audience.gm

    def shows_sheet_of(self, who: Person) -> bool:
        """Tell whether the audience may read someone's sheet."""
        return self.audience.may_read_sheet_of(who)

    def in_scene(self, scene: int | None) -> "Seen":
        """Return the same audience's view of another scene."""
        return Seen(self._whole.in_scene(scene), self.audience)

    def filtered(self, tracker: T) -> T | None:
        """Return a tracker as the audience may see it here, or None if they may not know of it."""
        if self.audience.gm:
            return tracker
        seen = tracker.seen_by(self.audience)
        if seen and seen.holder and seen.is_in_every_scene and not self.has_appeared(seen.holder):
            return None
        return seen

    def _visible(self, trackers: list[T]) -> list[T]:
        return list(filter(None, map(self.filtered, trackers)))

    def has_appeared(self, who: Person) -> bool:
        """Tell whether the players of this scene know of someone. They know every member."""
        if who.member or who.key in self.attendance.npcs:
            return True
        if any(sheet.has_appeared(self) for sheet in self._whole.held(Npc, who)):
            return True
        for bucket in self._index.buckets(object, [self.scene]):
            if who.key in gathered_in(bucket, people_in, with_secrets=False):
                return True
        return False

    def people(self) -> list[Person]:
        """List those in the trackers whom the audience knows of."""
        if self.audience.gm:
            return super().people()
        return [who for who in super().people() if self.has_appeared(who)]

    def listed(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind that belong on a list here, such as the board."""
        found: list[Any] = self.all(kind)
        return [tracker for tracker in found if self.lists(tracker)]

    def lists(self, tracker: Tracker) -> bool:
        """Tell whether a tracker belongs on a list here.

        What follows a character counts in every scene, but is news only where it happened.
        """
        who = tracker.holder
        if who is None or not tracker.follows_holder:
            return True
        if who.member and who.member == self.audience.member and not self.audience.gm:
            return True
        if tracker.is_part_of_sheet and not self.shows_sheet_of(who):
            return False
        if tracker.changed_in == self.scene:
            return True
        if tracker.changed_in and not self.audience.gm:
            return False
        return self.scene is None or self._is_present(who)

    def _is_present(self, who: Person) -> bool:
        if who.member:
            return who.member in self.attendance.members
        return self.has_appeared(who)


OUT_OF_DATE = "That card is out of date. This is how it stands."


class Outdated(Refusal):
    """This refusal answers a press on an old card, and shows the tracker as it now stands."""

    def __init__(self, message: str, tracker: Tracker, seen: Seen) -> None:
        super().__init__(message)
        self.tracker_id = tracker.id
        self.seen = seen
