"""Keep a character's Harm until it is healed.

Harm has levels from 1 to 4. Levels 1 and 2 can be tied to one Attribute, and then hinder only the
rolls of that Attribute's Actions.
"""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from bot.games.keepers.vocabulary import attribute_of
from bot.table.character import Condition
from bot.table.text import escape, join_words
from bot.table.values import Audience, Person, Snowflake, Value, Words, stored_as
from bot.table.view import View
from rules import keepers
from rules.keepers import Harm

Attribute = Literal["Mind", "Social", "Body"]
MAX_HARMS = 10
PENALTIES = {
    Harm.WORSE_EFFECT: "each roll has one Effect worse",
    Harm.LOSES_DIE: "−1 die",
    Harm.NEEDS_HELP: "a roll needs an Assist or an Edge",
    Harm.OUT: "out of action",
}
PENALTIES_ON_ATTRIBUTE = {
    Harm.WORSE_EFFECT: "each {attribute} roll has one Effect worse",
    Harm.LOSES_DIE: "−1 die on {attribute} rolls",
}


class Injury(Value):
    """One Harm: its level, what it is, and any Attribute that it is limited to."""

    level: Annotated[Harm, Field(ge=Harm.WORSE_EFFECT)]
    description: Annotated[Words, stored_as("what")] = ""
    """Its description, such as "broken arm"."""
    attribute: Attribute | None = None
    """`/heist harm` accepts one only at levels 1 and 2, which are those that `can_be_tied`."""
    scene: Snowflake | None = None
    """The scene in which it was suffered. Elsewhere, others are told only its level."""

    @property
    def penalty(self) -> str:
        """What it does to rolls, in words."""
        if self.attribute and self.level.can_be_tied:
            return PENALTIES_ON_ATTRIBUTE[self.level].format(attribute=self.attribute)
        return PENALTIES[self.level]

    def as_seen_in(self, scene: int | None) -> Self:
        """Return the injury without its description, if it was suffered in another scene."""
        if self.scene is None or self.scene == scene:
            return self
        return self.but(description="")

    def __str__(self) -> str:
        details = []
        if self.description:
            details.append(escape(self.description))
        if self.attribute:
            details.append(self.attribute)

        text = f"Harm {int(self.level)}"
        if details:
            text += f" ({', '.join(details)})"
        return text


class Harmed(Condition):
    """All of a character's injuries."""

    kind: str = "harm"
    holder: Person
    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_HARMS)] = ()

    noun: ClassVar[str] = "Harm"
    board_section: ClassVar[str | None] = "Crew"

    @property
    def is_down(self) -> bool:
        return any(injury.level is Harm.OUT for injury in self.injuries)

    @property
    def state(self) -> str:
        """The worst level, which a fight's card shows beside the character's name."""
        levels = [int(injury.level) for injury in self.injuries]
        return f"Harm {max(levels, default=0)}"

    def seen_by(self, audience: Audience) -> Self | None:
        """Return what the audience may know. The GMs and the character's player know it all."""
        is_own_player = audience.member is not None and audience.member == self.holder.member
        if audience.gm or is_own_player:
            return self
        if self.is_secret:  # It is an NPC's.
            return None
        injuries = tuple(injury.as_seen_in(audience.scene) for injury in self.injuries)
        # The copy keeps its identity and `revision`, takes these injuries, and blanks the rest.
        return self.with_only("revision", injuries=injuries)

    def merged(self, other: Self) -> Self:
        """Combine the injuries of both, worst first. Past the limit, the mildest are dropped."""
        injuries = [*self.injuries, *other.injuries]
        injuries.sort(key=lambda injury: injury.level, reverse=True)
        return self.but(injuries=tuple(injuries[:MAX_HARMS]))

    def summary(self, view: View) -> str:
        return f"{self.holder}: {join_words(self.injuries)}"

    def news_of_removal(self, view: View) -> str:
        """Write the line for a recap once this tracker is gone, because all is healed."""
        return f"{self.holder} has no Harm left"


def injuries_of(view: View, who: Person) -> list[Injury]:
    injuries: list[Injury] = []
    for harmed in view.held_by(Harmed, who):
        injuries.extend(harmed.injuries)
    return injuries


def worst_injury(view: View, who: Person, action: str) -> Injury | None:
    """Return the character's worst injury that applies to a roll of that Action, if any does.

    An injury applies if it is tied to no Attribute, or to the one that the Action belongs to.
    """
    attribute = attribute_of(action)
    injuries = injuries_of(view, who)
    harms = [(injury.level, injury.attribute) for injury in injuries]
    worst_level = keepers.worst_harm(harms, attribute)
    # The rules give only the level, so look for the injury that has it.
    for injury in injuries:
        applies = injury.attribute is None or injury.attribute == attribute
        if applies and injury.level is worst_level:
            return injury
    return None
