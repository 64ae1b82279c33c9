"""Read what members type in many places: a name with a typo in it, an amount, a span of time."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from bot.table.refusal import Refusal
from bot.table.text import AT_START_OR_AFTER_SPACE, LETTER, bold, fold, plain, quote, split_names

# Names with a typo. They are compared by their `fold`, which ignores case and spacing.

MIN_SIMILARITY = 0.55
"""How like a name must be to be suggested, from 0 to 1."""
MAX_TYPO_EDITS = 2
"""An edit adds or removes one letter, so a wrong letter or a swapped pair takes two edits."""
LETTERS_PER_EDIT = 4
"""Each edit needs this many letters in the two names together, so short names get fewer edits."""
DIGITS = r"\d+"  # The "2" of "Guard 2"
LONE_LAST_LETTER = r"\b\w$"  # The "b" of "Guard b"
NUMBERING = re.compile(f"{DIGITS}|{LONE_LAST_LETTER}")


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that is most like what was typed, or None if none is close."""
    names_by_fold = {fold(name): name for name in names}
    best = process.extractOne(
        fold(typed),
        list(names_by_fold),
        scorer=Indel.normalized_similarity,
        score_cutoff=MIN_SIMILARITY,
    )
    if best is None:
        return None
    folded_name, _score, _index = best
    return names_by_fold[folded_name]


def suggest(typed: str, names: Iterable[str]) -> str:
    """Write " Did you mean …?" for the nearest name, or nothing if none is close."""
    name = nearest(typed, names)
    if not name:
        return ""
    return f" Did you mean {bold(name)}?"


def refuse_near_miss(typed: str, known: Iterable[str], what: str, *, parts: bool = False) -> None:
    """Refuse a new name that looks like a typo for a known one, and ask which was meant.

    `what` is the noun for the thing named. With `parts`, also refuse a name that is part of a known
    one or contains one, such as `heavy cover` for Cover.
    """
    folded_typed = fold(typed)
    for name in known:
        folded_name = fold(name)
        # The test for a substring is quick, and rules out most names.
        may_overlap = parts and (folded_typed in folded_name or folded_name in folded_typed)
        overlaps = may_overlap and (has_words(name, typed) or has_words(typed, name))
        is_near = overlaps or _is_typo(folded_typed, folded_name)
        # Guard 2 is not a typo for Guard 1.
        if is_near and _numbering(typed) == _numbering(name):
            raise Refusal(
                f"Did you mean {bold(name)}? If {quote(typed)} is another {what}, "
                "type it inside double quotes."
            )


def typo_for(typed: str, names: Iterable[str]) -> str | None:
    """Return the first name that differs from what was typed by one typo, or None."""
    folded_typed = fold(typed)
    for name in names:
        folded_name = fold(name)
        if folded_name != folded_typed and _is_typo(folded_typed, folded_name):
            return name
    return None


def has_words(text: str, words: str) -> bool:
    """Whether the text contains this run of whole words, ignoring case."""
    if not words:
        return False
    # With a space at each end, "cover" is found in "heavy cover" but not in "discover".
    padded_words = f" {plain(words).casefold()} "
    padded_text = f" {plain(text).casefold()} "
    return padded_words in padded_text


@lru_cache(maxsize=1024)
def _numbering(name: str) -> list[str]:
    return NUMBERING.findall(name.casefold())


def _is_typo(typed: str, name: str) -> bool:
    """Whether they differ by no more than a slip, such as a wrong, swapped or missing letter."""
    edits = Indel.distance(typed, name, score_cutoff=MAX_TYPO_EDITS)
    letters = len(typed) + len(name)
    return edits <= MAX_TYPO_EDITS and edits <= letters / LETTERS_PER_EDIT


# Names with amounts, such as `blood 2` or `dex +2 str +1`

NUMBER = r"(?P<number>(?:[+-] ?)?\d++)"  # "2", "+2" or "- 2"
NOT_AFTER_DIGIT = r"(?<!\d)"
NOT_AN_ORDINAL = r"(?!(?:st|nd|rd|th)\b)"  # Rules out the "2" of "2nd wind".
OPTIONAL_TIMES_SIGN = r"(?: ?x )?"  # The " x " of "2 x blood"
NUMBER_LAST = re.compile(rf"{NOT_AFTER_DIGIT}{NUMBER}\)?$")  # The end of "blood 2" or "blood (2)"
NUMBER_FIRST = re.compile(NUMBER + NOT_AN_ORDINAL + OPTIONAL_TIMES_SIGN)  # The start of "2 blood"


DETACHED_PLUS = re.compile(rf"{AT_START_OR_AFTER_SPACE}\+ (?=\d)")  # The "+ " of "dex + 2"
SIGNED_NUMBER = re.compile(r"[+-] ?\d++")
# The "+2 " of "dex +2 str +1".
SIGNED_NUMBER_BEFORE_NAME = re.compile(rf"{SIGNED_NUMBER.pattern} (?={LETTER})")
# The space before the "+1" of "+2 dex +1 str".
SPACE_BEFORE_SIGNED_NUMBER = re.compile(rf" (?={SIGNED_NUMBER.pattern})")


class Amount(NamedTuple):
    """A name and its number, as they were typed. Either may be empty."""

    name: str
    number: str

    @property
    def is_signed(self) -> bool:
        return self.number.startswith(("+", "-"))


