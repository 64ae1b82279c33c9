"""Read a name with an amount, such as `Alarm +2` or `2 blood`, wherever a member types one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.table.text import fold, plain, split_names

NUMBER = r"(?P<number>(?:[+-] ?)?\d++)"
NUMBER_LAST = re.compile(rf"(?<!\d){NUMBER}\)?$")
NUMBER_FIRST = re.compile(rf"{NUMBER}(?!(?:st|nd|rd|th)\b)(?: ?x )?")


SIGN_APART = re.compile(r"(?<![^ ])\+ (?=\d)")  # A lone + would part two names.
SIGNED = re.compile(r"[+-] ?\d++")
SIGNED_BEFORE_NAME = re.compile(rf"{SIGNED.pattern} (?=[^\W\d])")
NEXT_SIGNED = re.compile(rf" (?={SIGNED.pattern})")


class Amount(NamedTuple):
    """A name and its number, as they were typed. Either may be empty."""

    name: str
    number: str

    @property
    def is_signed(self) -> bool:
        """Tell whether it says which way it goes."""
        return self.number.startswith(("+", "-"))


def split_signed(typed: str, known: Iterable[str] = ()) -> list[str]:
    """Split a list of names with signed amounts. `dex +2 str +1` needs no comma."""
    text = SIGN_APART.sub("+", plain(typed))
    items = []
    for part in split_names(text, known):
        if part.startswith(("+", "-")):
            items += NEXT_SIGNED.split(part)
        else:
            items += _split_after_signed_numbers(part)
    return items


def _split_after_signed_numbers(text: str) -> list[str]:
    items = []
    start = 0
    for found in SIGNED_BEFORE_NAME.finditer(text):
        items.append(text[start : found.end()].strip())
        start = found.end()
    rest = text[start:]
    if items and not SIGNED.search(rest):  # Such as the unit of `Blood -2 points`.
        items[-1] += f" {rest}"
    else:
        items.append(rest)
    return items


def read_amount(typed: str, known: Iterable[str] = (), unit: str = "") -> Amount:
    """Part a name from its number, which may stand before it or after.

    A `known` name stays whole, even if it is Zone 5. The `unit` may be said too, as in
    `2 points of blood`.
    """
    text = plain(typed)
    readings = [*_with_number_last(text, unit), *_with_number_first(text, unit)]
    whole = Amount(text, "")
    known_names = {fold(name) for name in known}
    for reading in (whole, *readings):
        if fold(reading.name) in known_names:
            return reading
    if not readings:
        return whole
    return readings[0]._replace(name=_without_unit(readings[0].name, unit))


def _with_number_last(text: str, unit: str) -> list[Amount]:
    text = _without_unit(text, unit)
    found = NUMBER_LAST.search(text)
    if found is None:
        return []
    name = text[: found.start()].rstrip(" :=(").removesuffix(" x")
    return [Amount(name, found["number"].replace(" ", ""))]


def _with_number_first(text: str, unit: str) -> list[Amount]:
    found = NUMBER_FIRST.match(text)
    if found is None:
        return []
    name = text[found.end() :].strip()
    number = found["number"].replace(" ", "")
    return [Amount(name, number), Amount(_without_unit(name, unit), number)]


def _without_unit(text: str, unit: str) -> str:
    if not unit:
        return text
    at_either_end = rf"(?i)^{unit}s?\b(?: of\b| on\b)?|\b{unit}s?$"
    return re.sub(at_either_end, "", text).strip()
