"""Write and read dice in stored text, as tags that become pictures or text when they are sent.

The tag `<d10 9s 4m>` is two d10s: a 9 marked as a success, and a 4 marked as a miss.
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

D6_SUCCESS = 6
D6_LOWEST_PARTIAL = 4


class Mark(StrEnum):
    """What became of a die. The letters are stored, so they never change."""

    SUCCESS = "s"
    DOUBLE = "t"
    """It counts as two successes."""
    PARTIAL = "p"
    MISS = "m"
    CANCELLED = "x"
    AGAINST = "a"
    """A 1 that counts against the roll."""
    KEPT = "k"
    DROPPED = "d"


class Face(NamedTuple):
    """One die, as a card shows it."""

    sides: int
    number: int
    mark: Mark


MARK_LETTERS = "".join(Mark)
# "<" but not "\<", which is how a user's "<" is stored, so that they cannot forge a tag.
# The lookbehind comes second because a pattern that starts with a literal is searched faster.
UNESCAPED_OPENING = r"<(?<!\\<)"
SIDES = r"\d\d?"  # The "10" of "d10".
MARKED_FACE = rf" \d\d?[{MARK_LETTERS}]"  # " 9s"
DICE_TAG = re.compile(rf"{UNESCAPED_OPENING}d(?P<sides>{SIDES})(?P<faces>(?:{MARKED_FACE})+)>")


def dice_tag(sides: int, dice: Iterable[tuple[int, Mark]]) -> str:
    """Write a row of dice, such as `<d10 9s 4m>`. With no dice it is empty."""
    faces = "".join(f" {number}{mark}" for number, mark in dice)
    if not faces:
        return ""
    return f"<d{sides}{faces}>"


def faces_in(tag: re.Match[str]) -> list[Face]:
    """Read the dice of one match of `DICE_TAG`."""
    sides = int(tag["sides"])
    faces = []
    for die in tag["faces"].split():  # Such as "10s": the number, and one letter for the mark.
        number = int(die[:-1])
        mark = Mark(die[-1])
        faces.append(Face(sides, number, mark))
    return faces


def graded_d6(number: int) -> tuple[int, Mark]:
    """Mark a d6 for the games that read 6 as a success, and 4 or 5 as a partial one."""
    if number == D6_SUCCESS:
        return number, Mark.SUCCESS
    if number >= D6_LOWEST_PARTIAL:
        return number, Mark.PARTIAL
    return number, Mark.MISS


def d6_pool_tag(d6s: Iterable[int], *, lower: bool = False) -> str:
    """Write the tag for a pool of d6s, in which the highest die and any further sixes count.

    `lower` is for a pool of no dice, which rolls two and counts only the lower.
    The dice that do not count are marked as dropped.
    """
    if lower:
        deciding_die, *other_dice = sorted(d6s)
    else:
        deciding_die, *other_dice = sorted(d6s, reverse=True)
    dice = [graded_d6(deciding_die)]
    for number in other_dice:
        if number == D6_SUCCESS and not lower:
            dice.append(graded_d6(number))
        else:
            dice.append((number, Mark.DROPPED))
    return dice_tag(sides=6, dice=dice)
