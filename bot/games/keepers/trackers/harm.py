"""Keep a character's Harm until it is healed."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from bot.table.character import Condition
from bot.table.games import trait_key
from bot.table.text import escape, listed
from bot.table.values import Audience, Person, Snowflake, Value, Words
from bot.table.view import View
from rules import keepers
from rules.keepers import Harm

Attribute = Literal["Mind", "Social", "Body"]
MAX_HARMS = 10
DOES = {
    Harm.WORSE_EFFECT: "each roll has one Effect worse",
    Harm.LOSES_DIE: "−1 die",
    Harm.NEEDS_HELP: "a roll needs an Assist or an Edge",
    Harm.OUT: "out of action",
}


class Injury(Value):
    """An injury is one Harm: its level, what it is, and any Attribute that it is limited to."""

    level: Annotated[Harm, Field(ge=Harm.WORSE_EFFECT)]
    what: Words = ""
    attribute: Attribute | None = None
    scene: Snowflake | None = None
    """The scene in which it was suffered. Elsewhere, others are told only its level."""

    def as_told_in(self, scene: int | None) -> Self:
        if self.scene in (None, scene):
            return self
        return self.but(what="")

    def __str__(self) -> str:
        marks = ", ".join(filter(None, [escape(self.what), self.attribute]))
        return f"Harm {int(self.level)}" + (f" ({marks})" if marks else "")


class Harmed(Condition):
    """This condition holds all of a character's injuries."""

    kind: str = "harm"
    holder: Person
    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_HARMS)] = ()

    noun: ClassVar[str] = "Harm"
    section: ClassVar[str | None] = "Crew"

    @property
    def is_down(self) -> bool:
        return any(each.level is Harm.OUT for each in self.injuries)

    @property
    def state(self) -> str:
        return f"Harm {max((int(each.level) for each in self.injuries), default=0)}"

    def seen_by(self, audience: Audience) -> Self | None:
        if audience.gm or (audience.member and audience.member == self.holder.member):
            return self
        if self.is_secret:
            return None
        told = tuple(each.as_told_in(audience.scene) for each in self.injuries)
        return self.showing("revision", injuries=told)

    def merged(self, other: Self) -> Self:
        worst = sorted((*self.injuries, *other.injuries), key=lambda each: -each.level)
        return self.but(injuries=tuple(worst[:MAX_HARMS]))

    def summary(self, view: View) -> str:
        return f"{self.holder}: {listed(self.injuries)}"

    def farewell(self, view: View) -> str:
        return f"{self.holder} has no Harm left"


def injuries_of(view: View, who: Person) -> list[Injury]:
    return [injury for harmed in view.held(Harmed, who) for injury in harmed.injuries]


def hindering(view: View, who: Person, action: str) -> Injury | None:
    """Return the worst injury that applies to a roll of that Action, if any does."""
    behind = (
        x
        for x, actions in keepers.ATTRIBUTES.items()
        if trait_key(action) in map(trait_key, actions)
    )
    attribute, injuries = next(behind, None), injuries_of(view, who)
    worst = keepers.worst_harm([(each.level, each.attribute) for each in injuries], attribute)
    return next(
        (x for x in injuries if x.level is worst and x.attribute in (None, attribute)), None
    )
