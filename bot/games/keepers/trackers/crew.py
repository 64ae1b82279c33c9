"""Keep the crew's Peril (how dangerous things are), and which characters are Stressed.

A character's Stress and Edge (points that can pay in place of Stress) are stored as tracks.
A tracker's `summary` is its line on `/board`. A `view` is the table as someone may see it.
"""

from typing import ClassVar, Self

from bot.features.tracks.moves.lookup import stored_or_new_track
from bot.features.tracks.trackers import MAX_POINTS, Track, track_set_of
from bot.games.keepers.vocabulary import EDGE, STRESS
from bot.table.text import join_with_dots
from bot.table.tracker import Quota, Tracker
from bot.table.values import Person
from bot.table.view import View
from rules.keepers import STRESS_BOXES, Peril

MAX_EDGE = 99
"""The most Edge that can be typed in a command. Crits may earn more."""


class Crew(Tracker):
    """The Peril of every character who has none of their own."""

    kind: str = "crew"
    peril: Peril = Peril.STANDARD

    noun: ClassVar[str] = "crew"
    board_section: ClassVar[str | None] = "Crew"
    quota: ClassVar[Quota | None] = None  # There is no limit on how many a table has.

    def merged(self, other: Self) -> Self:
        """When a scene ends, keep the table's Peril and drop the scene's, which is `other`."""
        return self

    def summary(self, view: View) -> str:
        return f"The crew is in {peril_name(self.peril)}"


class Keeper(Tracker):
    """Whether a character is Stressed, and any Peril of their own. All at the table see both."""

    kind: str = "keeper"
    holder: Person
    stressed: bool = False
    """Full Stress sets this, and it lasts until a GM clears it."""
    own_peril: Peril | None = None

    noun: ClassVar[str] = "Keeper"
    is_part_of_sheet: ClassVar[bool] = True
    board_section: ClassVar[str | None] = "Crew"

    @property
    def is_in_every_scene(self) -> bool:
        return True

    @property
    def needs_gm_to_remove(self) -> bool:
        """A player may not get rid of Stressed by deleting the character."""
        return self.stressed

    def merged(self, other: Self) -> Self:
        """Combine two into one, as when a player is given an NPC. The Peril of `other` wins."""
        combined = self.but(stressed=self.stressed or other.stressed)
        if other.own_peril is None:
            return combined
        return combined.but(own_peril=other.own_peril)

    def peril(self, view: View) -> Peril:
        """Return their own Peril, or else the crew's."""
        if self.own_peril is None:
            return view.stored_or(Crew()).peril
        return self.own_peril

    def summary(self, view: View) -> str:
        parts = []
        if self.stressed:
            parts.append("Stressed (−1 die)")
        if self.own_peril is not None:
            parts.append(peril_name(self.own_peril))
        return self._line_about_holder(parts)

    def news(self, was: Self | None, view: View) -> str:
        """Say for a recap what has changed since `was`, which is None if this Keeper is new."""
        if was is None:
            was = type(self)(holder=self.holder)
        parts = []
        if self.stressed and not was.stressed:
            parts.append("Stressed")
        if was.stressed and not self.stressed:
            parts.append("no longer Stressed")
        if was.own_peril != self.own_peril:
            parts.append(peril_name(self.peril(view)))
        return self._line_about_holder(parts)

    def _line_about_holder(self, parts: list[str]) -> str:
        if not parts:
            return ""
        return f"{self.holder}: {join_with_dots(*parts)}"


def peril_name(peril: Peril) -> str:
    if peril == Peril.NONE:
        return "No Peril"
    return f"{peril.name.title()} Peril"


def keeper_of(view: View, who: Person) -> Keeper:
    """Return what is stored for a character, or the defaults if they are not of the crew yet."""
    return view.stored_or(Keeper(holder=who))


def stress_of(view: View, who: Person) -> Track:
    """Return a character's Stress, or a track with no points if the view hides it."""
    return stored_or_new_track(view, who, STRESS, maximum=STRESS_BOXES)


def known_stress_of(view: View, who: Person) -> Track:
    """Return the Stress without any change from blind rolls, whose results only GMs have seen.

    Use this to decide anything that players will see. The true Stress could reveal those results.
    """
    return stress_of(view, who).without_blind_rolls


def edge_of(view: View, who: Person) -> Track:
    """Return a character's Edge with any maximum lifted, so that a crit can always earn one."""
    track = stored_or_new_track(view, who, EDGE, maximum=MAX_POINTS)
    return track.but(maximum=MAX_POINTS)


def may_have_edge(view: View, who: Person) -> bool:
    """Whether a character has an Edge, or may have one that this view does not show."""
    visible_edge_track = track_set_of(view, who).track_named(EDGE)
    is_shown = view.shows_sheet_of(who) or visible_edge_track is not None
    if not is_shown:
        return True
    return edge_of(view, who).points > 0
