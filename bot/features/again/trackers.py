"""Store what each Roll again button would roll."""

from typing import ClassVar, Self

from pydantic import JsonValue

from bot.features.secret_rolls.trackers import Secrecy
from bot.table.tracker import Tracker
from bot.table.values import Key, Person


class Again(Tracker):
    """This closed tracker holds the roll that one Roll again button would repeat."""

    kind: str = "again"
    holder: Person
    """The member whose words it keeps."""
    who: Person
    game: Key
    asked: dict[str, JsonValue]
    """Its game's own record of the roll."""
    secrecy: Secrecy | None = None
    note: str | None = None

    noun: ClassVar[str] = "roll"

    @property
    def is_open(self) -> bool:
        return False

    @property
    def acts_for(self) -> Person:
        return self.who

    def without_member(self, member: int) -> Self | None:
        return None if self.who.member == member else self
