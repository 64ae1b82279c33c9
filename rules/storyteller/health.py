"""Health levels, and what wounds cost."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import RuleError

LEVELS = (
    ("Unhurt", 0),
    ("Bruised", 0),
    ("Hurt", 1),
    ("Injured", 1),
    ("Wounded", 2),
    ("Mauled", 2),
    ("Crippled", 5),
    ("Incapacitated", 5),
)
HEALTH_LEVELS = len(LEVELS) - 1


class Damage(StrEnum):
    """From the lightest."""

    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


@dataclass(frozen=True)
class Wounds:
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    def __post_init__(self) -> None:
        if min(self.bashing, self.lethal, self.aggravated) < 0 or self.marked > HEALTH_LEVELS:
            raise RuleError(f"A character has {HEALTH_LEVELS} health levels.")

    @property
    def marked(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def level(self) -> str:
        return LEVELS[self.marked][0]

    @property
    def penalty(self) -> int:
        """The dice lost: those of the worst marked level."""
        return LEVELS[self.marked][1]

    @property
    def is_incapacitated(self) -> bool:
        return self.marked == HEALTH_LEVELS

    def of(self, kind: Damage) -> int:
        return {Damage.BASHING: self.bashing, Damage.LETHAL: self.lethal}.get(kind, self.aggravated)


def wounded(wounds: Wounds, levels: int, kind: Damage) -> tuple[Wounds, int]:
    """The wounds afterwards, and the levels for which even bashing left no room.

    The worst are marked first. Each level pushed past the seventh turns one bashing into lethal.
    """
    bashing, lethal, aggravated = (wounds.of(each) + levels * (each is kind) for each in Damage)
    past = max(0, bashing + lethal + aggravated - HEALTH_LEVELS)
    aggravated = min(aggravated, HEALTH_LEVELS)
    lethal = min(lethal, HEALTH_LEVELS - aggravated)
    bashing = min(bashing, HEALTH_LEVELS - aggravated - lethal)
    turned = min(past, bashing)
    return Wounds(bashing - turned, lethal + turned, aggravated), past - turned


def healed(wounds: Wounds, levels: int, kind: Damage | None = None) -> Wounds:
    """With no kind, the lightest first."""
    left = []
    for each in Damage:
        mended = min(levels, wounds.of(each)) if kind in (None, each) else 0
        left.append(wounds.of(each) - mended)
        levels -= mended
    return Wounds(*left)
