"""Decide which of a character's Contingencies fires, that is, gives its bonus to a check."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple


class Contingency(NamedTuple):
    """A bonus that a character gets when one type of Complication (a hindrance) affects them."""

    complication: str
    value: int
    has_its_metaphor: bool
    """Whether the check uses the Metaphor (field of skill) that this Contingency belongs to."""


class Firing(Enum):
    """That a Contingency fires, or why it does not."""

    FIRES = auto()
    UNAFFECTED = auto()  # The check does not have its Complication.
    NOT_PROFICIENT = auto()  # The character is not proficient in the check.
    OTHER_METAPHOR = auto()  # The check does not use its Metaphor.
    NOT_HIGHEST = auto()  # Another fires instead: a higher one, or an earlier one of equal value.


def firings(
    held: Iterable[Contingency], complications: Collection[str], *, proficient: bool
) -> list[Firing]:
    """Say of each Contingency whether it fires. Of those that could, only the highest does.

    `held` are the character's Contingencies, and `complications` are the names of the
    Complications that affect the check. The result is in the order of `held`.
    """
    outcomes = []
    eligible_values: dict[int, int] = {}  # By index in `outcomes`.
    for index, contingency in enumerate(held):
        if contingency.complication not in complications:
            outcomes.append(Firing.UNAFFECTED)
        elif not proficient:
            outcomes.append(Firing.NOT_PROFICIENT)
        elif not contingency.has_its_metaphor:
            outcomes.append(Firing.OTHER_METAPHOR)
        else:
            outcomes.append(Firing.NOT_HIGHEST)  # Unless it turns out below to be the highest.
            eligible_values[index] = contingency.value

    if eligible_values:
        index_of_highest = max(eligible_values, key=lambda index: eligible_values[index])
        outcomes[index_of_highest] = Firing.FIRES
    return outcomes
