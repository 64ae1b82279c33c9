"""The games, as frozen values and pure functions. Whatever rolls takes its dice as an argument.

The public names are those in the `__all__` of this package and of its direct children.
"""

from rules.dice import Dice, RuleError

__all__ = ["Dice", "RuleError"]
