"""Parse text into expressions. Text with anything unknown in it is refused whole."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias, cast

from rules.dice import RuleError
from rules.notation import dialects
from rules.notation.comments import (
    CLOSING_BRACKET,
    LETTER,
    OPERATOR_AND_NUMBER,
    refuse_dice_in,
    split_comment,
)
from rules.notation.dialects import LABEL
from rules.notation.grammar import read_tree
from rules.notation.tree import MAX_DICE, TOO_MANY_DICE, Comparison, Expression, Test, throws

MAX_LENGTH = 500
MAX_LENGTH_WITH_NAMES = 2 * MAX_LENGTH
MAX_ROLLS = 20
MAX_NAME_LENGTH = 80
MAX_WORDS_IN_A_NAME = 6
"""A name is looked for after every hyphen, so without a limit `a-b-c-d…` would be slow."""

Names: TypeAlias = Callable[[str], str | None]
"""Takes words such as `dex`, and returns the notation that they stand for, or None."""

# The text between semicolons. A semicolon inside a label, as in `[fire; cold]`, does not count.
BETWEEN_SEMICOLONS = re.compile(rf"(?:{LABEL}|[^;])+")

# A number could stand at the start, or after one of - + * / ( { ,
PLACE_OF_A_NUMBER = r"(?:^|(?<=[-+*/({,]))"
# All up to a bracket, a comma or a sign. A hyphen does not end it, as in `off-hand`.
REST_OF_WORDS = r"[^+*/()\[\]{},<>=]*"
# Words that stand where a number could, such as the `dex` of `d20+dex`. A label such as `[fire]`
# matches too, with no `words` group, so that the words inside it are skipped.
OPERAND = re.compile(rf"{LABEL}|{PLACE_OF_A_NUMBER} ?(?P<words>{LETTER}{REST_OF_WORDS})")

AFTER_A_WORD = r"(?<=[^ -])"
# A word ends at a space, at a hyphen or with the text.
WORD_END = re.compile(rf"{AFTER_A_WORD}(?:[ -]|$)")

START_OF_SIDES = r"(?:[\d%]|f\b)"  # The end of `d6`, `d%` or `dF` (a Fudge die).
START_OF_DICE = re.compile(rf"m?d{START_OF_SIDES}", re.IGNORECASE)  # `md8` is a Meta Die.

# The `>=` of `>= 7`. Its `=` is dropped, since here `>` already means "at least", as in Roll20.
TEST_SIGN = r"(?P<sign>[<>=])=?"
ENDS_IN_TEST = re.compile(rf"(?P<dice>.*?) ?{TEST_SIGN} ?(?P<number>\d+)")  # `2d6+3 >= 7`

# A test after the `+3` of `2d6+3`, or after `(2d6)` or `2d6 [fire]`, is no modifier of the dice.
ENDS_IN_SUM = re.compile(rf".*(?:{OPERATOR_AND_NUMBER}|{CLOSING_BRACKET})")

KEEP_OR_DROP = r"[kd](?:[hl]\d*|\d+)"  # `k3`, `dl1` or `kh`
EARLIER_TERMS = r".*[-+*/] ?"  # The `d20+5+` of `d20+5+d4`.
# `2d6` or `4d6k3`: dice with no other modifier, alone or at the end of a sum.
SIMPLE_DICE = re.compile(
    rf"(?:{EARLIER_TERMS})?\d*d(?P<sides>\d+)(?: ?{KEEP_OR_DROP})?", re.IGNORECASE
)


class _Piece(NamedTuple):
    """The text of one roll, in its parts. `3x d20+5 to hit` is 3, `d20+5` and `to hit`."""

    times: int
    dice: str
    comment: str


def parse(text: str, names: Names | None = None) -> list[Expression]:
    """Return one expression for each roll that `;` separates, or that is repeated.

    `names` is asked about words that stand where a number could. It gives notation, or None.
    A name has at most 80 characters.
    """
    if len(text) > MAX_LENGTH:
        raise RuleError(f"Dice notation is limited to {MAX_LENGTH} characters.")

    pieces = _read_pieces(text, names)
    if not pieces:
        pieces = [_Piece(times=1, dice="", comment="")]  # Refused below, for having no dice.
    repeats = [piece.times for piece in pieces]
    if sum(repeats) > MAX_ROLLS or 0 in repeats:
        raise RuleError(f"One command makes 1 to {MAX_ROLLS} rolls.")

    expressions = []
    for piece in pieces:
        expression = _read_expression(piece)
        expressions.append(expression)
        for _ in range(piece.times - 1):  # Only the first of the repeats has the comment and hints.
            expressions.append(replace(expression, comment="", hints=()))

    if _count_dice(expressions) > MAX_DICE:
        raise RuleError(TOO_MANY_DICE)
    return expressions


def dice_of(text: str, names: Names | None = None) -> str:
    """Return one roll's notation without its comment, so that it can be part of another roll."""
    piece = _read_piece(text, names)
    if piece.times != 1 or ";" in text or not piece.dice:
        raise RuleError(f"“{text}” is not one roll, so it cannot be part of another.")
    return piece.dice


