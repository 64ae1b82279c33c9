"""Parse dice notation into a tree, by `grammar.lark`.

The caller has already taken off any `# comment`, and replaced names such as `dex` with notation.
"""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from rules.dice import RuleError
from rules.notation.dialects import LABEL
from rules.notation.modifiers import build_throw
from rules.notation.tree import Best, Node, Operation, Wrapped

MAX_DEPTH = 20
MAX_NUMBER = 10**9
EXAMPLE = "Type dice such as 2d6+3, 4d6k3 or d20 adv, and put any note after #."


@cache
def _parser() -> Lark:
    # Without ASCII, a pattern that ignores case takes the Turkish ı and İ for an i.
    return Lark.open_from_package(
        "rules.notation", "grammar.lark", parser="lalr", g_regex_flags=re.ASCII
    )


def read_tree(dice: str) -> Node:
    """Parse notation such as `2d6+3`, or raise a `RuleError` that says what cannot be read."""
    if not dice:
        raise RuleError(f"I found no dice to roll. {EXAMPLE}")
    _refuse_deep_brackets(dice)
    try:
        syntax = _parser().parse(dice)
    except UnexpectedInput as error:
        ends_too_soon = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        if ends_too_soon:
            raise RuleError(f"“{dice}” stops short. {EXAMPLE}") from None
        unread = dice[error.pos_in_stream :]
        raise RuleError(f"I cannot read “{unread}”. {EXAMPLE}") from None
    return _build_node(syntax)


def _refuse_deep_brackets(dice: str) -> None:
    depth = 0
    without_labels = re.sub(LABEL, "", dice)  # A label such as `[fire]` may hold any text.
    for char in without_labels:
        if char in "({":
            depth += 1
        elif char in ")}":
            depth -= 1
        if depth > MAX_DEPTH:
            raise RuleError(f"Brackets go at most {MAX_DEPTH} deep.")


def _build_node(syntax: Tree[Token]) -> Node:
    """Turn Lark's tree into ours. Each case is the rule of that name in the grammar."""
    match syntax.data, syntax.children:
        case "number", [Token() as digits]:
            if int(digits) > MAX_NUMBER:
                raise RuleError(f"Numbers go up to {MAX_NUMBER:,}.")
            return int(digits)

        case "operation", [Tree() as left, Token() as sign, Tree() as right]:
            right_node = _build_node(right)
            if sign == "/" and right_node == 0:
                raise RuleError("That divides by zero.")
            return Operation(_build_node(left), str(sign), right_node)

        case "sign", [Token() as sign, Tree() as inner]:  # -d6
            if inner.data == "sign":
                raise RuleError(f"Too many signs stand in a row. {EXAMPLE}")
            return Wrapped(_build_node(inner), negated=sign == "-")

        case "label", [Tree() as inner, Token() as label]:  # 2d6 [fire]
            without_brackets = label[1:-1]
            return Wrapped(_build_node(inner), label=without_brackets.strip())

        case "brackets", [Tree() as inner]:
            return Wrapped(_build_node(inner), brackets=True)

        case "best", [Token() as opening, Tree() as several]:  # max(d4, d6)
            is_max = opening.lower().startswith("max")  # The token includes its bracket: `max(`.
            return Best(_build_nodes(several), highest=is_max, count=1)

        case "group", [Tree() as several, Token() as keep]:  # {d4, d6, d8}kl2
            return _build_group(_build_nodes(several), keep.lower())

        case "dice", [dice, *children]:  # 4d6k3
            modifiers = [_read_modifier(child) for child in children if isinstance(child, Tree)]
            return build_throw(str(dice), modifiers)

    raise AssertionError(syntax)


def _read_modifier(modifier: Tree[Token]) -> tuple[str, str]:
    """Return the name of a modifier's rule in the grammar, and its text: `("select", "k3")`."""
    rule_name = str(modifier.data)
    text = str(modifier.children[0])
    return rule_name, text


def _build_nodes(several: Tree[Token]) -> tuple[Node, ...]:
    return tuple(_build_node(child) for child in several.children if isinstance(child, Tree))


def _build_group(rolls: tuple[Node, ...], keep: str) -> Best:
    """Keep some of the rolls: `k` keeps the highest, `kh2` the highest 2 and `kl2` the lowest 2."""
    digits = keep.lstrip("khl")
    count = int(digits) if digits else 1
    if not 1 <= count <= len(rolls):
        raise RuleError(f"Keep 1 to {len(rolls)} of those rolls.")
    return Best(rolls, highest=not keep.startswith("kl"), count=count)
