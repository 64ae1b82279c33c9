"""Read a sheet from text or a file, through every stage of the reader.

`read_sheet("Brawl 2, Blood 9/10, Clan: Brujah", games)` returns a `Reading` with one trait, one
track and one detail. The text may also be JSON, YAML, or Markdown with blocks of YAML in it.

Every format is first turned into *entries*: ratings, details and unread pieces. `Triage` then sorts
those into the reading. A *lost trait* is a known one whose rating could not be read.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import charset_normalizer

from bot.features.characters.reader.accounting import list_not_read
from bot.features.characters.reader.grammar import Grammar
from bot.features.characters.reader.layout import lines_of, with_names_first
from bot.features.characters.reader.lexicon import Lexicon, Role, lexicon_of
from bot.features.characters.reader.parsers import parse_json, parse_yaml
from bot.features.characters.reader.records import MAX_TEXT, RecordReader
from bot.features.characters.reader.triage import Triage
from bot.features.characters.reader.values import Confidence, Entry, Line, Reading, Unread
from bot.table.games import Games
from bot.table.refusal import Offer, Refusal
from bot.table.text import join_words, quote

MAX_BYTES = 1024 * 1024
LOST_TRAITS_ALLOWED = 3
"""A sheet is refused if it has more lost traits than this, and more lost than rated ones."""
LOST_TRAITS_QUOTED = 3
GAPS_BETWEEN_WORDS = " \n\r\t,;|"
ENCODINGS = "utf_8", "utf_16", "cp1252"
NOT_TEXT_SUFFIXES = ".pdf", ".docx", ".odt", ".xlsx", ".png", ".jpg", ".jpeg"
NOT_TEXT_SIGNATURES = b"%PDF", b"PK\x03\x04", b"{\\rtf"  # how a PDF, a zip and an RTF file start
NOT_TEXT = (
    "That file is not text, Markdown, JSON, YAML or CSV. For a PDF, copy its ratings into a blank "
    "sheet."
)

JSON = re.compile(
    r"[\s`]*+(?:json\s*+)?"  # It may be in a code block,
    r"(?:(?://|#).*+\s*+)*+"  # or under lines of comments.
    r'(?P<json>(?s:\{\s*+".*|\[\s*+\{.*))'  # It is all the text from `{"` or `[{` on.
)
RULE_OR_FENCE = re.compile(r"(?m)^(?:---|```\w*+)$")  # a line of `---`, or a code block's fence
# A line that suggests YAML. Lines such as `Wits: 2` need no parser.
YAML_LINE = re.compile(
    r"(?m)^(?: ++(?:- )?[\w -]++"  # an indented key,
    r"|[a-z\d]++[_A-Z]\w++):"  # a key such as animal_ken or animalKen,
    r"|^[a-z]++: [\"'\[{]"  # or a lowercase key before a quote, a list or a map
)
YAML_COMMENT = re.compile(r"(?<!\S)#.*")


@dataclass(frozen=True)
class BlankSheet(Offer):
    """A button that opens the form, for someone whose sheet could not be read."""


def read_sheet(text: str, games: Games) -> Reading:
    """Read a sheet in any format. Refuse broken JSON, or a sheet whose ratings cannot be read."""
    json_match = JSON.fullmatch(text)
    if json_match:
        without_closing_fence = json_match["json"].rstrip("` \r\n")
        return _read_json(parse_json(without_closing_fence), games)

    lexicon = lexicon_of(games)
    if len(text) <= MAX_TEXT:
        return _read_text(text, lexicon)
    # Only the start is read. It is cut between words, so that a 10 cannot be cut down to a 1.
    last_gap = max(text.rfind(gap, 0, MAX_TEXT) for gap in GAPS_BETWEEN_WORDS)
    reading = _read_text(text[: last_gap + 1], lexicon)
    reading.skipped.insert(0, f"all past the first {MAX_TEXT:,} characters")
    return reading


def _read_json(parsed: Any, games: Games) -> Reading:
    """Read parsed JSON. If a game recognises another program's export, it converts it first."""
    lexicon = lexicon_of(games)
    records = RecordReader(lexicon)
    for game in games.vocabularies:
        if game.read_export is None:
            continue
        export = game.read_export(parsed)
        if export is None:
            continue
        entries: list[Entry] = [Unread(text) for text in export.left_out]
        # The game has picked out the ratings, so trust them as if they stood under a heading.
        entries += records.entries(export.sheet, Confidence.LISTED)
        reading = _reading_from(entries, lexicon)
        reading.wounds = dict(export.wounds)
        return reading
    return _reading_from(records.entries(parsed), lexicon)


