"""A sheet as a JSON map, however deep its groups go."""

from collections.abc import Iterator, Mapping

from bot.features.characters.reading.lexicon import LEFT, MOST, PART_WORDS, RATING, Lexicon, Role
from bot.features.characters.reading.ordering import COMMA
from bot.features.characters.reading.tokens import tokens_of
from bot.features.characters.reading.values import Detail, Rated, SheetEntry, Skipped, Sort
from bot.table.text import plain
from bot.table.vocabulary import key

MAX_DEPTH = 12
SPECIALTIES = {"specialty", "speciality", "specialties", "specialities", "spec"}


def entries_in(
    part: object, lexicon: Lexicon, label: str = "", depth: int = 0
) -> Iterator[SheetEntry]:
    if depth > MAX_DEPTH:
        yield Skipped(label)
    elif isinstance(part, Mapping):
        yield from _entries_of_map(part, lexicon, label, depth)
    elif isinstance(part, list) and all(isinstance(each, str) for each in part):
        yield from entries_in(", ".join(part), lexicon, label)
    elif isinstance(part, list):
        for each in part:
            is_named = isinstance(each, Mapping) and isinstance(each.get("name"), str)
            named = {each["name"]: {k: each[k] for k in each if k != "name"}} if is_named else each
            yield from entries_in(named, lexicon, label, depth + 1)
    elif part not in (None, "") and not isinstance(part, bool):
        yield _entry(label, plain(str(part)), lexicon)


def _entry(label: str, text: str, lexicon: Lexicon) -> SheetEntry:
    rating, *more = tokens_of(text[:50])[:-1] or [COMMA]
    role = lexicon.role(label)
    if more or not rating.is_rating or (role & Role.DETAIL and not role & Role.TAKES_RATING):
        return Detail(label, text)
    return Rated(label, rating.value, rating.out_of if rating.sort is Sort.NUMBER else None)


def _entries_of_map(
    found: Mapping[str, object], lexicon: Lexicon, label: str, depth: int
) -> Iterator[SheetEntry]:
    is_one_trait = label and any(key(name) in (*LEFT, *RATING) for name in found)
    if is_one_trait:
        special = [value for name, value in found.items() if key(name) in SPECIALTIES and value]
        texts = special[0] if special and isinstance(special[0], list) else special
        for name, value in found.items():
            if key(name) in PART_WORDS and isinstance(value, int | float | str):
                entry = _entry(f"{label} {name}", plain(str(value)), lexicon)
                if isinstance(entry, Rated):
                    yield entry._replace(specialty=plain(", ".join(map(str, texts))))
                elif key(name) not in MOST:
                    yield Detail(label, str(value))
        return
    heading = lexicon.spelling(label) if lexicon.role(label) & Role.TITLE else ""
    for name, inner in found.items():
        for entry in entries_in(inner, lexicon, plain(name.replace("_", " ")), depth + 1):
            if isinstance(entry, Rated):
                entry = entry._replace(heading=entry.heading or heading)
            yield entry
