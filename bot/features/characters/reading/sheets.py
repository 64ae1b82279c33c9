"""Read a sheet from text or a file through every stage, and write one back as text."""

import json
import re
from collections.abc import Callable

import charset_normalizer

from bot.features.characters.reading.accounting import not_read
from bot.features.characters.reading.entries import entries_of
from bot.features.characters.reading.lexicon import PART_WORDS, Lexicon, lexicon_of
from bot.features.characters.reading.maps import lines_of, quoted, with_plain_keys
from bot.features.characters.reading.ordering import in_order
from bot.features.characters.reading.sorting import Sorter
from bot.features.characters.reading.tokens import tokens_of
from bot.features.characters.reading.values import Reading, figures_in
from bot.features.tracks.trackers import MAX_POINTS, is_counter, written
from bot.table.character import MAX_RATING, MAX_TRAITS
from bot.table.games import NOT_READ, Games
from bot.table.refusal import Refusal

MAX_BYTES = 1024 * 1024
MAX_TEXT = 40_000
"""The most characters that are read: several times the longest sheet, with its history."""
MAX_VALUES = 3000
# The JSON may be in a code block, or under comments.
JSON = re.compile(r'[\s`]*+(?:json\s*+)?(?:(?://|#).*+\s*+)*+((?s:\{\s*".*|\[\s*\{.*))')


def read_sheet(text: str, games: Games) -> Reading:
    if not (as_json := JSON.fullmatch(text)):
        return _read_text(text, lexicon_of(games))
    found = _json(as_json[1].rstrip("` \r\n"))
    readers = (each.read_export for each in games.vocabularies if each.read_export)
    exported = dict(next(filter(None, (read(found) for read in readers)), {}))
    left_out = exported.pop(NOT_READ, [])
    if _count_values(sheet := exported or found) > MAX_VALUES:
        raise Refusal(
            f"That JSON holds over {MAX_VALUES:,} values, and a sheet has at most {MAX_TRAITS} "
            "traits. The sheet is unchanged."
        )
    lines = [*lines_of(sheet, lexicon_of(games)), "___"]  # One value alone is a line too.
    reading = _read_text("\n".join(lines), lexicon_of(games), has_keys=not exported)
    reading.skipped += left_out
    return reading


def _read_text(text: str, lexicon: Lexicon, *, has_keys: bool = False) -> Reading:
    read = text if len(text) <= MAX_TEXT else text[:MAX_TEXT].rpartition(" ")[0]
    ordered = in_order(tokens := tokens_of(with_plain_keys(read, lexicon)), lexicon)
    sorter = Sorter(entries_of(ordered, lexicon, has_keys=has_keys), lexicon)
    bullets = figures_in(token for token in ordered if token.is_break)
    rest = [f"all past the first {MAX_TEXT:,} characters"] if read != text else []
    sorter.reading.skipped = rest + not_read(tokens, sorter.stored | bullets, sorter.unread)
    return sorter.reading


def _count_values(found: object) -> int:
    values, waiting = 0, [found]
    while waiting and values <= MAX_VALUES:
        part = waiting.pop()
        inner = list(part.values()) if isinstance(part, dict) else part
        values += len(inner) if isinstance(inner, list) else 0
        waiting += inner if isinstance(inner, list) else []
    return values


def _json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = f"is broken at line {error.lineno}, column {error.colno}"
    except (RecursionError, ValueError):
        cause = "is nested too deep, or holds a number that is too long"
    raise Refusal(f"That JSON {cause}. The sheet is unchanged.")


def check_file_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("A sheet's file is at most 1 MiB. The sheet is unchanged.")


def text_of(data: bytes) -> str:
    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None or data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
        raise Refusal(
            "That file is not text, Markdown or JSON. For a PDF, use `/character set` with no "
            "option, or with only `game`: it opens a blank sheet to fill in."
        )
    return str(found)


def sheet_lines(sheet: Reading, games: Games) -> list[str]:
    """Write text that reads back as that sheet. Whatever would not is put in quotes."""

    def line(meant: Reading, *spellings: str) -> str:
        return next((x for x in spellings[:-1] if read_sheet(x, games) == meant), spellings[-1])

    written_lines = []
    for name, rating in sheet.traits.items():
        if name not in sheet.headings:
            written_lines.append(_trait_line(sheet, name, rating, line))
    for name, (left, most) in sheet.tracks.items():
        if is_counter(name) and most == MAX_POINTS:  # A lone figure sets a counter's points.
            written_lines.append(f"{name} {left}")
        elif most == MAX_POINTS and left <= MAX_RATING:
            written_lines.append(_trait_line(sheet, name, left, line))
        else:
            spellings = (f"{each} {written(left, most)}" for each in (name, quoted(name)))
            written_lines.append(line(Reading(tracks={name: (left, most)}), *spellings))
    for label, text in sheet.details.items():
        spellings = (
            f"{a}: {b}"
            for a, b in [(label, text), (label, quoted(text)), map(quoted, (label, text))]
        )
        written_lines.append(line(Reading(details={label: text}), *spellings))
    # Headings come last, since a detail such as `Age: 4` would be a trait under one.
    for heading in dict.fromkeys(sheet.headings.values()):
        under = (name for name in sheet.traits if sheet.headings.get(name) == heading)
        written_lines.append(f"{heading}:")
        written_lines += [_trait_line(sheet, name, sheet.traits[name], line) for name in under]
    return written_lines


def _trait_line(sheet: Reading, name: str, rating: int, line: Callable[..., str]) -> str:
    specialty = sheet.specialties.get(name)
    meant = Reading(traits={name: rating}, specialties={name: specialty} if specialty else {})
    plainly, exactly = (f" ({specialty})", f" ({quoted(specialty)})") if specialty else ("", "")
    if name.lower() in PART_WORDS:  # On the next line it would belong to the trait before.
        return f"{quoted(name)} {rating}{exactly}"
    return line(meant, f"{name} {rating}{plainly}", f"{quoted(name)} {rating}{exactly}")
