"""Keep a character's health levels."""

from dataclasses import replace
from typing import ClassVar, Self

from bot.table.character import Condition
from bot.table.tracker import Quota
from bot.table.values import Audience, Person, Snowflake
from bot.table.view import View
from rules.storyteller import HEALTH_LEVELS, Damage, Wounds, wounded


class Health(Condition):
    """This condition holds the wounds that are marked on a character's health levels."""

    kind: str = "health"
    holder: Person
    wounds: Wounds = Wounds()
    fell_in_public: bool = False
    """Whether players saw the NPC fall: all they know of its health, and only in that scene."""
    fell_in: Snowflake | None = None

    noun: ClassVar[str] = "health"
    section: ClassVar[str | None] = "Health"
    quota: ClassVar[Quota | None] = Quota(200, "wounded characters")

    @property
    def penalty(self) -> int:
        return self.wounds.penalty

    @property
    def is_down(self) -> bool:
        return self.wounds.is_incapacitated

    def is_known_down_in(self, scene: int | None) -> bool:
        if self.is_secret:
            return self.fell_in_public and self.fell_in == scene
        return self.is_down

    @property
    def initiative_modifier(self) -> int:
        return -self.penalty

    @property
    def state(self) -> str:
        return self.wounds.level

    @property
    def level(self) -> str:
        dice = f" (−{self.penalty})" if self.penalty and not self.is_down else ""
        return f"{self.state}{dice} {self.wounds.marked}/{self.wounds.levels}"

    @property
    def figures(self) -> str:
        marked = ((self.wounds.of(kind), kind) for kind in Damage)
        return " · ".join([self.level, *(f"{levels} {kind}" for levels, kind in marked if levels)])

    def seen_by(self, audience: Audience) -> Self | None:
        if audience.gm or not self.is_secret:
            return self
        masked = self.showing("fell_in_public", "fell_in", wounds=Wounds(HEALTH_LEVELS))
        return masked if self.fell_in_public else None

    def merged(self, other: Self) -> Self:
        wounds = replace(self.wounds, levels=max(self.wounds.levels, other.wounds.levels))
        for kind in Damage:
            wounds, _ = wounded(wounds, other.wounds.of(kind), kind)
        return self.but(wounds=wounds)

    def summary(self, view: View) -> str:
        if view.shows_secrets or not self.is_secret:
            return f"{self.holder}: {self.figures}"
        return f"{self.holder}: {self.state}" if view.scene == self.fell_in else ""

    def news(self, was: Self | None, view: View) -> str:
        told = super().news(was, view)
        is_unseen = self.is_secret and not view.shows_secrets
        return f"{told} (was {was.state})" if told and was and not is_unseen else told

    def farewell(self, view: View) -> str:
        return "" if self.is_secret else f"{self.holder} has no wounds left"

    def people(self) -> list[Person]:
        return [] if self.fell_in_public else super().people()


def health_of(view: View, who: Person) -> Health | None:
    return next(iter(view.held(Health, who)), None)