def _count_dice(expressions: list[Expression]) -> int:
    total = 0
    for expression in expressions:
        for throw in throws(expression.tree):
            total += throw.count
    return total


def _read_pieces(text: str, names: Names | None) -> list[_Piece]:
    """Split text at its semicolons, except those in a comment, as in `2d6 hit him; hard`."""
    single_spaced = " ".join(text.split())
    pieces: list[_Piece] = []
    for part in BETWEEN_SEMICOLONS.findall(single_spaced):
        piece = _read_piece(part.strip(), names)
        follows_comment = bool(pieces and pieces[-1].comment)
        if follows_comment and not piece.dice:
            previous = pieces[-1]
            comment = f"{previous.comment}; {piece.comment}"
            comment = comment.rstrip("; ")  # The new piece may be blank.
            pieces[-1] = previous._replace(comment=comment)
        elif piece.dice or piece.comment:
            pieces.append(piece)
    return pieces


def _read_piece(text: str, names: Names | None) -> _Piece:
    """Split one roll's text, and fill in its names. A title, as in `(Attack) d20`, is a comment."""
    times, titled_roll = dialects.split_repeats(text)
    title, roll = dialects.split_title(titled_roll)
    if names:
        roll = _with_names(roll, names)
    dice, comment = split_comment(roll)
    if dice:  # Words such as `drop lowest` move from the comment into the dice, as modifiers.
        dice, comment = dialects.with_words_applied(dice, comment)
    refuse_dice_in(comment)

    if title and comment:
        comment = f"{title} {comment}"
    elif title:
        comment = title
    return _Piece(times, dice.strip(), comment)


def _with_names(text: str, names: Names) -> str:
    """Replace each name with its notation, up to where the comment begins."""
    not_names: set[str] = set()
    position = 0
    while operand := OPERAND.search(text, position):
        _, comment_so_far = split_comment(text[: operand.start()])
        if comment_so_far:
            break
        text, position = _replace_name(text, operand, names, not_names)
        if len(text) > MAX_LENGTH_WITH_NAMES:
            raise RuleError("With its names filled in, that is too long.")
    return text


def _replace_name(
    text: str, operand: re.Match[str], names: Names, not_names: set[str]
) -> tuple[str, int]:
    """Replace a name at the start of the operand. Return the text, and where to search next.

    `not_names` collects the words that were no name, so that none is asked about twice.
    A real name is asked about each time, since `names` may record every use of it.
    """
    words = operand["words"]
    if not words:  # A label.
        return text, operand.end()

    start = operand.start("words")
    is_function = text.startswith("(", operand.end())  # as in `max(d4, d6)`
    if not is_function and not START_OF_DICE.match(words):
        for name in _possible_names(words):
            if name in not_names:
                continue
            notation = names(name)
            if notation is not None:
                before = text[:start] + notation
                after = text[start + len(name) :]
                return before + after, len(before)
            not_names.add(name)

    # A hyphen among the words may be a minus sign, with a name after it.
    up_to_hyphen = words.partition("-")[0]
    return text, start + len(up_to_hyphen)


def _possible_names(words: str) -> list[str]:
    """List the runs of words from the start that are short enough for a name, longest first.

    So in `d10+animal ken for the horse`, Animal Ken wins over Animal.
    """
    runs: list[str] = []
    for word_end in WORD_END.finditer(words):
        if word_end.start() > MAX_NAME_LENGTH or len(runs) == MAX_WORDS_IN_A_NAME:
            break
        runs.append(words[: word_end.start()])
    runs.reverse()
    return runs


def _read_expression(piece: _Piece) -> Expression:
    dialects.refuse_unsupported(piece.dice)
    dice_and_goal = dialects.without_aliases(piece.dice)
    dice, goal = _split_goal(dice_and_goal)
    tree = read_tree(dice)
    hints = tuple(dialects.hints(dice, piece.comment))
    return Expression(tree, piece.comment, goal, hints)


def _split_goal(dice: str) -> tuple[str, Test | None]:
    """Split off a goal for the total, such as the `>=7` of `2d6+3>=7`.

    A test of each die, as in `6d10>7`, is a modifier and stays in the dice.
    """
    match = ENDS_IN_TEST.fullmatch(dice)
    if match is None:
        return dice, None
    sign = cast(Comparison, match["sign"])
    test = Test(sign, int(match["number"]))
    if _is_test_of_total(match["dice"], test):
        return match["dice"], test
    return dice, None


def _is_test_of_total(dice: str, test: Test) -> bool:
    """Whether a test applies to the total, and not to each die.

    That is so after a sum (`2d6+3>=5`), or if its number is above the highest face of the dice
    before it (`2d6>=7`, `d20+d4>=15`).
    """
    if ENDS_IN_SUM.fullmatch(dice):
        return True
    simple_dice = SIMPLE_DICE.fullmatch(dice)
    if simple_dice is None:
        return False
    return test.number > int(simple_dice["sides"])
