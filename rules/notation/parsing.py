"""Text in, expressions out. Anything unknown is refused whole."""

import re
from functools import cache
from itertools import accumulate

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from rules.dice import RuleError
from rules.notation import modifiers
from rules.notation.tree import (
    MAX_DICE,
    TOO_MANY_DICE,
    Expression,
    Node,
    Operation,
    Wrapped,
    throws,
)

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_ROLLS = 20
MAX_NUMBER = 10**9
EXAMPLE = "Type dice such as 2d6+3, 4d6k3 or d20 adv, and put any note after #."

LABEL = r"\[[^\[\]]*\]"
# A word is notation if it starts like notation; the first that does not begins the comment.
NOTATION = (
    r"\(+(?: |$)|\(*(?:[0-9+\-*/)\[\]<>=]|!+(?![^\W\d])|[a-z]+[0-9<>=%]"
    r"|(?:adv|dis|df|[kd][hl])(?![\w']))"
)
# As in Avrae, `d20+5 adv` means the d20.
LATE_EDGE = re.compile(r"^(1?d20)( ?[+-].*) (adv|dis)$", re.IGNORECASE)
COMMENT = re.compile(rf"{LABEL}|(?<= )(?!{NOTATION})(?P<comment>\S.*)", re.IGNORECASE)
UNREAD_DICE = re.compile(
    r"(?:\b\d+|[+-] ?|\band )d\d|[+*-] \d|\+\d+$|^(?:[kdrtx]|plus|minus|times) \d", re.IGNORECASE
)


@cache
def _parser() -> Lark:
    return Lark.open_from_package("rules.notation", "grammar.lark", parser="lalr")


def parse(text: str) -> list[Expression]:
    """One expression for each roll that `;` separates."""
    if len(text) > MAX_LENGTH:
        raise RuleError(f"Dice notation is limited to {MAX_LENGTH} characters.")
    pieces: list[tuple[str, str]] = []
    for piece in re.findall(rf"(?:{LABEL}|[^;])+", " ".join(text.split())):
        dice, comment = _split(piece.strip())
        if not dice and pieces and pieces[-1][1]:
            pieces[-1] = (pieces[-1][0], f"{pieces[-1][1]}; {comment}".rstrip("; "))
        elif dice or comment:
            pieces.append((dice, comment))
    if len(pieces) > MAX_ROLLS:
        raise RuleError(f"One command makes at most {MAX_ROLLS} rolls.")
    expressions = [Expression(_read(dice), comment) for dice, comment in pieces or [("", "")]]
    if sum(throw.count for each in expressions for throw in throws(each.tree)) > MAX_DICE:
        raise RuleError(TOO_MANY_DICE)
    return expressions


def _split(piece: str) -> tuple[str, str]:
    for found in COMMENT.finditer(f" {piece}"):
        if comment := found["comment"]:
            if UNREAD_DICE.search(comment):
                raise RuleError(
                    f"“{comment}” mixes words with dice. Put a label in square brackets, "
                    "as in 2d6 [fire] + 3, or a note after #."
                )
            return piece[: found.start() - 1].strip(), comment
    return piece, ""


def _read(dice: str) -> Node:
    if not dice:
        raise RuleError(f"I found no dice to roll. {EXAMPLE}")
    depths = accumulate((char == "(") - (char == ")") for char in re.sub(LABEL, "", dice))
    if max(depths, default=0) > MAX_DEPTH:
        raise RuleError(f"Brackets go at most {MAX_DEPTH} deep.")
    dice = LATE_EDGE.sub(r"\1 \3\2", dice)
    try:
        return _node(_parser().parse(dice))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise RuleError(f"“{dice}” stops short. {EXAMPLE}") from None
        raise RuleError(f"I cannot read “{dice[error.pos_in_stream :]}”. {EXAMPLE}") from None


def _node(tree: Tree[Token]) -> Node:
    match tree.data, tree.children:
        case "number", [Token() as digits]:
            if int(digits) > MAX_NUMBER:
                raise RuleError(f"Numbers go up to {MAX_NUMBER:,}.")
            return int(digits)
        case "operation", [Tree() as left, Token() as sign, Tree() as right]:
            divisor = _node(right)
            if sign == "/" and divisor == 0:
                raise RuleError("That divides by zero.")
            return Operation(_node(left), str(sign), divisor)
        case "sign", [Token() as sign, Tree() as inner]:
            if inner.data == "sign":
                raise RuleError(f"Too many signs stand in a row. {EXAMPLE}")
            return Wrapped(_node(inner), negated=sign == "-")
        case "label", [Tree() as inner, Token() as label]:
            return Wrapped(_node(inner), label=label[1:-1].strip())
        case "brackets", [Tree() as inner]:
            return Wrapped(_node(inner), brackets=True)
        case _, [dice, *rest]:
            words = [(str(m.data), str(m.children[0])) for m in rest if isinstance(m, Tree)]
            return modifiers.build(str(dice), words)
    raise AssertionError(tree)
