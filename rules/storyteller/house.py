"""Define the rules on which editions and tables differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.dice import RuleError

MIN_DIFFICULTY = 2
MAX_DIFFICULTY = 10


@dataclass(frozen=True)
class HouseRules:
    """A table's choices. The defaults are those of the revised edition."""

    botch: Literal["no-success", "outnumbered", "never"] = "no-success"
    """When a roll botches. "no-success": it has a 1 and no success. "outnumbered": it has more 1s
    than successes. "never": no roll botches."""
    specialty: Literal["reroll", "double", "extra-die"] = "reroll"
    """What a specialty gives. "reroll": each 10 adds a die. "double": each 10 counts twice.
    "extra-die": the pool gains one die."""
    multiple: Literal["penalty", "split"] = "penalty"
    """How several actions fit in a turn. "penalty": each loses dice. "split": they share the dice
    of the smallest pool."""
    ones_cancel: bool = True
    """Whether each 1 cancels a success."""
    reroll_ones: bool = False
    """Whether a 1 also counts on a die that a 10 added. It does not mean that 1s are rerolled."""
    difficulty: int = 6
    """The difficulty of a roll that gives none."""

    def __post_init__(self) -> None:
        check_difficulty(self.difficulty)


def check_difficulty(difficulty: int) -> None:
    if not MIN_DIFFICULTY <= difficulty <= MAX_DIFFICULTY:
        raise RuleError(
            f"Difficulty runs from {MIN_DIFFICULTY} to {MAX_DIFFICULTY}, not {difficulty}."
        )


EDITIONS: Mapping[str, HouseRules] = {
    "revised": HouseRules(),
    "20th": HouseRules(specialty="double", multiple="split"),
    "2nd": HouseRules(botch="outnumbered", multiple="split"),
}
