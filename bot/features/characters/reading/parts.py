"""Join a rating that is given in parts, such as `Permanent 5, Temporary 1`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from bot.features.characters.reading.lexicon import (
    LEFT,
    MOST,
    PART_WORDS,
    RATING,
    RATING_IN_A_RECORD,
    Lexicon,
    Role,
)
from bot.features.characters.reading.values import (
    Detail,
    Rated,
    SheetEntry,
    Sort,
    Token,
    Unread,
    figures_in,
)
from bot.table.games import trait_key

PART = "|".join(PART_WORDS)
PARTS = re.compile(rf"(?i)(?:(?P<before>{PART})\b ?)?(?P<name>.*?)(?: (?P<after>{PART}))?")
SPECIALTY = re.compile(r"(?i)spec(?:iali?t(?:y|ies))?")
USUAL_MAXIMUM = 10
USUAL_LIMITS = 4, 5, 10


def with_records_joined(entries: Iterable[SheetEntry], lexicon: Lexicon) -> list[SheetEntry]:
    """Make one rating of `name: Nightsight` and `score: 2`, and give `specialty:` to its trait."""
    joined: list[SheetEntry] = []
    for entry in entries:
        earlier = (n for n in range(len(joined) - 1, max(-1, len(joined) - 4), -1))
        at = next((n for n in earlier if not _is_bare_label(joined[n])), None)
        last = None if at is None else joined[at]
        if (
            at is not None
            and isinstance(last, Detail)
            and _rates(entry, last, lexicon)
            and not _is_own_name(last, joined)
        ):
            assert isinstance(entry, Rated)
            kind = re.sub(r"\d* name$", "s", last.label.lower())  # as in `merit1 name`
            titles = (
                x for x in (entry.heading, last.heading, kind) if lexicon.role(x) & Role.TITLE
            )
            heading = lexicon.spelling(next(titles, ""))
            name = re.fullmatch(r"(.+?)(?: \((.+)\))?", last.text)
            assert name
            note = Token(Sort.BRACKET, name[2]) if name[2] else None
            figures = entry.figures | figures_in(last.words)
            del joined[at:]
            joined.append(
                entry._replace(
                    name=name[1], note=note, figures=figures, heading=heading, is_stray=False
                )
            )
        elif at is not None and isinstance(last, Rated) and _is_specialty(entry) and not last.note:
            assert isinstance(entry, Detail)
            joined[at:] = [
                last._replace(note=Token(Sort.BRACKET, entry.text, figures=figures_in(entry.words)))
            ]
        else:
            joined.append(entry)
    return joined


def _is_bare_label(entry: SheetEntry) -> bool:
    return isinstance(entry, Detail) and not entry.words


def _is_specialty(entry: SheetEntry) -> bool:
    return isinstance(entry, Detail) and bool(entry.words and SPECIALTY.fullmatch(entry.label))


def _rates(entry: SheetEntry, named: Detail, lexicon: Lexicon) -> bool:
    """Tell whether an entry is the rating of what a detail names."""
    if not isinstance(entry, Rated):
        return False
    (*ours, word), (*theirs, label) = entry.name.lower().split(), named.label.lower().split()
    is_name = label in ("name", "label", "title") or lexicon.role(f"{label}s") & Role.TITLE
    is_rating = word in RATING or (word in RATING_IN_A_RECORD and not ours)
    return bool(is_rating and is_name and ours == theirs)


def _is_own_name(named: Detail, entries: Iterable[SheetEntry]) -> bool:
    names = (
        x for x in entries if isinstance(x, Detail) and x.words and trait_key(x.label) == "name"
    )
    return not named.heading and next(names, None) is named


def with_parts_joined(entries: Iterable[SheetEntry], lexicon: Lexicon) -> Iterator[SheetEntry]:
    """Make one entry of `Banality: Permanent 5, Temporary 1`, or of `value: 3, max: 5`."""
    gathered: list[SheetEntry | dict[str, Rated]] = []
    by_name: dict[str, dict[str, Rated]] = {}
    last, last_is_stray = "", False
    for entry in entries:
        if isinstance(entry, Detail) and not entry.words:
            last, last_is_stray = entry.label, entry.heading == ""
        elif not isinstance(entry, Rated):
            gathered.append(entry)
            last = ""
        else:
            name, part = _part_of(entry, last, lexicon)
            parts = by_name.get(trait_key(name))
            if parts and part in parts and entry.name.lower() in PART_WORDS:
                name, part, parts = entry.name, "rating", None  # Score 4 may be a trait of its own.
            if parts is None or part in parts or entry.is_in_passing:
                parts = {}
                by_name |= {} if entry.is_in_passing else {trait_key(name): parts}
                gathered.append(parts)
            is_stray = last_is_stray if name == last != entry.name else entry.is_stray
            parts[part] = entry._replace(name=name, is_stray=is_stray)
            last, last_is_stray = name, is_stray
    for each in gathered:
        if isinstance(each, dict):
            yield from _joined(each, lexicon)
        elif not (
            isinstance(each, Unread) and not each.figures and trait_key(each.text) in by_name
        ):
            yield each


def _part_of(entry: Rated, last: str, lexicon: Lexicon) -> tuple[str, str]:
    """Return the trait that an entry is about, and which of its figures it gives."""
    found = PARTS.fullmatch(entry.name[:200])
    assert found, "every part is optional"
    word = (found["before"] or found["after"] or "").lower()
    name = last if found["name"].lower() in ("", *PART_WORDS) else found["name"]
    is_part = word and name and not entry.is_exact and not lexicon.role(entry.name) & Role.TRAIT
    if not is_part or (word == "level" and not entry.name.endswith(" level")):
        return entry.name, "rating"
    if entry.out_of is not None:
        return name if word in RATING or lexicon.role(name) else entry.name, "rating"
    return name, "left" if word in LEFT else "most" if word in MOST else "rating"


def _joined(parts: Mapping[str, Rated], lexicon: Lexicon) -> Iterator[Rated]:
    """Yield what the parts come to. A part that goes unused is left for the accounting."""
    rating, left, most = map(parts.get, ("rating", "left", "most"))
    name = next(iter(parts.values())).name
    role, ceiling = lexicon.role(name), lexicon.ceilings.get(trait_key(name), 0)

    def track(points: Rated, limit: Rated) -> Rated:
        named = rating or points
        figures = points.figures | limit.figures
        return named._replace(value=points.value, out_of=limit.value, figures=figures)

    if rating and rating.out_of is not None:
        yield rating
    elif rating and left and role & Role.TRACK:
        yield track(left, rating if rating.value or not most else most)
    elif rating and left and 0 < rating.value < left.value <= ceiling:
        yield track(left, rating)._replace(is_overfull=True)
    elif rating and left and left.value > rating.value:
        yield rating
        out_of = max(left.value, most.value if most else USUAL_MAXIMUM)
        yield Rated(f"Temporary {lexicon.spelling(name)}", left.value, out_of, left.figures)
    elif rating and left and (left.value or role & Role.RATED_TRACK) and rating.value:
        yield track(left, rating)
    elif most and (points := left or rating) and (role & Role.TRACK or not role or not rating):
        yield track(points, most)
    elif rating and most and most.value in USUAL_LIMITS:  # It is only how far the dots could go.
        yield rating._replace(figures=rating.figures | most.figures)
    else:
        yield rating or left or parts["most"]
