"""Find where the dice of a roll end and its comment begins."""

import re

from rules.dice import RuleError
from rules.notation.dialects import LABEL

LETTER = r"[^\W\d]"  # In any alphabet. An underscore counts too.

# A word is notation if it starts in one of these ways. The first that does not begins the comment.
DIGIT_OR_SYMBOL = r"[0-9+\-*/)\[\]<>={}%,]"
EXPLODING_BANG = rf"!+(?!{LETTER})"  # `!` or `!!>5`, but not `!fire`
DIE_OR_MODIFIER = r"[a-z]+[0-9<>=%]"  # `d6`, `d%`, `kh3` or `r<2`
MAX_OR_MIN = r"(?:max|min)[ ]?\("
WORD_WITHOUT_NUMBER = r"(?:df|ds|kh|kl|dh|dl)(?![\w'])"  # `kh`, but not `khopesh`
MORE_NOTATION = r"[ ]?[-+*/\[)]|[ ][a-z]+\d"  # ` + 3`, ` [fire]` or ` d20`
ADVANTAGE = rf"(?:adv|dis)(?={MORE_NOTATION})"  # `adv + 3`, but not `adv on the orc`
EXPLODING_WORD = r"(?:e|ie)(?=[ ]|$|[-+])"  # `e` or `ie+2`, but not `elf`
LONE_OPENING_BRACKETS = r"\(+(?:[ ]|$)"  # The `(` of `( d6 + 1 )`.

START_OF_NOTATION = rf"""
    {LONE_OPENING_BRACKETS}
|
    \(* (?:
        {DIGIT_OR_SYMBOL} | {EXPLODING_BANG} | {DIE_OR_MODIFIER} | {MAX_OR_MIN}
      | {WORD_WITHOUT_NUMBER} | {ADVANTAGE} | {EXPLODING_WORD}
    )
"""

# After a space: a word that is not notation, and all that follows it. A label such as `[fire]`
# matches too, with no `comment`, so that the words in it are skipped.
COMMENT = re.compile(
    rf"{LABEL} | (?<=[ ]) (?!{START_OF_NOTATION}) (?P<comment>\S.*)", re.IGNORECASE | re.VERBOSE
)

OPERATOR_AND_NUMBER = r"[-+*/][ ]?\d+"  # `+1` or `* 2`
CLOSING_BRACKET = r"[)\]]"

# `2d6+1 ! fire`. Right after dice a ! makes them explode, but after a sum it starts a comment.
BANG_COMMENT = re.compile(
    rf"""
    (?P<dice> .*? (?: {OPERATOR_AND_NUMBER} | {CLOSING_BRACKET} ) )
    [ ]? !+ [ ]?
    (?P<comment> (?: {LETTER} .* )? )
    """,
    re.VERBOSE,
)

# The signs that a comment holds part of the roll.
MORE_DICE = r"(?:\b\d+|[+-][ ]?|\band[ ])d\d"  # `1d4`, `+ d4` or `and d4`
SPACED_ARITHMETIC = r"[+*-][ ]\d"  # `fire - 1`
BONUS_AT_END = r"\+\d+$"  # `fire+1`, but not `+1 sword`
SIGN_APART_FROM_NUMBER = r"^[kdrtx^][ ]\d"  # `k 3` for `k3`, or `x 2`
WORD_FOR_SIGN = r"^(?:plus|minus|times|keep|drop|reroll|explode)[ ]\d"  # `plus 2` or `keep 3`
NUMBERED_MODIFIER = r"(?:k|kh|kl|d|dh|dl|e|ie|t|f|r)\d+\b"  # `kh3` or `f1`
MODIFIER_AFTER_STRAY_LETTERS = rf"^[a-z]{{1,2}}[ ]{NUMBERED_MODIFIER}"  # `c f1`, in `3d10 c f1`

DICE_IN_COMMENT = re.compile(
    rf"""
    {MORE_DICE} | {SPACED_ARITHMETIC} | {BONUS_AT_END}
    | {SIGN_APART_FROM_NUMBER} | {WORD_FOR_SIGN} | {MODIFIER_AFTER_STRAY_LETTERS}
    """,
    re.IGNORECASE | re.VERBOSE,
)


def split_comment(text: str) -> tuple[str, str]:
    """Split one roll into its dice and its comment, as `2d6+1 fire` into `2d6+1` and `fire`."""
    comment_start = _start_of_comment(text)
    bang = BANG_COMMENT.fullmatch(text)
    # The ! starts the comment only if no word has started one before it.
    if bang and bang.end("dice") <= comment_start:
        return bang["dice"], bang["comment"]
    dice = text[:comment_start].strip(" ,")  # A comma may lead to the comment: `2d6, fire`.
    return dice, text[comment_start:]


def _start_of_comment(text: str) -> int:
    """Return the index of the first word that is not notation, or else the text's length."""
    padding = " "  # So that the first word too comes after a space.
    for match in COMMENT.finditer(padding + text):
        if match["comment"]:
            return match.start() - len(padding)
    return len(text)


def refuse_dice_in(comment: str) -> None:
    """Refuse a comment that seems to hold more of the roll, which would not be counted."""
    if DICE_IN_COMMENT.search(comment):
        raise RuleError(
            f"“{comment}” mixes words with dice. Put a label in square brackets, "
            "as in 2d6 [fire] + 3, or a note after #."
        )
