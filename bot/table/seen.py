"""Filter a table's trackers down to what an audience may see. Cards are built only from this.

A tracker is anything that a table stores, such as a clock. Its holder is the character who has it.
"""

from dataclasses import dataclass
from typing import Any, Literal

from bot.table.character import Npc
from bot.table.house import HouseRules, RuleOption
from bot.table.index import T
from bot.table.refusal import Refusal
from bot.table.tracker import Tracker
from bot.table.values import Audience, Person
from bot.table.view import View, gather_from_bucket, people_in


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

    Cards take a `Seen`, so the type checker rejects an unfiltered `Table` in its place.
    """

    def __init__(self, view: View, audience: Audience) -> None:
        if audience.gm:
            assert view.shows_secrets, "a GM's view cannot be made from a filtered one"
        super().__init__(view._index, view.games, view.scene, view._attendances)
        self._unfiltered = View(view._index, view.games, view.scene, view._attendances)
        sheet_rules = SHEET_RULES.at(self._unfiltered)
        self.audience = Audience(
            gm=audience.gm,
            member=audience.member,
            scene=view.scene,
            has_open_sheets=sheet_rules.sheets == "open",
        )

    @property
    def shows_secrets(self) -> bool:
        return self.audience.gm

    def shows_sheet_of(self, who: Person) -> bool:
        return self.audience.may_read_sheet_of(who)

    def in_scene(self, scene: int | None) -> "Seen":
        """Return the same audience's view of another scene."""
        return Seen(self._unfiltered.in_scene(scene), self.audience)

    def visible_copy(self, tracker: T) -> T | None:
        """Return a tracker as the audience may see it here, or None if they may not know of it."""
        if self.audience.gm:
            return tracker
        visible = tracker.seen_by(self.audience)
        if visible is None:
            return None
        # A tracker that all scenes share must not reveal an NPC who has not appeared in this one.
        holder = visible.holder
        if holder and visible.is_in_every_scene and not self.has_appeared(holder):
            return None
        return visible

    def _visible(self, trackers: list[T]) -> list[T]:
        visible_trackers = []
        for tracker in trackers:
            visible = self.visible_copy(tracker)
            if visible is not None:
                visible_trackers.append(visible)
        return visible_trackers

    def has_appeared(self, who: Person) -> bool:
        """Whether the players of this scene know of someone. They know every member."""
        if who.member or who.key in self.attendance.npcs:
            return True
        npc_sheets = self._unfiltered.held_by(Npc, who)  # A sheet lists the scenes it appeared in.
        if any(sheet.has_appeared(view=self) for sheet in npc_sheets):
            return True
        return self._is_named_by_public_tracker(who)

    def _is_named_by_public_tracker(self, who: Person) -> bool:
        """Whether they hold or take part in a tracker of this scene that the players can see."""
        # A bucket holds a scene's trackers of one class. The kind `object` selects every class.
        for bucket in self._index.buckets(kind=object, scenes=[self.scene]):
            people_by_key = gather_from_bucket(bucket, people_in, with_secrets=False)
            if who.key in people_by_key:
                return True
        return False

    def people(self) -> list[Person]:
        """List those who hold a tracker or take part in one, and whom the audience knows of."""
        people = super().people()
        if self.audience.gm:
            return people
        return [who for who in people if self.has_appeared(who)]

    def listed(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind that belong on a list here, such as the board."""
        trackers: list[Any] = self.all(kind)  # They are `Tracker`s, but `T` has a wider bound.
        return [tracker for tracker in trackers if self.belongs_on_list(tracker)]

    def belongs_on_list(self, tracker: Tracker) -> bool:
        """Whether a list such as the board shows this tracker here.

        Only a tracker that follows its holder from scene to scene, as a wound does, may be left
        off. Where it is listed depends on the reader:

        - The holder's own player, if not a GM: everywhere.
        - Any other player: in the scene where it was last changed. If it was last changed at the
          main table, then there and in each scene where its holder is present.
        - A GM: in the scene where it was last changed, at the main table, and in each scene where
          its holder is present.

        A part of a sheet, such as a track, is never listed for one who may not read that sheet.
        """
        holder = tracker.holder
        if holder is None or not tracker.follows_holder:
            return True
        is_readers_own = holder.member is not None and holder.member == self.audience.member
        if is_readers_own and not self.audience.gm:
            return True
        if tracker.is_part_of_sheet and not self.shows_sheet_of(holder):
            return False
        if tracker.changed_in == self.scene:
            return True
        was_changed_in_another_scene = tracker.changed_in is not None
        if was_changed_in_another_scene and not self.audience.gm:
            return False
        is_main_table = self.scene is None
        return is_main_table or self._is_present(holder)

    def _is_present(self, who: Person) -> bool:
        if who.member:
            return who.member in self.attendance.members
        return self.has_appeared(who)


OUT_OF_DATE = "That card is out of date. This is how it stands."
"""The usual message of `Outdated`."""


class Outdated(Refusal):
    """Refuses a press on an old card, and shows the tracker as it now stands."""

    def __init__(self, message: str, tracker: Tracker, seen: Seen) -> None:
        super().__init__(message)
        self.tracker_id = tracker.id
        self.seen = seen
