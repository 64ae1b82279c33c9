"""Read what members type in many places: a name with a slip in it, an amount, a span of time."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from bot.table.refusal import Refusal
from bot.table.text import bold, fold, plain, quote, split_names

NUMBER = r"(?P<number>(?:[+-] ?)?\d++)"
NUMBER_LAST = re.compile(rf"(?<!\d){NUMBER}\)?$")
NUMBER_FIRST = re.compile(rf"{NUMBER}(?!(?:st|nd|rd|th)\b)(?: ?x )?")

SIGN_APART = re.compile(r"(?<![^ ])\+ (?=\d)")  # A lone + would part two names.
SIGNED = re.compile(r"[+-] ?\d++")
SIGNED_BEFORE_NAME = re.compile(rf"{SIGNED.pattern} (?=[^\W\d])")
NEXT_SIGNED = re.compile(rf" (?={SIGNED.pattern})")

UNITS = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60}
IN_WORDS = {"hourly": "1h", "daily": "1d", "weekly": "1w"}
UNIT = r"w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?"
PART = rf"(\d{{1,6}}|\ban?\b)? ?(?<![a-z])({UNIT})(?![a-z])"
SHORTEST, LONGEST = UNITS["h"], 366 * UNITS["d"]


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that is most like what was typed, or None if none is close."""
    folded = {fold(name): name for name in names}
    close = process.extractOne(
        fold(typed), list(folded), scorer=Indel.normalized_similarity, score_cutoff=0.55
    )
    return folded[close[0]] if close else None


def refuse_near_miss(typed: str, known: Iterable[str], what: str, *, parts: bool = False) -> None:
    """Refuse a new name that looks like a slip for a known one, and ask which was meant.

    With `parts`, a known name with words left out or added counts as a slip too.
    """
    wanted = fold(typed)
    for name in known:
        folded = fold(name)
        may_overlap = parts and (wanted in folded or folded in wanted)
        overlaps = may_overlap and (has_words(name, typed) or has_words(typed, name))
        # Guard 2 is no slip for Guard 1.
        if (overlaps or _is_slip(wanted, folded)) and _serials(typed) == _serials(name):
            raise Refusal(
                f"Did you mean {bold(name)}? If {quote(typed)} is another {what}, "
                "type it inside double quotes."
            )


def has_words(text: str, words: str) -> bool:
    """Tell whether the text holds these whole words, in any case."""
    return bool(words) and f" {plain(words).casefold()} " in f" {plain(text).casefold()} "


@lru_cache(maxsize=1024)
def _serials(name: str) -> list[str]:
    return re.findall(r"\d+|\b\w$", name.casefold())


def _is_slip(typed: str, name: str) -> bool:
    """Tell whether one letter is wrong, swapped, missing or doubled."""
    differing = Indel.distance(typed, name, score_cutoff=2)
    return differing <= min(2, (len(typed) + len(name)) / 4)


def slip_for(typed: str, names: Iterable[str]) -> str | None:
    """Return a name that differs from what was typed by one slip of the thumb, or None."""
    wanted = fold(typed)
    return next((x for x in names if (name := fold(x)) != wanted and _is_slip(wanted, name)), None)


def suggest(typed: str, names: Iterable[str]) -> str:
    """Write " Did you mean …?" for the nearest name, or nothing if none is close."""
    meant = nearest(typed, names)
    return f" Did you mean {bold(meant)}?" if meant else ""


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


def read_span(typed: str, option: str) -> int | None:
    """Return the seconds that were typed for an option, or None for `none`."""
    text = plain(typed).lower().removeprefix("every ")
    if text in ("none", "off", "never", "0"):
        return None
    text = IN_WORDS.get(text, text)
    if not re.fullmatch(rf"(?:{PART}(?:,? and |,? ?)){{1,4}}", text):
        raise Refusal(
            f"I cannot read `{option}` {quote(typed)}. Type it like `12h`, `3d` or `1w`, or `none`."
        )
    parts = re.findall(PART, text)
    seconds = sum((int(n) if n.isdigit() else 1) * UNITS[unit[0]] for n, unit in parts)
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(
            f"`{option}` is from 1 hour to a year, and {quote(typed)} is not. "
            "Type it like `12h`, `3d` or `1w`."
        )
    return seconds


def span(seconds: int) -> str:
    """Write seconds as weeks, days, hours and minutes."""
    parts = []
    for unit, size in UNITS.items():
        number, seconds = divmod(seconds, size)
        parts += [f"{number}{unit}"] if number else []
    return " ".join(parts)
