"""Keep each character's Stress, Edge and Peril, and the Peril of the whole crew."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.table.text import joined
from bot.table.tracker import Quota, Tracker
from bot.table.values import Person
from bot.table.view import View
from rules.keepers import STRESS_BOXES, Peril, is_stressed

MAX_DOTS = 4
MAX_EDGE = 99


class Crew(Tracker):
    """This tracker holds the Peril of every character who has none of their own."""

    kind: str = "crew"
    peril: Peril = Peril.STANDARD

    noun: ClassVar[str] = "crew"
    section: ClassVar[str | None] = "Crew"
    quota: ClassVar[Quota | None] = None

    def merged(self, other: Self) -> Self:
        return self

    def summary(self, view: View) -> str:
        return f"The crew is in {peril_name(self.peril)}"


class Track(Tracker):
    """A track holds one character's Stress and Edge, and their own Peril if they have one."""

    kind: str = "track"
    holder: Person
    stress: Annotated[int, Field(ge=0, le=STRESS_BOXES)] = 0
    stressed: bool = False
    """Whether they are Stressed. A full track sets this, and it lasts until a GM clears it."""
    edge: Annotated[int, Field(ge=0, le=MAX_EDGE)] = 0
    own_peril: Peril | None = None

    noun: ClassVar[str] = "Stress track"
    is_part_of_sheet: ClassVar[bool] = True
    section: ClassVar[str | None] = "Crew"

    @property
    def is_in_every_scene(self) -> bool:
        return True

    @property
    def figures(self) -> str:
        return f"{self.stress}/{STRESS_BOXES}"

    @property
    def is_full(self) -> bool:
        return self.stress == STRESS_BOXES

    @property
    def is_imposed(self) -> bool:
        return self.stressed

    def with_stress(self, stress: int) -> Self:
        return self.but(stress=stress, stressed=is_stressed(stress, was_stressed=self.stressed))

    def merged(self, other: Self) -> Self:
        both = self.but(
            stressed=self.stressed or other.stressed,
            edge=min(MAX_EDGE, self.edge + other.edge),
            own_peril=self.own_peril if other.own_peril is None else other.own_peril,
        )
        return both.with_stress(min(STRESS_BOXES, self.stress + other.stress))

    def peril(self, view: View) -> Peril:
        return view.stored(Crew()).peril if self.own_peril is None else self.own_peril

    def summary(self, view: View) -> str:
        stressed = " (Stressed: −1 die)" if self.stressed else ""
        peril = peril_name(self.peril(view))
        return f"{self.holder}: Stress {self.figures}{stressed} · Edge {self.edge} · {peril}"

    def news(self, was: Self | None, view: View) -> str:
        was = was or type(self)(holder=self.holder)
        changes = {
            f"Stress {was.stress} → {self.figures}": was.stress != self.stress,
            "Stressed" if self.stressed else "no longer Stressed": was.stressed != self.stressed,
            f"Edge {was.edge} → {self.edge}": was.edge != self.edge,
            peril_name(self.peril(view)): was.own_peril != self.own_peril,
        }
        told = joined(*(change for change, applies in changes.items() if applies))
        return told and f"{self.holder}: {told}"


def peril_name(peril: Peril) -> str:
    return f"{peril.name.title() if peril else 'No'} Peril"


def track_of(view: View, who: Person) -> Track:
    return view.stored(Track(holder=who))
