"""Store a character's saved rolls, as they were typed."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.ratings.traits import Ratings, RatingSource
from bot.features.ratings.weapons import read_weapon
from bot.table.character import SheetPart
from bot.table.games import Games
from bot.table.text import MAX_NOTATION, escape
from bot.table.tracker import Quota
from bot.table.values import Name, Person
from bot.table.view import View

MAX_MACROS = 50


class Macros(RatingSource, SheetPart):
    """This tracker holds one character's saved rolls by name, and lets their dice name them."""

    kind: str = "macros"
    holder: Person
    rolls: Annotated[
        dict[Name, Annotated[str, Field(max_length=MAX_NOTATION)]], Field(max_length=MAX_MACROS)
    ] = Field(default_factory=dict)

    noun: ClassVar[str] = "set of macros"
    quota: ClassVar[Quota | None] = Quota(200, "characters with macros")
    order: ClassVar[int] = 1

    def added_to(self, ratings: Ratings, games: Games) -> Ratings:
        read = {name: read_weapon(roll, ratings.traits) for name, roll in self.rolls.items()}
        weapons = {name: each for name, each in read.items() if each.pool != self.rolls[name]}
        return replace(ratings, macros={name: x.pool for name, x in read.items()}, weapons=weapons)

    def merged(self, other: Self) -> Self | None:
        both = other.rolls | self.rolls
        return self.but(rolls=both) if len(both) <= MAX_MACROS else None

    def summary(self, view: View) -> str:
        return f"Macros of {self.holder}: {', '.join(map(escape, self.rolls))}"


@dataclass(frozen=True)
class MacroSaved:
    """This event says that a macro was saved. A package that rolls it by name refuses a bad one."""

    who: Person
    name: str
