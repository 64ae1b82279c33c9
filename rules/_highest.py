"""Make the roll of Blades in the Dark, in which the highest d6 of a pool counts.

A clock is a progress counter, divided into segments. A tick fills one segment.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum

from rules.dice import Dice, throw


class Effect(IntEnum):
    """How much an action achieves, in segments of a clock."""

    LIMITED = 1
    STANDARD = 2
    GREAT = 3


class Grade(Enum):
    """How a roll came out."""

    BAD = "bad"
    PARTIAL = "partial"
    FULL = "full"
    CRITICAL = "critical"


FORTUNE_TICKS = {Grade.BAD: 1, Grade.PARTIAL: 2, Grade.FULL: 3, Grade.CRITICAL: 5}
RESISTANCE_STRESS = 6
"""Resisting a consequence costs this much Stress, minus the face of the die that counts."""


@dataclass(frozen=True)
class Roll:
    """The size of a pool, and the faces that fell. For a pool of 0, two dice are rolled."""

    pool: int
    faces: tuple[int, ...]

    @property
    def kept(self) -> int:
        """The face that counts: the highest, or for a pool of no dice the lower of two."""
        if self.pool > 0:
            return max(self.faces)
        return min(self.faces)

    @property
    def grade(self) -> Grade:
        can_be_critical = self.pool > 0
        if can_be_critical and self.faces.count(6) >= 2:
            return Grade.CRITICAL
        if self.kept == 6:
            return Grade.FULL
        if self.kept >= 4:
            return Grade.PARTIAL
        return Grade.BAD

    @property
    def stress(self) -> int:
        """The Stress that this costs as a resistance roll. A critical clears one, so gives −1."""
        if self.grade is Grade.CRITICAL:
            return -1
        return RESISTANCE_STRESS - self.kept

    def progress(self, effect: Effect) -> int:
        """Return how many segments of a clock this fills as an action roll."""
        if self.grade is Grade.BAD:
            return 0
        if self.grade is Grade.CRITICAL:
            return int(effect) + 1
        return int(effect)

    @property
    def ticks(self) -> int:
        """How many segments this fills on a long-term project's clock, as a fortune roll."""
        return FORTUNE_TICKS[self.grade]


def roll(dice: Dice, pool: int) -> Roll:
    """Roll the pool's d6s, or two if it has none."""
    count = pool if pool > 0 else 2
    return Roll(pool, throw(dice, count, sides=6))