def _read_text(text: str, lexicon: Lexicon) -> Reading:
    """Split text at `---` and code fences. Read the YAML blocks, then the rest as plain lines."""
    entries: list[Entry] = []
    records = RecordReader(lexicon)
    plain_blocks = []
    text = "\n".join(line.rstrip(" ") for line in text.splitlines())
    for block in RULE_OR_FENCE.split(text):
        parsed = _parsed_if_yaml(block)
        if not parsed:
            plain_blocks.append(block)
            continue
        entries += records.entries(parsed)
        # The parser drops comments, so list any with a number in it as not read.
        for comment in YAML_COMMENT.findall(block):
            if any(map(str.isdigit, comment)):
                entries.append(Unread(comment))

    lines = lines_of("".join(plain_blocks), lexicon)
    may_have_lost_line_breaks = len(lines) == 1  # as when it is pasted into a command's option
    grammar = Grammar(lexicon, is_flat=may_have_lost_line_breaks)
    for line in with_names_first(lines, lexicon):
        grammar.read(line)
    entries += grammar.entries
    return _reading_from(entries, lexicon, lines)


def _parsed_if_yaml(block: str) -> dict[str, Any] | None:
    has_markdown_heading = "\n## " in block  # The parser would drop it as a comment.
    if has_markdown_heading or not YAML_LINE.search(block):
        return None
    return parse_yaml(block)


def _reading_from(
    entries: Sequence[Entry], lexicon: Lexicon, lines: Sequence[Line] = ()
) -> Reading:
    """Sort entries into a reading, or refuse the sheet if most of its traits are lost.

    `lines` are searched for any number or dots that went unused, to list them as not read.
    """
    triage = Triage(entries, lexicon)
    reading = triage.reading
    doubtful_names = [rating.name for rating in reading.doubtful]
    rated_names = reading.rated_names + doubtful_names
    worth_listing, lost_texts = _sort_unread(triage, lexicon, rated_names)
    if len(lost_texts) > max(LOST_TRAITS_ALLOWED, len(rated_names)):
        examples = join_words(quote(text) for text in lost_texts[:LOST_TRAITS_QUOTED])
        raise Refusal(
            f"I stored nothing, since I found no rating that I can count beside most traits, as in "
            f"{examples}. Use numbers, or dots such as ●●●○○.",
            BlankSheet(),
        )
    reading.skipped = list_not_read(lines, triage.used_figure_ids, worth_listing)
    return reading


def _sort_unread(
    triage: Triage, lexicon: Lexicon, rated_names: Sequence[str]
) -> tuple[list[Unread], list[str]]:
    """Return the unread pieces that the player should hear of, and the text of each lost trait."""
    worth_listing = []
    text_by_lost_trait = {}
    for piece in triage.unread:
        trait = piece.lost_trait  # Empty if the piece names no trait that needs a rating.
        is_rated_elsewhere = lexicon.spelling(trait) in rated_names
        is_bare_name = piece.text.casefold() == trait.casefold()
        is_core = bool(lexicon.role(trait) & Role.CORE)
        # A printed sheet names every Ability, so one with nothing beside it has lost no rating.
        # That does not go for a CORE trait such as Strength, which every character has.
        is_left_blank = is_bare_name and not is_core
        if trait and not is_rated_elsewhere and not is_left_blank:
            text_by_lost_trait[trait] = piece.text
        if is_bare_name and is_rated_elsewhere:
            continue
        # A whole sheet has many blanks. In a short list, a blank is worth pointing out.
        if is_left_blank and triage.is_whole_sheet:
            continue
        worth_listing.append(piece)
    return worth_listing, list(text_by_lost_trait.values())


def check_file(name: str, size: int) -> None:
    """Refuse a file by its name or its size, before it is downloaded."""
    if name.lower().endswith(NOT_TEXT_SUFFIXES):
        raise Refusal(NOT_TEXT, BlankSheet())
    if size > MAX_BYTES:
        raise Refusal("A sheet's file is at most 1 MiB. The sheet is unchanged.", BlankSheet())


def text_of(data: bytes) -> str:
    """Decode a file in whichever encoding fits it best, or refuse one that is not text."""
    decoded = charset_normalizer.from_bytes(data, cp_isolation=list(ENCODINGS)).best()
    if decoded is None or data.startswith(NOT_TEXT_SIGNATURES):
        raise Refusal(NOT_TEXT, BlankSheet())
    return str(decoded)
