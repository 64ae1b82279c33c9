"""Plain dice in Roll20's notation: `parse` text, `evaluate` it with dice, `render` the result."""

from rules.notation.evaluation import evaluate
from rules.notation.parsing import parse
from rules.notation.rendering import render

__all__ = ["evaluate", "parse", "render"]
