"""Keep a character's health levels."""

from dataclasses import replace
from typing import ClassVar, Self

from bot.table.character import Condition
from bot.table.tracker import Quota
from bot.table.values import Audience, Person, Snowflake
from bot.table.view import View
from rules.storyteller import HEALTH_LEVELS, Damage, Wounds, wounded


class Health(Condition):
    """The wounds that are marked on a character's health levels. An NPC's are secret."""

    kind: str = "health"
    holder: Person
    wounds: Wounds = Wounds()
    fell_in_public: bool = False
    """Whether players saw the NPC fall. That is all that they may know of its health."""
    fell_in: Snowflake | None = None
    """The scene (a channel's id) in which they saw that. Other scenes are not told."""

    noun: ClassVar[str] = "health"
    board_section: ClassVar[str | None] = "Health"
    quota: ClassVar[Quota | None] = Quota(limit=200, plural_noun="wounded characters")

    @property
    def penalty(self) -> int:
        """How many dice the wounds take off a pool, as a positive number."""
        return self.wounds.penalty

    @property
    def is_down(self) -> bool:
        return self.wounds.is_incapacitated

    def is_known_down_in(self, scene: int | None) -> bool:
        """Whether the players in that scene know that the character is down."""
        if self.is_secret:
            return self.fell_in_public and self.fell_in == scene
        return self.is_down

    @property
    def initiative_modifier(self) -> int:
        return -self.penalty

    @property
    def state(self) -> str:
        """The name of the worst level that is marked, such as "Injured"."""
        return self.wounds.level

    @property
    def level_text(self) -> str:
        """The worst level, its penalty and the levels marked, as in "Injured (−1) 3/7"."""
        marked = f"{self.wounds.marked}/{self.wounds.levels}"
        if self.penalty and not self.is_down:  # Being down forbids a roll, rather than reducing it.
            return f"{self.state} (−{self.penalty}) {marked}"
        return f"{self.state} {marked}"

    @property
    def figures(self) -> str:
        """`level_text`, followed by the wounds of each kind, as in "… · 2 bashing · 1 lethal"."""
        pieces = [self.level_text]
        for kind in Damage:
            levels = self.wounds.of(kind)
            if levels:
                pieces.append(f"{levels} {kind}")
        return " · ".join(pieces)

    def seen_by(self, audience: Audience) -> Self | None:
        """Return what the audience may know. Of an NPC, players learn only that it fell."""
        if audience.gm or not self.is_secret:
            return self
        if not self.fell_in_public:
            return None
        # The true wounds would give away the kinds of damage, and how many levels the NPC has.
        every_level_marked = Wounds(bashing=HEALTH_LEVELS)
        return self.with_only("fell_in_public", "fell_in", wounds=every_level_marked)

    def merged(self, other: Self) -> Self:
        """Add up the wounds of both, when an NPC's trackers are given to a member."""
        levels = max(self.wounds.levels, other.wounds.levels)
        wounds = replace(self.wounds, levels=levels)
        for kind in Damage:
            wounds, _left_over = wounded(wounds, other.wounds.of(kind), kind)
        return self.but(wounds=wounds)

    def summary(self, view: View) -> str:
        if not self._is_hidden_in(view):
            return f"{self.holder}: {self.figures}"
        # Players know an NPC's state only in the scene where they saw it fall.
        if view.scene == self.fell_in:
            return f"{self.holder}: {self.state}"
        return ""

    def news(self, was: Self | None, view: View) -> str:
        """Write a recap's line. `was` is the earlier health, told only if the reader may see it."""
        line = super().news(was, view)
        if line and was and not self._is_hidden_in(view):
            return f"{line} (was {was.state})"
        return line

    def _is_hidden_in(self, view: View) -> bool:
        return self.is_secret and not view.shows_secrets

    def news_of_removal(self, view: View) -> str:
        """Write the recap's line for a character who has healed fully. An NPC gets none."""
        if self.is_secret:
            return ""
        return f"{self.holder} has no wounds left"

    def people(self) -> list[Person]:
        """List the holder, which makes them known to whoever can see this tracker."""
        if self.fell_in_public:  # Players in all scenes see it, and some have not met this NPC.
            return []
        return super().people()


def health_of(view: View, who: Person) -> Health | None:
    """Return the character's health, or None if the table keeps none for them."""
    records = view.held_by(Health, who)
    return records[0] if records else None
