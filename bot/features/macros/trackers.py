"""A character's saved rolls, as they were typed."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.table.character import Personal
from bot.table.text import MAX_NOTATION, escape
from bot.table.tracker import Quota
from bot.table.values import Name, Person
from bot.table.view import View

MAX_MACROS = 50


class Macros(Personal):
    kind: str = "macros"
    holder: Person
    rolls: Annotated[
        dict[Name, Annotated[str, Field(max_length=MAX_NOTATION)]], Field(max_length=MAX_MACROS)
    ] = Field(default_factory=dict)

    noun: ClassVar[str] = "set of macros"
    quota: ClassVar[Quota | None] = Quota(200, "characters with macros")

    def merged(self, other: Self) -> Self | None:
        both = other.rolls | self.rolls
        return self.but(rolls=both) if len(both) <= MAX_MACROS else None

    def summary(self, view: View) -> str:
        return f"Macros of {self.holder}: {', '.join(map(escape, self.rolls))}"
