"""A member's character, and its sheet."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.table.text import count, fold
from bot.table.tracker import Quota, Tracker, View
from bot.table.values import Name, Person

MAX_TRAITS = 150
MAX_RATING = 99


class Character(Tracker):
    kind: str = "character"
    name: Name
    holder: Person
    """The character as a person, whose `member` is the player."""
    active: bool = False
    traits: Annotated[
        dict[Name, Annotated[int, Field(ge=-MAX_RATING, le=MAX_RATING)]],
        Field(max_length=MAX_TRAITS),
    ] = Field(default_factory=dict)

    noun: ClassVar[str] = "character"
    how_to_start: ClassVar[str] = "Make one with `/character new`."
    quota: ClassVar[Quota | None] = Quota(100, "characters")

    @property
    def slot(self) -> tuple[str, ...]:
        return self.kind, fold(self.name)

    def __str__(self) -> str:
        return str(self.holder)

    def summary(self, view: View) -> str:
        return f"{self}: {count(len(self.traits), 'trait')}" + (", in play" if self.active else "")


def characters_of(view: View, member: int | None) -> list[Character]:
    """The one in play comes first."""
    theirs = [sheet for sheet in view.all(Character) if sheet.holder.member == member]
    return sorted(theirs, key=lambda sheet: not sheet.active)


def in_play(view: View, member: Person) -> Person:
    """A member's present character; without one they play as themselves."""
    return next((sheet.holder for sheet in characters_of(view, member.member)), member)