def split_signed(typed: str, known: Iterable[str] = ()) -> list[str]:
    """Split a list of names with signed amounts. `dex +2 str +1` needs no comma.

    A `known` name stays whole, even if it has a comma or an "and" in it.
    """
    # A plus sign that stands alone would be read as "and", between two names.
    text = DETACHED_PLUS.sub("+", plain(typed))
    items = []
    for part in split_names(text, known):
        if part.startswith(("+", "-")):  # The numbers come first, as in `+2 dex +1 str`.
            items += SPACE_BEFORE_SIGNED_NUMBER.split(part)
        else:
            items += _split_after_signed_numbers(part)
    return items


def _split_after_signed_numbers(text: str) -> list[str]:
    """Split `dex +2 str +1` into `dex +2` and `str +1`."""
    items = []
    start = 0
    for match in SIGNED_NUMBER_BEFORE_NAME.finditer(text):
        items.append(text[start : match.end()].strip())
        start = match.end()
    remainder = text[start:]
    # Words with no number of their own, as in `Blood -2 points`, belong to the item before them.
    if items and not SIGNED_NUMBER.search(remainder):
        items[-1] += f" {remainder}"
    else:
        items.append(remainder)
    return items


def read_amount(typed: str, known: Iterable[str] = (), unit: str = "") -> Amount:
    """Separate a name from its number, which may stand before it or after.

    A `known` name stays whole, even if it is Zone 5. The `unit` may be typed too, as in
    `2 points of blood`.
    """
    text = plain(typed)
    without_number = Amount(name=text, number="")
    readings = _readings_with_number_last(text, unit) + _readings_with_number_first(text, unit)
    known_names = {fold(name) for name in known}
    for reading in (without_number, *readings):
        if fold(reading.name) in known_names:
            return reading
    if not readings:
        return without_number
    likeliest = readings[0]
    return Amount(_without_unit(likeliest.name, unit), likeliest.number)


def _readings_with_number_last(text: str, unit: str) -> list[Amount]:
    """Read `blood 2`. The list is empty if the text does not end in a number."""
    text = _without_unit(text, unit)
    match = NUMBER_LAST.search(text)
    if match is None:
        return []
    # Drop what joins the two in "blood: 2", "blood = 2", "blood (2)" and "blood x2".
    name = text[: match.start()].rstrip(" :=(").removesuffix(" x")
    number = match["number"].replace(" ", "")
    return [Amount(name, number)]


def _readings_with_number_first(text: str, unit: str) -> list[Amount]:
    """Read `2 blood`. Give the name with and without the unit, which a known name may contain."""
    match = NUMBER_FIRST.match(text)
    if match is None:
        return []
    name = text[match.end() :].strip()
    number = match["number"].replace(" ", "")
    return [Amount(name, number), Amount(_without_unit(name, unit), number)]


def _without_unit(text: str, unit: str) -> str:
    if not unit:
        return text
    at_start = rf"^{unit}s?\b(?: of\b| on\b)?"  # The "points of" of "points of blood"
    at_end = rf"\b{unit}s?$"  # The "points" of "blood points"
    return re.sub(f"{at_start}|{at_end}", "", text, flags=re.IGNORECASE).strip()


# Spans of time

SECONDS_BY_UNIT = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60}
SHORTEST_SPAN = SECONDS_BY_UNIT["h"]
LONGEST_SPAN = 366 * SECONDS_BY_UNIT["d"]
SPANS_IN_WORDS = {"hourly": "1h", "daily": "1d", "weekly": "1w"}

QUANTITY = r"\d{1,6}|\ban?\b"  # "12", "a" or "an"
TIME_UNIT = r"weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m"
NOT_AFTER_LETTER = r"(?<![a-z])"  # Rules out the "d" of "and".
NOT_BEFORE_LETTER = r"(?![a-z])"  # Rules out the "m" of "month".
# "12h", "3 days", "an hour" or just "week". Its two groups are the number and the unit.
SPAN_PART = re.compile(f"({QUANTITY})? ?{NOT_AFTER_LETTER}({TIME_UNIT}){NOT_BEFORE_LETTER}")
BETWEEN_PARTS = r"(?:,? and |,? ?)"  # " and ", a comma, a space, or nothing
# Up to four parts, as in "1d 12h" or "a week, 2 days and 3 hours".
WHOLE_SPAN = re.compile(f"(?:{SPAN_PART.pattern}{BETWEEN_PARTS}){{1,4}}")


def read_span(typed: str, option: str) -> int | None:
    """Return a typed span of time in seconds, or None for a word such as `none` or `off`.

    `option` is the name of the command's option, for use in a refusal.
    """
    text = plain(typed).lower().removeprefix("every ")
    if text in ("none", "off", "never", "0"):
        return None
    text = SPANS_IN_WORDS.get(text, text)
    if not WHOLE_SPAN.fullmatch(text):
        raise Refusal(
            f"I cannot read `{option}` {quote(typed)}. Type it like `12h`, `3d` or `1w`, or `none`."
        )

    seconds = 0
    for number, unit in SPAN_PART.findall(text):
        quantity = int(number) if number.isdigit() else 1  # "an hour" or just "hour" is 1.
        unit_letter = unit[0]
        seconds += quantity * SECONDS_BY_UNIT[unit_letter]
    if not SHORTEST_SPAN <= seconds <= LONGEST_SPAN:
        raise Refusal(
            f"`{option}` is from 1 hour to a year, and {quote(typed)} is not. "
            "Type it like `12h`, `3d` or `1w`."
        )
    return seconds


def format_span(seconds: int) -> str:
    """Write seconds as weeks, days, hours and minutes, as in `1d 12h`."""
    parts = []
    remainder = seconds
    for unit, seconds_per_unit in SECONDS_BY_UNIT.items():
        quantity, remainder = divmod(remainder, seconds_per_unit)
        if quantity:
            parts.append(f"{quantity}{unit}")
    return " ".join(parts)
