"""Define a character's Peril and Harm, and work out what an Assist or a Push costs in Stress.

An Assist is help with another's roll. A Push improves one die's result after the roll. An Edge is
a point that can be spent on a later roll.
"""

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

PUSH_STRESS = {Result.FAILURE: 3, Result.PARTIAL: 2, Result.SUCCESS: 1}
"""What a Push costs, by the result of its Attribute roll."""


class Peril(IntEnum):
    """How dangerous the crew's position is. The higher it is, the more a roll can gain or cost."""

    NONE = 0
    LESSER = 1
    STANDARD = 2
    GREAT = 3
    EXTREME = 4

    @property
    def allows_backing_out(self) -> bool:
        """Whether a player may back out of a roll once they have seen the dice."""
        return self <= Peril.LESSER


class Harm(IntEnum):
    """The four levels of injury, named for their penalties. A roll suffers only the worst."""

    NONE = 0
    WORSE_EFFECT = 1
    LOSES_DIE = 2
    NEEDS_HELP = 3
    OUT = 4

    @property
    def can_be_tied(self) -> bool:
        """Whether this Harm may be limited to the rolls of one Attribute."""
        return self <= Harm.LOSES_DIE

    @property
    def dice_lost(self) -> int:
        return 1 if self is Harm.LOSES_DIE else 0

    def allows_roll(self, *, has_help: bool) -> bool:
        """Whether a character with this Harm may roll. Help is an Assist or an Edge."""
        if has_help:
            return self < Harm.OUT
        return self < Harm.NEEDS_HELP


def worst_harm(suffered: Iterable[tuple[Harm, str | None]], attribute: str | None) -> Harm:
    """Return the worst Harm that applies to a roll of `attribute`.

    `suffered` pairs each Harm with the Attribute that it is limited to, or with None.
    """
    applicable = []
    for harm, limited_to in suffered:
        applies_to_every_roll = limited_to is None or not harm.can_be_tied
        if applies_to_every_roll or limited_to == attribute:
            applicable.append(harm)
    return max(applicable, default=Harm.NONE)


class Push(NamedTuple):
    """The Attribute roll that pays for a Push, and what it costs or earns."""

    faces: tuple[int, ...]
    stress: int
    earns_edge: bool


def assist_cost(*, gathering: bool, consequences: int) -> int:
    """Return an Assist's Stress: none if the roll gathers information and has no consequences."""
    if gathering and consequences == 0:
        return 0
    return 1


def push(dice: Dice, rating: int) -> Push:
    """Pay for a Push by rolling an Attribute of this rating.

    Its best die counts, or at rating 0 the lower of two. A crit costs nothing, and earns an Edge.
    """
    if rating > 0:
        faces = throw(dice, count=rating, sides=6)
        is_crit = faces.count(6) >= 2
        if is_crit:
            return Push(faces, stress=0, earns_edge=True)
        result = result_of(max(faces))
    else:
        faces = throw(dice, count=2, sides=6)
        result = result_of(min(faces))
    return Push(faces, stress=PUSH_STRESS[result], earns_edge=False)
