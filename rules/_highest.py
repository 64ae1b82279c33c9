"""The roll of Blades in the Dark, which reads the highest d6. Clocks use it too."""

from dataclasses import dataclass
from enum import Enum, IntEnum

from rules.dice import Dice, throw


class Effect(IntEnum):
    LIMITED = 1
    STANDARD = 2
    GREAT = 3


class Grade(Enum):
    BAD = "bad"
    PARTIAL = "partial"
    FULL = "full"
    CRITICAL = "critical"


@dataclass(frozen=True)
class Roll:
    pool: int
    faces: tuple[int, ...]

    @property
    def kept(self) -> int:
        """The highest die, or with no dice the lower of two."""
        return max(self.faces) if self.pool > 0 else min(self.faces)

    @property
    def grade(self) -> Grade:
        if self.pool > 0 and self.faces.count(6) > 1:
            return Grade.CRITICAL
        if self.kept == 6:
            return Grade.FULL
        return Grade.PARTIAL if self.kept >= 4 else Grade.BAD

    @property
    def stress(self) -> int:
        """What resisting costs. A critical clears one instead."""
        return -1 if self.grade is Grade.CRITICAL else 6 - self.kept

    def progress(self, effect: Effect) -> int:
        """What an action roll ticks: its effect on a 4 or better, and one more on a critical."""
        return 0 if self.grade is Grade.BAD else effect + (self.grade is Grade.CRITICAL)

    @property
    def ticks(self) -> int:
        """What a fortune roll adds to a long-term project."""
        return {Grade.BAD: 1, Grade.PARTIAL: 2, Grade.FULL: 3, Grade.CRITICAL: 5}[self.grade]


def roll(dice: Dice, pool: int) -> Roll:
    return Roll(pool, throw(dice, pool if pool > 0 else 2, 6))
