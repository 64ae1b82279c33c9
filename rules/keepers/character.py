"""What a character carries between rolls, and what helping or pushing costs them."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from rules import blades
from rules.dice import Dice, RuleError

STRESS_BOXES = 6

ATTRIBUTES: Mapping[str, tuple[str, ...]] = {
    "Mind": ("Modify", "Understand", "Locate"),
    "Social": ("Connect", "Order", "Grift"),
    "Body": ("Grasp", "Sneak", "Assault"),
}
"""An Attribute's rating is how many of its Actions have a dot."""


class Peril(IntEnum):
    NONE = 0
    LESSER = 1
    STANDARD = 2
    GREAT = 3
    EXTREME = 4

    @property
    def allows_backing_out(self) -> bool:
        return self <= Peril.LESSER


class Push(NamedTuple):
    faces: tuple[int, ...]
    stress: int
    earns_edge: bool


def take_stress(stress: int, cost: int) -> int:
    """One free box pays any cost; a full track pays none."""
    if cost and stress >= STRESS_BOXES:
        raise RuleError("A full Stress track cannot take any more.")
    return min(STRESS_BOXES, stress + cost)


def assist_cost(*, gathering: bool, consequences: int) -> int:
    """Free only when gathering information with nothing to go wrong."""
    return 0 if gathering and not consequences else 1


def push(dice: Dice, attribute: int) -> Push:
    """Rolling an Attribute to pay for a Push. The dice read as they do in Blades."""
    rolled = blades.roll(dice, attribute)
    costs = {blades.Grade.BAD: 3, blades.Grade.PARTIAL: 2, blades.Grade.FULL: 1}
    return Push(rolled.faces, costs.get(rolled.grade, 0), rolled.grade is blades.Grade.CRITICAL)
