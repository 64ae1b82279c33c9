"""Define the stored Complications, Contingencies, and hits that wait for their damage.

A tracker's `holder` is the character that it is on. In an f-string, a tracker is its name in bold.
"""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from bot.features.secret_rolls.moves import Secrecy
from bot.table.character import SheetPart
from bot.table.text import escape, fold
from bot.table.tracker import Tracker, Wait
from bot.table.values import Audience, Name, Person
from bot.table.view import View
from rules.metaforce import TOTAL_COVER, TYPES, allows_attack

MAX_STAGES = 99
MAX_VALUE = 99

NAMES_THAT_HINDER_ATTACKERS = {kind.name for kind in TYPES if kind.on_target} | {TOTAL_COVER}
"""The Complications, such as Cover, that by default hinder checks against their holder."""

Hinders = Literal["them", "attackers"]


class Complication(Tracker):
    """Something that hinders checks. It is on its holder or, with none, on the whole scene."""

    kind: str = "complication"
    name: Name
    stages: Annotated[int, Field(ge=1, le=MAX_STAGES)]
    """How severe it is. Each stage makes a check one step worse."""
    by_gm: bool = False
    """A GM set it, so only a GM may remove it."""
    hinders: Hinders | None = None
    """Whose checks it hinders: its holder's ("them") or attackers'. With None, its name decides."""

    noun: ClassVar[str] = "Complication"
    how_to_start: ClassVar[str] = "See `/complication list`."
    board_section: ClassVar[str | None] = "Complications"

    @property
    def is_in_every_scene(self) -> bool:
        """Whether it is on a character, and so follows them from scene to scene."""
        return self.holder is not None

    @property
    def needs_gm_to_remove(self) -> bool:
        return self.by_gm

    @property
    def where(self) -> str:
        if self.holder:
            return f"on {self.holder}"
        return "on the scene"

    @property
    def hinders_attackers(self) -> bool:
        if self.hinders is None:
            return self.name in NAMES_THAT_HINDER_ATTACKERS
        return self.hinders == "attackers"

    def merged(self, other: Self) -> Self:
        """Combine two Complications of the same name, when one moves to where the other is."""
        stages = max(self.stages, other.stages)
        by_gm = self.by_gm or other.by_gm
        return self.but(stages=stages, by_gm=by_gm)

    def summary(self, view: View) -> str:
        """Write a line such as `Cover 2 on Ana (hinders checks against them)`.

        Total Cover allows no attack at all, so its line says "forbids".
        """
        verb = "hinders" if allows_attack(complication=self.name) else "forbids"
        return f"{self} {self.stages} {self.where} ({verb} {self._hindered_checks()})"

    def _hindered_checks(self) -> str:
        if self.holder and self.hinders_attackers:
            return "checks against them"
        if self.holder:
            return "their own checks"
        if self.hinders_attackers:
            return "checks against anyone"
        return "every check"


class Contingency(SheetPart):
    """A bonus to its holder's checks while the Complication called `name` affects them."""

    kind: str = "contingency"
    name: Name
    holder: Person
    metaphor: Name
    """The Metaphor (one of the character's abilities) that a check must use for this to help."""
    value: Annotated[int, Field(ge=1, le=MAX_VALUE)]
    """Its rating, which sets the bonus or the Meta Die that it adds to a check."""

    noun: ClassVar[str] = "Contingency"

    @property
    def slot(self) -> tuple[str, ...]:
        """What makes it unique: a character may have one for each Complication and Metaphor."""
        return (*super().slot, fold(self.metaphor))

    def merged(self, other: Self) -> Self:
        """Keep the higher value when a player is given an NPC with the same Contingency."""
        return self.but(value=max(self.value, other.value))

    def summary(self, view: View) -> str:
        return f"Contingency ({self}) {self.value} for {self.holder}, with {escape(self.metaphor)}"


class Hit(Tracker):
    """A hit whose damage waits for a GM, since the sheet does not say how much gets through."""

    kind: str = "hit"
    holder: Person
    """Whom it hit."""
    damage: Annotated[int, Field(ge=0)]
    """The damage that was rolled, before anything reduces it."""
    secrecy: Secrecy | None = None
    """How the attack was kept secret, or None if it was public."""

    noun: ClassVar[str] = "hit"
    board_section: ClassVar[str | None] = "Hits"

    @property
    def slot(self) -> tuple[str, ...]:
        """What makes it unique: its own id, so that one character can have several hits waiting."""
        return (self.kind, self.id)

    @property
    def needs_gm_to_remove(self) -> bool:
        """Whether it takes a GM to be rid of this hit, even by deleting the character who holds it.

        A secret hit does not prevent the deletion, since the refusal would reveal the hit.
        """
        return self.secrecy is None

    def seen_by(self, audience: Audience) -> Self | None:
        """Hide a secret hit from everyone but the GMs."""
        if self.secrecy and not audience.gm:
            return None
        return self

    def waits(self) -> list[Wait]:
        """Say who must act next. A `Wait` whose person is None is for a GM."""
        return [Wait(person=None, ping_text="ruling on a hit", verb="give the damage")]

    def summary(self, view: View) -> str:
        return f"A hit on {self.holder}: {self.damage} rolled"

    def news_of_removal(self, view: View) -> str:
        """Return no text, so that a recap does not mention a hit that has been settled."""
        return ""
