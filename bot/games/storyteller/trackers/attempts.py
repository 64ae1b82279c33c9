"""What trying again keeps."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.games.storyteller.trackers.pools import Declared
from bot.table.tracker import Tracker, View
from bot.table.values import Count, Name, Person, Words
from rules.storyteller import retry_difficulty


class Task(Tracker):
    """One character's failures at one named task."""

    kind: str = "task"
    name: Name
    holder: Person
    failures: Count = 0
    shut: bool = False

    noun: ClassVar[str] = "task"
    how_to_start: ClassVar[str] = "See `/retry list`."
    section: ClassVar[str | None] = "Retries"

    @property
    def is_imposed(self) -> bool:
        return self.shut

    def summary(self, view: View) -> str:
        state = "shut by a botch" if self.shut else f"+{self.failures} difficulty"
        return f"{self} for {self.holder}: {state}"


class Retry(Tracker):
    """What one Try again button would roll."""

    kind: str = "retry"
    holder: Person
    declared: Declared
    task: Words = ""
    failures: Annotated[int, Field(ge=1)]
    used: bool = False

    noun: ClassVar[str] = "retry"

    @property
    def is_open(self) -> bool:
        return False

    @property
    def difficulty(self) -> int:
        return retry_difficulty(self.declared.pool.difficulty, self.failures)
