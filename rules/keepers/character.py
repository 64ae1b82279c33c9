"""Apply Stress, Harm and Edge, and work out what helping or pushing costs."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from rules.dice import Dice, throw
from rules.keepers.outcomes import Result, result_of

STRESS_BOXES = 6

ATTRIBUTES: Mapping[str, tuple[str, ...]] = {
    "Mind": ("Modify", "Understand", "Locate"),
    "Social": ("Connect", "Order", "Grift"),
    "Body": ("Grasp", "Sneak", "Assault"),
}
"""The Actions of each Attribute."""


class Peril(IntEnum):
    """Peril is how dangerous the crew's position is. Every Effect starts from it."""

    NONE = 0
    LESSER = 1
    STANDARD = 2
    GREAT = 3
    EXTREME = 4

    @property
    def allows_backing_out(self) -> bool:
        """Tell whether a player may still back out of a roll."""
        return self <= Peril.LESSER


class Harm(IntEnum):
    """Harm has four levels. Only the worst that applies to a roll counts."""

    NONE = 0
    WORSE_EFFECT = 1
    LOSES_DIE = 2
    NEEDS_HELP = 3
    OUT = 4

    @property
    def can_be_tied(self) -> bool:
        """Tell whether this Harm may be limited to the rolls of one Attribute."""
        return self <= Harm.LOSES_DIE

    @property
    def dice_lost(self) -> int:
        """Return how many dice this Harm takes from a pool."""
        return int(self is Harm.LOSES_DIE)

    def allows_roll(self, *, has_help: bool) -> bool:
        """Tell whether one with this Harm may roll. Help is an Assist or an Edge."""
        return self < (Harm.OUT if has_help else Harm.NEEDS_HELP)


def worst_harm(suffered: Iterable[tuple[Harm, str | None]], attribute: str | None) -> Harm:
    """Return the worst Harm for a roll of `attribute`. Each comes with its tie, or None."""
    applying = (harm for harm, tie in suffered if tie in (None, attribute) or not harm.can_be_tied)
    return max(applying, default=Harm.NONE)


class Push(NamedTuple):
    """A Push holds the dice that paid for it, the Stress that it costs, and any Edge earned."""

    faces: tuple[int, ...]
    stress: int
    earns_edge: bool


def assist_cost(*, gathering: bool, consequences: int) -> int:
    """Return an Assist's Stress: 1, or 0 when gathering information at no risk."""
    return 0 if gathering and not consequences else 1


def push(dice: Dice, attribute: int) -> Push:
    """Roll an Attribute to pay for a Push. Its best die counts, or at rating 0 the lower of two."""
    is_rated = attribute > 0
    faces = throw(dice, attribute if is_rated else 2, 6)
    if is_rated and faces.count(6) > 1:
        return Push(faces, stress=0, earns_edge=True)
    costs = {Result.FAILURE: 3, Result.PARTIAL: 2, Result.SUCCESS: 1}
    return Push(faces, costs[result_of(max(faces) if is_rated else min(faces))], earns_edge=False)
