"""Keep the failures at a task, and the rolls that may be tried again.

Each failure at a task makes the next try harder.
"""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.games.storyteller.trackers.pools import Difficulty, PreparedPool, TypedPool
from bot.table.tracker import Tracker
from bot.table.values import Count, Key, Name, Person, Value, Words, stored_as
from bot.table.view import View
from rules.storyteller import retry_difficulty

USUAL_DIFFICULTY = 6


class Task(Tracker):
    """One character's failures at one named thing."""

    kind: str = "task"
    name: Name
    holder: Person
    failures: Count = 0
    is_barred: Annotated[bool, stored_as("shut")] = False
    """Whether a botch has barred further tries, until a GM clears it."""
    difficulty: Difficulty = USUAL_DIFFICULTY
    """The last try's difficulty, before failures were added. A try that gives none starts here."""
    retry_id: Annotated[Key | None, stored_as("retry")] = None
    """The id of the `Retry` that its Try again button rolls."""

    noun: ClassVar[str] = "task"
    how_to_start: ClassVar[str] = "See `/retry list`."
    board_section: ClassVar[str | None] = "Retries"

    @property
    def needs_gm_to_remove(self) -> bool:
        """Only a GM may remove a barred task, so a player cannot delete its character either."""
        return self.is_barred

    @property
    def next_difficulty(self) -> int:
        return retry_difficulty(self.difficulty, self.failures)

    def merged(self, other: Self) -> Self:
        """Add up both records of one task, when an NPC's trackers are given to a member.

        The Try again button is dropped, since its difficulty counts only one record's failures.
        """
        failures = self.failures + other.failures
        is_barred = self.is_barred or other.is_barred
        return self.but(failures=failures, is_barred=is_barred, retry_id=None)

    def summary(self, view: View) -> str:
        if self.is_barred:
            return f"{self} for {self.holder}: shut by a botch"
        difficulty = self.next_difficulty
        return f"{self} for {self.holder}: +{self.failures}, so next at difficulty {difficulty}"

    def news(self, was: Self | None, view: View) -> str:
        """Write the recap's line, if the failures or the botch have changed since `was`.

        `was` is this task as it stood earlier, or None if it is new.
        """
        if was and was.failures == self.failures and was.is_barred == self.is_barred:
            return ""
        if self.is_barred:
            return self.summary(view)
        if self.failures == 1:
            return f"{self.holder} has failed once at {self}"
        return f"{self.holder} has failed {self.failures} times at {self}"

    def news_of_removal(self, view: View) -> str:
        return f"{self} is settled for {self.holder}"


class Attempt(Value):
    """A `/wod` roll as the player typed it."""

    typed: TypedPool
    task: str | None = None
    combat: bool = False
    """Whether it was marked as a combat roll, which has no Try again and no retry penalty."""
    is_secret: bool = False
    clock_id: Annotated[Key | None, stored_as("clock")] = None
    """The id of the clock that its successes tick."""


class Retry(Tracker):
    """What one Try again button would roll."""

    kind: str = "retry"
    holder: Person
    failed_pool: Annotated[PreparedPool, stored_as("declared")]
    """The pool that failed, at its difficulty before failures are added."""
    task: Words = ""
    """The name of the `Task` that it counts against, if any."""
    failures: Annotated[int, Field(ge=1)]
    used: bool = False
    """Whether it has been rolled. Each button works once."""
    attempt: Annotated[Attempt, stored_as("asked")]
    """The roll as it was typed, which is read again for each try and for Roll again."""

    noun: ClassVar[str] = "retry"

    @property
    def is_open(self) -> bool:
        """Always False, so that it is on no list and is loaded only for its button."""
        return False

    @property
    def difficulty(self) -> int:
        return retry_difficulty(self.failed_pool.pool.difficulty, self.failures)
