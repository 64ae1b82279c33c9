"""Roll the dice of parsed expressions, and add them up.

A throw is one term of dice with its modifiers, such as `4d6k3`. A die that explodes adds another
die, and if the throw compounds, the two count as one.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice, RuleError
from rules.notation.tree import (
    MAX_DICE,
    TOO_MANY_DICE,
    Best,
    Expression,
    Node,
    Operation,
    Selection,
    Throw,
    Wrapped,
    throws,
)

MAX_TOTAL = 10**18
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Die:
    """One die of a throw, as it ended up."""

    faces: tuple[int, ...]
    """The face that it showed, or several if it compounded."""
    value: int
    """The sum of its faces, within the throw's minimum and maximum."""
    rerolled: tuple[int, ...] = ()
    """The faces that it showed before, which do not count."""
    exploded: bool = False
    kept: bool = True


@dataclass(frozen=True)
class Result:
    """An expression, the dice that fell for it, and its total."""

    expression: Expression
    dice: tuple[tuple[Die, ...], ...]
    """One group for each throw, left to right."""
    total: int

    @property
    def fudge_faces(self) -> list[int]:
        """Every face that a Fudge die showed, from −1 to 1, even those rerolled."""
        faces: list[int] = []
        for throw, group in zip(throws(self.expression.tree), self.dice, strict=True):
            if throw.fudge:
                for die in group:
                    faces.extend(die.rerolled)
                    faces.extend(die.faces)
        return faces


def evaluate(expressions: Sequence[Expression], dice: Dice) -> list[Result]:
    """Roll each expression in turn. Together they may take at most 1,000 dice."""
    roller = _Roller(dice)
    return [roller.roll(expression) for expression in expressions]


def flat_bonus(expression: Expression) -> int:
    """Return what an expression comes to with every throw counted as 0: 3 for `d20-d4+3`."""
    try:
        return _total(expression.tree, value_of_throw=lambda _: 0)
    except RuleError:  # It divides by a throw, as `10/d4` does.
        return 0


def score(throw: Throw, die: Die) -> int:
    """Return what one die adds: its value, or its successes if the throw counts those.

    The throw's `success`, `double` and `failure` are optional tests of a value, such as "over 7".
    """
    if not die.kept:
        return 0
    if not throw.success:
        return die.value

    successes = 0
    if throw.success.passes(die.value):
        successes = 1
        if throw.double and throw.double.passes(die.value):
            successes = 2
    if throw.failure and throw.failure.passes(die.value):
        successes -= 1
    return successes


class _Roller:
    """Rolls the expressions of one command, which have one budget of dice between them."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._dice_left = MAX_DICE
        self._groups: list[tuple[Die, ...]] = []

    def roll(self, expression: Expression) -> Result:
        self._groups = []
        total = _total(expression.tree, value_of_throw=self._roll_and_score)
        return Result(expression, tuple(self._groups), total)

    def _roll_and_score(self, throw: Throw) -> int:
        """Return what a throw adds to the total, and add its dice to `_groups`."""
        group = self._roll_throw(throw)
        self._groups.append(group)
        return sum(score(throw, die) for die in group)

    def _roll_throw(self, throw: Throw) -> tuple[Die, ...]:
        """Settle each die in turn (rerolls, explosions, limits), and then keep or drop."""
        dice = []
        for _ in range(throw.count):
            for die in self._roll_with_explosions(throw):
                dice.append(_within_limits(throw, die))
        for selection in throw.selections:
            for index in _indexes_to_drop(dice, selection):
                dice[index] = replace(dice[index], kept=False)
        return tuple(dice)

    def _roll_with_explosions(self, throw: Throw) -> list[Die]:
        """Roll one die, and any more that its explosion adds."""
        chain = [self._roll_with_rerolls(throw)]
        while chain[-1].exploded:
            extra_die = self._roll_with_rerolls(throw)
            if throw.explode_once:
                extra_die = replace(extra_die, exploded=False)
            chain.append(extra_die)
        if throw.compound:
            return [_compounded(chain)]
        return chain

    def _roll_with_rerolls(self, throw: Throw) -> Die:
        rerolled = []
        face = self._roll_face(throw)
        if any(test.passes(face) for test in throw.reroll_once):
            rerolled.append(face)
            face = self._roll_face(throw)
        while any(test.passes(face) for test in throw.reroll):
            rerolled.append(face)
            face = self._roll_face(throw)
        explodes = throw.explode is not None and throw.explode.passes(face)
        return Die(faces=(face,), value=face, rerolled=tuple(rerolled), exploded=explodes)

    def _roll_face(self, throw: Throw) -> int:
        if self._dice_left == 0:
            raise RuleError(TOO_MANY_DICE)
        self._dice_left -= 1
        side = self._dice.randint(1, throw.sides)
        return throw.faces[side - 1]  # Sides 1, 2 and 3 of a Fudge die show −1, 0 and 1.


def _total(node: Node, value_of_throw: Callable[[Throw], int]) -> int:
    """Work out a node's value. Its throws are passed to `value_of_throw` from left to right."""
    match node:
        case Operation(left, sign, right):
            left_value = _total(left, value_of_throw)
            right_value = _total(right, value_of_throw)
            return _calculate(left_value, sign, right_value)
        case Wrapped(inner, negated=negated):  # Brackets, a label or a sign.
            value = _total(inner, value_of_throw)
            return -value if negated else value
        case Best(rolls, highest, count):  # The highest or lowest few, as in max(d4, d6).
            values = [_total(roll, value_of_throw) for roll in rolls]
            values.sort(reverse=highest)
            return sum(values[:count])
        case Throw():
            return value_of_throw(node)
        case _:  # A number.
            return node


def _calculate(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
        raise RuleError("That divides by zero.")
    total = OPERATORS[sign](left, right)
    if abs(total) > MAX_TOTAL:
        raise RuleError(f"Totals go up to {MAX_TOTAL:,}.")
    return total


def _compounded(chain: list[Die]) -> Die:
    """Join a die and those that its explosions added into one."""
    faces = tuple(die.value for die in chain)
    rerolled: list[int] = []
    for die in chain:
        rerolled.extend(die.rerolled)
    return Die(faces=faces, value=sum(faces), rerolled=tuple(rerolled))


def _within_limits(throw: Throw, die: Die) -> Die:
    value = die.value
    if throw.minimum is not None:
        value = max(value, throw.minimum)
    if throw.maximum is not None:
        value = min(value, throw.maximum)
    return replace(die, value=value)


def _indexes_to_drop(dice: list[Die], selection: Selection) -> list[int]:
    """List which dice a selection drops, of those that no earlier one has dropped.

    A selection keeps or drops the `count` highest or lowest dice, as the `k3` of `4d6k3` does.
    """
    ranked = [index for index, die in enumerate(dice) if die.kept]
    ranked.sort(key=lambda index: dice[index].value, reverse=selection.highest)
    if selection.keep:
        return ranked[selection.count :]
    return ranked[: selection.count]
