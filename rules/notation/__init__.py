"""Roll plain dice in Roll20's notation: `parse` text, `evaluate` it, and `render` the result."""

from rules.notation.evaluation import Result, evaluate, flat_bonus
from rules.notation.parsing import dice_of, parse
from rules.notation.rendering import Rendered, render
from rules.notation.tree import Expression

__all__ = [
    "Expression",
    "Rendered",
    "Result",
    "dice_of",
    "evaluate",
    "flat_bonus",
    "parse",
    "render",
]
