from typing import ClassVar

from bot.table.tracker import Tracker
from bot.table.values import Count, Person
from bot.table.view import View


class Pot(Tracker):
    kind: str = "pot"
    holder: Person
    points: Count = 0

    noun: ClassVar[str] = "pot"
    board_section: ClassVar[str | None] = "Pots"

    def summary(self, view: View) -> str:
        return f"{self.holder} has {self.points} in the pot"
