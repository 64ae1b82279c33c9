"""Mark and heal health levels, and work out what wounds cost.

A character has a row of boxes, their health levels. Each level of damage marks one box.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.dice import RuleError


class _Level(NamedTuple):
    name: str
    penalty: int


LEVELS = (
    _Level("Unhurt", penalty=0),
    _Level("Bruised", penalty=0),
    _Level("Hurt", penalty=1),
    _Level("Injured", penalty=1),
    _Level("Wounded", penalty=2),
    _Level("Mauled", penalty=2),
    _Level("Crippled", penalty=5),
    _Level("Incapacitated", penalty=5),
)
UNHURT_INDEX = 0
BRUISED_INDEX = 1
HEALTH_LEVELS = len(LEVELS) - 1  # Unhurt is not a level that can be marked.


class Damage(StrEnum):
    """The kinds of damage, from the lightest to the worst."""

    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


@dataclass(frozen=True)
class Wounds:
    """How many health levels each kind of damage has marked."""

    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    levels: int = HEALTH_LEVELS
    """How many health levels the character has. Any beyond seven are extra Bruised levels."""

    def __post_init__(self) -> None:
        if self.levels < HEALTH_LEVELS:
            raise RuleError(f"A character has at least {HEALTH_LEVELS} health levels.")
        has_negative_count = min(self.bashing, self.lethal, self.aggravated) < 0
        if has_negative_count or self.marked > self.levels:
            raise RuleError(f"A character has {self.levels} health levels.")

    @property
    def marked(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def level(self) -> str:
        """The name of the worst marked level, such as Injured."""
        return self._worst_level.name

    @property
    def penalty(self) -> int:
        """The dice that the worst marked level takes from a pool."""
        return self._worst_level.penalty

    @property
    def _worst_level(self) -> _Level:
        if self.marked == 0:
            return LEVELS[UNHURT_INDEX]
        # Extra Bruised levels are marked first. With two of them, Hurt starts at the fourth box.
        extra_bruised = self.levels - HEALTH_LEVELS
        index = max(BRUISED_INDEX, self.marked - extra_bruised)
        return LEVELS[index]

    @property
    def is_incapacitated(self) -> bool:
        return self.marked == self.levels

    def of(self, kind: Damage) -> int:
        """Count the levels that one kind of damage has marked."""
        if kind == Damage.BASHING:
            return self.bashing
        if kind == Damage.LETHAL:
            return self.lethal
        return self.aggravated


def wounded(wounds: Wounds, levels: int, kind: Damage) -> tuple[Wounds, int]:
    """Mark `levels` of damage. Return the new wounds, and how many levels are left over.

    The worst kinds fill the boxes first. Each level for which there is no box turns one bashing box
    into lethal, or is left over if there is no bashing.
    """
    totals = {damage: wounds.of(damage) for damage in Damage}
    totals[kind] += levels
    overflow = max(0, sum(totals.values()) - wounds.levels)

    aggravated = min(totals[Damage.AGGRAVATED], wounds.levels)
    lethal = min(totals[Damage.LETHAL], wounds.levels - aggravated)
    bashing = min(totals[Damage.BASHING], wounds.levels - aggravated - lethal)

    turned_lethal = min(overflow, bashing)
    bashing -= turned_lethal
    lethal += turned_lethal
    overflow -= turned_lethal
    return Wounds(bashing, lethal, aggravated, wounds.levels), overflow


def healed(wounds: Wounds, levels: int, kind: Damage | None = None) -> Wounds:
    """Heal `levels` of one kind of damage. With no `kind`, heal the lightest damage first."""
    marked = {damage: wounds.of(damage) for damage in Damage}
    still_to_heal = levels
    for damage in Damage:
        if kind is None or kind == damage:
            healed_levels = min(still_to_heal, marked[damage])
            marked[damage] -= healed_levels
            still_to_heal -= healed_levels
    return Wounds(
        bashing=marked[Damage.BASHING],
        lethal=marked[Damage.LETHAL],
        aggravated=marked[Damage.AGGRAVATED],
        levels=wounds.levels,
    )
