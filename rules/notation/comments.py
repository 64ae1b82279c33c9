"""Find where the dice of a roll end and its comment begins."""

import re

from rules.dice import RuleError
from rules.notation.dialects import LABEL

# A word is notation if it starts like notation; the first that does not begins the comment.
START_OF_NOTATION = r"""
    \(+ (?: [ ] | $ )                       # opening brackets that stand alone
|
    \(* (?:                                 # or, after any opening brackets:
        [0-9+\-*/)\[\]<>={}%,]              # a digit or a symbol
      | !+ (?![^\W\d])                      # ! with no letter after it
      | [a-z]+ [0-9<>=%]                    # d6, d%, kh3, r<2
      | m(?:ax|in) [ ]? \(                  # max( or min(
      | (?: df | ds | [kd][hl] ) (?![\w'])  # df, ds, kh, kl, dh or dl, as a whole word
      | (?:adv|dis)                         # adv or dis, if more notation follows
        (?= [ ]?[-+*/\[)] | [ ][a-z]+\d )   # as in adv + 3, or adv d20
      | i?e (?= [ ] | $ | [-+] )            # e or ie, which make dice explode
    )
"""

# After a space: a word that is not notation, and all that follows it. A label such as `[fire]`
# matches too, with no `comment`, so that the words in it are skipped.
COMMENT = re.compile(
    rf"{LABEL} | (?<=[ ]) (?!{START_OF_NOTATION}) (?P<comment>\S.*)", re.IGNORECASE | re.VERBOSE
)

# `2d6+1 ! fire`. Right after dice a ! makes them explode, but after a sum it starts a comment.
BANG_COMMENT = re.compile(
    r"""
    (?P<dice> .*? (?: [-+*/][ ]?\d+ | [)\]] ) )     # ends in an operator and a number, or a bracket
    [ ]? !+ [ ]?
    (?P<comment> (?: [^\W\d] .* )? )                # starts with a letter, or is empty
    """,
    re.VERBOSE,
)

# Signs that a comment holds part of the roll. Each alternative has examples beside it.
DICE_IN_COMMENT = re.compile(
    r"""
      (?: \b\d+ | [+-][ ]? | \band[ ] ) d\d                         # 1d4, + d4, and d4
    | [+*-] [ ] \d                                                  # fire - 1
    | \+\d+ $                                                       # fire+1
    | ^ (?: [kdrtx^] | plus | minus | times ) [ ] \d                # k 3, plus 2
    | ^ [a-z]{1,2} [ ] (?: k[hl]? | d[hl]? | i?e | [tfr] ) \d+ \b   # c f1: stray letters, then f1
    | ^ (?: keep | drop | reroll | explode ) [ ] \d                 # keep 3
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
    dice = text[:comment_start].strip(" ,")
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
