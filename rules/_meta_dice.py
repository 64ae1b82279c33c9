"""Define Metaforce's Meta Dice: bonus dice that have a floor, or lowest result.

The game rates each with a value. Value 1 is a d4, and value 3 is `d8/3`: a d8 with a floor of 3.
"""

import re
from dataclasses import dataclass
from typing import Self

from rules.dice import RuleError

MAX_VALUE = 99
MAX_TYPED_DIGITS = 9
"""A longer number is refused unread, since `int` fails on one of thousands of digits."""
SIZES = (4, 6, 8, 10, 12)
"""The sides of the dice for values 1 to 5. Each die's usual floor is that value."""

# A slash, a bracket or a plus with a space on either side, as in `d8 / 3`.
SPACED_SYMBOL = re.compile(r" ?(?P<symbol>[/()+]) ?")
NOTATION = re.compile(
    r"""
    (?:
        d(?P<sides>\d{1,2})                     # d8
        (?:
            /(?P<slash_floor>\d{1,2})           # d8/3
            | \((?P<bracket_floor>\d{1,2})\)    # d8(3)
        )?
        | md(?P<md_sides>\d{1,2})               # md8, which has the usual floor
    )
    (?:\+(?P<plus>\d{1,2}))?                    # +2 after any of them
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class MetaDie:
    """A die that counts at least its `floor`, and then adds `plus`."""

    sides: int
    floor: int = 1
    plus: int = 0

    @classmethod
    def of_value(cls, value: int) -> Self:
        """Return the die for a value: 1 is d4, 2 is d6/2, 5 is d12/5, and 7 is d12/5+2."""
        if not 1 <= value <= MAX_VALUE:
            raise RuleError(f"A Meta Die's value runs from 1 to {MAX_VALUE}.")
        die_value = min(value, len(SIZES))  # Past the largest die, the rest is added as `plus`.
        return cls(sides=SIZES[die_value - 1], floor=die_value, plus=value - die_value)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a value such as 3, or a die in any of its notations: d8/3, d8(3) or md8."""
        text = SPACED_SYMBOL.sub(r"\g<symbol>", text.lower().strip())  # `d8 / 3` becomes `d8/3`.
        if text.isdecimal() and len(text) <= MAX_TYPED_DIGITS:
            return cls.of_value(int(text))

        die = cls._from_notation(text)
        if die is None:
            raise RuleError(
                f"“{text}” is not a Meta Die. Type a value such as 3, or d8/3, d8(3) or md8."
            )
        return die

    @classmethod
    def _from_notation(cls, text: str) -> Self | None:
        """Return the die that text such as `d8/3+1` stands for, or None if there is no such die."""
        match = NOTATION.fullmatch(text)
        if match is None:
            return None
        sides = int(match["sides"] or match["md_sides"])
        if sides not in SIZES:
            return None

        usual_floor = SIZES.index(sides) + 1
        typed_floor = int(match["slash_floor"] or match["bracket_floor"] or 0)
        if typed_floor:  # A floor of 0 counts as none typed.
            floor = typed_floor
        elif match["md_sides"] or usual_floor == 1:  # A floor of 1 is not written: `d4`.
            floor = usual_floor
        else:
            return None  # A bare d8 could be an ordinary die, so its floor is not guessed at.

        if floor > sides:
            return None
        return cls(sides=sides, floor=floor, plus=int(match["plus"] or 0))

    def value(self, face: int) -> int:
        """Return what a rolled face adds to a total. This is not the value that rates the die."""
        return max(face, self.floor) + self.plus

    def __str__(self) -> str:
        text = f"d{self.sides}"
        if self.floor > 1:
            text += f"/{self.floor}"
        if self.plus:
            text += f"+{self.plus}"
        return text
