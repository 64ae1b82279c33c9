"""Write results as Markdown. A throw is one term of dice with its modifiers, such as `4d6k3`."""

from collections.abc import Callable
from typing import NamedTuple

from rules.notation.evaluation import Die, Result, score
from rules.notation.tree import Best, Node, Operation, Selection, Test, Throw, Wrapped, throws

MINUS_SIGN = "−"
SIGNS = {"+": "+", "-": MINUS_SIGN, "*": "×", "/": "÷"}


class Rendered(NamedTuple):
    """A result in words, for a reply to lay out."""

    reading: str
    """How the text was understood, such as `2d6 (keep highest 1) + 3`."""
    working: str
    """Every die, such as `[4, 2] + 3`. A dropped or rerolled 2 is written `(~~2~~)`."""
    counts_successes: bool
    """Whether the total is a number of successes, and not a sum of faces."""


def _unescaped(label: str) -> str:
    return label


def render(
    result: Result, escape: Callable[[str], str] = _unescaped, *, named: bool = False
) -> Rendered:
    """Write a result out. `escape` is applied to labels, the only free text in an expression.

    If `named`, `working` names each throw before its faces, as in `2d6 [4, 2]`.
    """
    tree = result.expression.tree
    dice_of_each_throw = iter(result.dice)

    def write_rolled_throw(throw: Throw) -> str:
        dice = next(dice_of_each_throw)  # Throws are written in the order that they were rolled.
        faces = ", ".join(_write_die(throw, die) for die in dice)
        if named:
            return f"{_describe_throw(throw)} [{faces}]"
        return f"[{faces}]"

    all_throws = throws(tree)
    # `throw.success` is the test that a die must pass, or None if the throw adds up its faces.
    counts_successes = bool(all_throws) and all(throw.success for throw in all_throws)
    return Rendered(
        reading=_write_node(tree, _describe_throw, escape),
        working=_write_node(tree, write_rolled_throw, escape),
        counts_successes=counts_successes,
    )


def _write_node(
    node: Node, write_throw: Callable[[Throw], str], escape: Callable[[str], str]
) -> str:
    """Write a node and all that is under it, leaving each throw to `write_throw`."""
    match node:
        case Operation(left, sign, right):
            left_text = _write_node(left, write_throw, escape)
            right_text = _write_node(right, write_throw, escape)
            return f"{left_text} {SIGNS[sign]} {right_text}"

        case Wrapped(inner, brackets, label, negated):  # The parser sets at most one of the three.
            text = _write_node(inner, write_throw, escape)
            if brackets:
                text = f"({text})"
            elif negated:
                text = f"{MINUS_SIGN}{text}"
            if label:
                text += f" “{escape(label)}”"
            return text

        case Best(rolls, highest, count):
            which = "highest" if highest else "lowest"
            if count > 1:
                which += f" {count}"
            rolls_text = "; ".join(_write_node(roll, write_throw, escape) for roll in rolls)
            return f"{which} of ({rolls_text})"

        case Throw():
            return write_throw(node)

        case _:  # A number.
            return str(node)


def _describe_throw(throw: Throw) -> str:
    """Write a throw with its modifiers in words, such as `4d6 (reroll 1, keep highest 3)`."""
    sides = "F" if throw.fudge else str(throw.sides)
    dice = f"{throw.count}d{sides}"
    modifiers = _describe_modifiers(throw)
    if not modifiers:
        return dice
    return f"{dice} ({', '.join(modifiers)})"


def _describe_modifiers(throw: Throw) -> list[str]:
    clauses = []
    for test in throw.reroll_once:
        clauses.append(f"reroll {_describe_test(test)} once")
    for test in throw.reroll:
        clauses.append(f"reroll {_describe_test(test)}")
    if throw.explode:
        clauses.append(f"{_describe_explosion(throw)} on {_describe_test(throw.explode)}")
    if throw.minimum is not None:
        clauses.append(f"at least {throw.minimum}")
    if throw.maximum is not None:
        clauses.append(f"at most {throw.maximum}")
    for selection in throw.selections:
        clauses.append(_describe_selection(selection))
    if throw.success:
        clauses.append(f"count {_describe_test(throw.success)}")
    if throw.double:  # These faces count as two successes, as in "count 8 or more, 10 twice".
        clauses.append(f"{_describe_test(throw.double)} twice")
    if throw.failure:
        clauses.append(f"subtract each {_describe_test(throw.failure)}")
    return clauses


def _describe_explosion(throw: Throw) -> str:
    if throw.compound:
        return "compound"
    if throw.explode_once:
        return "explode once"
    return "explode"


def _describe_selection(selection: Selection) -> str:
    verb = "keep" if selection.keep else "drop"
    end = "highest" if selection.highest else "lowest"
    return f"{verb} {end} {selection.count}"


def _describe_test(test: Test) -> str:
    """Write a comparison in words. As in Roll20, `<` and `>` include the number itself."""
    if test.sign == "<":
        return f"{test.number} or less"
    if test.sign == ">":
        return f"{test.number} or more"
    return str(test.number)


def _write_die(throw: Throw, die: Die) -> str:
    """Write one die after any faces that were rerolled. A success is in bold."""
    text = "+".join(str(face) for face in die.faces)  # A compounded die has several: `6+6+2`.
    if die.exploded:
        text += "!"
    if sum(die.faces) != die.value:  # A minimum or a maximum changed it.
        text += f"→{die.value}"
    if not die.kept:
        text = f"(~~{text}~~)"
    elif throw.success and score(throw, die) > 0:  # `score` is the die's net successes.
        text = f"**{text}**"

    parts = [f"(~~{face}~~)" for face in die.rerolled]
    parts.append(text)
    return " ".join(parts).replace("-", MINUS_SIGN)  # A Fudge die can show -1.
