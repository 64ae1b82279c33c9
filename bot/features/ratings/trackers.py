"""Store the numbers that a character with no sheet has typed in place of traits."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.table.character import SheetPart
from bot.table.tracker import Quota
from bot.table.values import Key, Person

REMEMBERED = 30


class Numbers(SheetPart):
    """This tracker remembers the numbers given in place of traits, so that none is typed twice."""

    kind: str = "numbers"
    holder: Person
    given: Annotated[dict[Key, int], Field(max_length=REMEMBERED)] = Field(default_factory=dict)
    """The numbers, by a hash of the traits that each stands for, the latest last."""

    noun: ClassVar[str] = "set of numbers"
    quota: ClassVar[Quota | None] = Quota(400, "characters who have typed numbers")

    def giving(self, traits: str, number: int) -> Self:
        others = [each for each in self.given.items() if each[0] != traits]
        return self.but(given=dict([*others, (traits, number)][-REMEMBERED:]))

    def people(self) -> list[Person]:
        return []

    def merged(self, other: Self) -> Self:
        return self
