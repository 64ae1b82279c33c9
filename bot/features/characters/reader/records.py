"""Read parsed JSON or YAML. A rating belongs to its key, or to the name in its own record.

Each of these gives a mention of Brawl 2:

    {"brawl": 2}
    {"brawl": {"value": 2, "max": 5}}
    {"talents": [{"name": "Brawl", "dots": 2}]}
    {"talents": "Brawl 2, Dodge 1"}

Someone else's record, such as {"sire": {"name": "Odile", "brawl": 5}}, is listed as not read.

A *mention* is a name with a figure. Its *part* says which figure: the "rating", the points "left"
or the "most" points. A key's `Role` is a set of flags for what the games know it as:

- RATED: a name that takes a rating (Brawl). CORE: a trait on every sheet of its game (Strength).
- DETAIL: a label for words (Clan).
- TITLE: a section's title, which is a HEADING (Talents), a LIST (Merits) or NOT_CURRENT (Goals).

`role` looks up exactly that key. `title_role` does the same, but takes an unknown key such as
"Clan Disciplines" for a title if one of its words is one.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from bot.features.characters.reader.grammar import Grammar
from bot.features.characters.reader.layout import with_names_first
from bot.features.characters.reader.lexicon import PART_BY_WORD, SPECIALTY_WORDS, Lexicon, Role
from bot.features.characters.reader.parsers import dict_with_repeats
from bot.features.characters.reader.tokens import Tokenizer
from bot.features.characters.reader.values import (
    Confidence,
    Detail,
    Entry,
    Kind,
    Line,
    Mention,
    Token,
    Unread,
)
from bot.features.characters.vocabulary import NAME_LABELS, VAGUE_HEADINGS
from bot.table.refusal import Refusal
from bot.table.text import MAX_NAME, clean, shorten

MAX_TEXT = 40_000
"""The most characters that are read: several times the longest sheet, with its history."""
MAX_DEPTH = 12
MAX_VALUES = 3000
LONGEST_VALUE = 600  # characters
LONGEST_RATING = 40  # characters
NAMING_KEYS = "name", "label", "title", "trait", "skill"
LEVEL_KEYS = "level", "rank", "cost", "points"
"""Keys for a rating, but only in the record of a power or a Merit."""
GAP_IN_KEY = re.compile(r"_|(?<=[a-z])(?=[A-Z])")  # between the words of animal_ken or animalKen
DIGIT_OR_DOT = re.compile(r"[\d●•]")


class Context(NamedTuple):
    """What the keys above a value say about it."""

    heading: str
    """The nearest key that is a heading for ratings, or nothing."""
    confidence: Confidence
    """How sure it is that a number here is a rating.

    It is LISTED under a heading, DOUBTFUL under Goals or a key that is not a title, or else ALONE.
    """


class RecordReader:
    """Turns one parsed sheet into entries: mentions, details, and pieces that are not read."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._length_of_lists = 0
        """How many characters have been read as lists of ratings so far."""

    def entries(self, sheet: Any, confidence: Confidence = Confidence.ALONE) -> list[Entry]:
        """Read a whole sheet. `confidence` is that of a rating which is under no heading."""
        for values_so_far, _ in enumerate(_nested_values(sheet), start=1):
            if values_so_far > MAX_VALUES:
                raise Refusal(
                    f"That file holds over {MAX_VALUES:,} values. The sheet is unchanged."
                )
        context = Context(heading="", confidence=confidence)
        return list(self._read(key="", value=self._unwrapped(sheet), context=context, depth=0))

    def _unwrapped(self, sheet: Any) -> Any:
        """Take the sheet out of any map that holds nothing else, such as {"Vera": {…}}."""
        while isinstance(sheet, dict) and len(sheet) == 1:
            [(key, inner)] = sheet.items()
            is_known_key = bool(self._lexicon.title_role(_key_as_words(key)))
            if is_known_key or not isinstance(inner, dict):
                break
            is_record_of_trait = any(inner_key.lower() in PART_BY_WORD for inner_key in inner)
            if is_record_of_trait:
                break
            sheet = inner
        return sheet

    def _read(self, key: str, value: Any, context: Context, depth: int) -> Iterator[Entry]:
        """Read any value, with the key that it is under. A list's elements share the list's key."""
        if not isinstance(value, dict | list):
            yield from self._read_scalar(key, value, context)
        elif depth > MAX_DEPTH:
            yield Unread(f"{key}: nested too deep to read")
        elif isinstance(value, list):
            for element in value:
                yield from self._read(key, element, context, depth + 1)
        else:
            yield from self._read_map(key, _with_flat_records_nested(value), context, depth)

    def _read_map(
        self, key: str, fields: Mapping[str, Any], context: Context, depth: int
    ) -> Iterator[Entry]:
        """Read a map as one trait's record, as the record of something else, or field by field."""
        role = self._role_of_map(key)
        context = self._context_under(key, role, context)  # Its heading may now be this very key.
        is_nested = depth > 0
        key_is_trait = bool(self._lexicon.role(key) & Role.RATED) and not role & Role.LIST
        own_name = _first_text(fields, NAMING_KEYS)

        # Is it the record of one trait, such as "brawl": {"value": 2}?
        # A `level` is a rating in one entry of a heading: in "powers": {"flight": {"level": 2}},
        # and in "powers": [{"name": "Flight", "level": 2}], but not in "powers": {"level": 2}.
        is_entry_of_heading = bool(context.heading) and (key != context.heading or bool(own_name))
        parts = _parts_by_key(fields, has_levels=is_entry_of_heading)  # Such as {"max": "most"}.
        is_group_of_traits = role & Role.TITLE and not role & Role.RATED and not own_name
        name = self._name_of_record(key, own_name, key_is_trait=key_is_trait)
        if is_nested and name and parts and not is_group_of_traits:
            yield from self._read_trait(name, fields, parts, context)
            return

        # Is it a named thing under a heading, with no rating, such as "merits": {"name": "Lucky"}?
        if is_nested and own_name and context.heading and not key_is_trait:
            if role & Role.LIST:
                yield Detail(key, name)
            yield from _unread_figures(name, fields)
            return

        # Otherwise read it field by field. Under a key that is not a title, ratings are in doubt.
        if key and not role & Role.TITLE:
            if own_name:  # It describes another person or a thing, such as a sire or a car.
                yield from _unread_figures(key, fields)
                return
            context = context._replace(confidence=Confidence.DOUBTFUL)
        for inner_key, value in fields.items():
            yield from self._read(_key_as_words(inner_key), value, context, depth + 1)

    def _role_of_map(self, key: str) -> Role:
        """Return the role of a map's key. A key such as `merit` also counts as the title Merits."""
        title_role_of_plural = self._lexicon.role(f"{key}s") & Role.TITLE
        return self._lexicon.title_role(key) | title_role_of_plural

    def _context_under(self, key: str, role: Role, context: Context) -> Context:
        """Return the context for what is under a key, which may be a heading."""
        if role & Role.NOT_CURRENT:
            return context._replace(confidence=Confidence.DOUBTFUL)
        # A vague heading, such as Info, says nothing about whether its numbers are ratings.
        if not role & Role.TITLE or self._lexicon.spelling(key) in VAGUE_HEADINGS:
            return context
        if context.confidence is Confidence.DOUBTFUL:
            return context._replace(heading=key)
        return Context(heading=key, confidence=Confidence.LISTED)

    def _name_of_record(self, key: str, own_name: str, *, key_is_trait: bool) -> str:
        """Choose between a record's key and the name that it gives itself, if it has one."""
        if not own_name:
            return key
        name = clean(own_name)
        if key_is_trait:
            if "." in own_name:  # It is a program's id, such as `wod.abilities.brawl`.
                return key
            key_is_on_every_sheet = self._lexicon.role(key) & Role.CORE
            name_is_unknown = not self._lexicon.role(name)
            if key_is_on_every_sheet and name_is_unknown:  # {"strength": {"name": "Fuerza"}}
                return key
        return name

    def _read_trait(
        self, name: str, fields: Mapping[str, Any], parts: Mapping[str, str], context: Context
    ) -> Iterator[Entry]:
        """Read the record of one trait, such as {"value": 3, "max": 5, "specialty": "Throws"}.

        `parts` gives the part for each key that should hold a figure.
        """
        specialty = _first_text(fields, SPECIALTY_WORDS)
        note = None
        if specialty:  # A mention carries it as if it were typed in brackets: Brawl (Throws).
            note = Token(Kind.BRACKET, clean(specialty))
        for key, value in fields.items():
            if isinstance(value, list) and len(value) == 1:  # {"value": [3]} is {"value": 3}.
                value = value[0]
            rating = _as_rating(value) if key in parts else None
            if rating:
                mention = self._mention(name, rating, context)
                yield mention._replace(part=parts[key], note=note, typed=f"{name} {key} {value}")
                continue
            is_its_name = key.lower() in NAMING_KEYS and _is_text(value)
            if value != specialty and not is_its_name:
                yield from _unread_figures(f"{name} {key}", value)

    def _mention(self, name: str, rating: Token, context: Context) -> Mention:
        """Make the mention for a name and its rating. `Max Blood` gives Blood's maximum."""
        trait, part = self._lexicon.split_part(name)
        confidence = context.confidence
        if confidence is Confidence.ALONE and not self._lexicon.role(trait):
            confidence = Confidence.DOUBTFUL  # Programs keep many numbers that are not ratings.
        # The 15 of 12/15 is a maximum, but the five dots of ●●○○○ are not.
        out_of = rating.out_of if rating.kind is Kind.NUMBER else None
        return Mention(
            name=trait or name,
            value=rating.value,
            out_of=out_of,
            confidence=confidence,
            typed=f"{name} {rating.typed}",
            part=part or "rating",
            heading=context.heading,
        )

    def _read_scalar(self, key: str, value: Any, context: Context) -> Iterator[Entry]:
        """Read a string or a number as a rating, as a list of ratings, or as a detail."""
        # Our YAML parser leaves null, true and false as strings.
        if value is None or isinstance(value, bool) or value in ("", "null", "true", "false"):
            return
        text = shorten(clean(str(value)), LONGEST_VALUE)
        plural_key = key.rstrip("0123456789 ") + "s"
        if self._lexicon.role(plural_key) & Role.LIST:  # `gift1` is one of the Gifts.
            key = plural_key
        role = self._lexicon.title_role(key)
        rating = _as_rating(text)
        is_detail = role & Role.DETAIL and not role & Role.RATED and not context.heading
        # A `name` under a heading is that of a Merit or the like, and not the character's.
        is_name_under_heading = context.heading and key.title() in NAME_LABELS

        if rating and key and not is_detail:
            yield self._mention(key, rating, context)
        elif role & (Role.HEADING | Role.LIST) and not role & Role.RATED:
            yield from self._read_list(key, text, context)
        elif context.confidence is Confidence.DOUBTFUL or is_name_under_heading:
            yield from _unread_figures(key, text)
        elif key:
            yield Detail(key, text)
        else:
            yield Unread(text)

    def _read_list(self, key: str, text: str, context: Context) -> Iterator[Entry]:
        """Read a string such as the "Brawl 2, Dodge 1" under a heading's key."""
        self._length_of_lists += len(text)
        if self._length_of_lists > MAX_TEXT:
            raise Refusal(
                f"That file's lists run past {MAX_TEXT:,} characters. The sheet is unchanged."
            )
        # `is_flat` is for a whole sheet that was pasted without its line breaks.
        grammar = Grammar(self._lexicon, is_flat=False, heading=self._lexicon.spelling(key))
        for line in with_names_first(_lines_of(text), self._lexicon):  # `2 Brawl` to `Brawl 2`
            grammar.read(line)
        for entry in grammar.entries:
            if isinstance(entry, Mention) and context.confidence is Confidence.DOUBTFUL:
                entry = entry._replace(confidence=Confidence.DOUBTFUL)
            # Figure ids track which numbers of a text were used. These count from the start of
            # this string, and would clash with those of the rest of the sheet.
            yield entry._replace(figure_ids=frozenset())


def _lines_of(text: str) -> list[Line]:
    """Cut a string into lines of tokens, as if it were a whole sheet."""
    return Tokenizer(sheet=text).lines(text)


def _key_as_words(key: str) -> str:
    """Turn `animal_ken` into "animal ken", and `animalKen` into "animal Ken"."""
    return shorten(clean(GAP_IN_KEY.sub(" ", key)), LONGEST_VALUE)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(clean(value))


def _first_text(fields: Mapping[str, Any], keys: Iterable[str]) -> str:
    """Return the text under the first of these keys that has any, or else nothing."""
    for key in keys:
        value = fields.get(key) or fields.get(key.title())
        if _is_text(value):
            return str(value)
    return ""


def _parts_by_key(fields: Mapping[str, Any], *, has_levels: bool) -> dict[str, str]:
    """Find the keys of a record that hold a trait's "rating", points "left" or "most" points.

    With `has_levels`, a key such as `level` holds a rating too.
    """
    parts = {}
    for key, value in fields.items():
        word = key.lower()
        if isinstance(value, dict):
            continue
        if word in PART_BY_WORD:
            parts[key] = PART_BY_WORD[word]
        elif has_levels and word in LEVEL_KEYS:
            parts[key] = "rating"
    return parts


def _as_rating(value: Any) -> Token | None:
    """Return a value's token if it is only a rating, such as 3, "12/15" or "●●○○○"."""
    text = str(value)
    if isinstance(value, dict | list) or len(text) > LONGEST_RATING:
        return None
    tokens = []
    for line in _lines_of(text):
        tokens += line.tokens
    if len(tokens) == 1 and tokens[0].is_rating:
        return tokens[0]
    return None


def _with_flat_records_nested(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Turn `merit1_name` and `merit1_value` into one record, under the key `merit`."""
    prefixes_with_name = set()
    prefixes_with_figure = set()
    for key in fields:
        prefix, _, word = key.rpartition("_")
        if key.endswith("_name"):
            prefixes_with_name.add(prefix)
        elif word in PART_BY_WORD:
            prefixes_with_figure.add(prefix)
    prefixes = sorted(prefixes_with_name & prefixes_with_figure)

    records: dict[str, dict[str, Any]] = {prefix: {} for prefix in prefixes}
    pairs = []
    for key, value in fields.items():
        prefix, _, word = key.rpartition("_")
        if prefix in records:
            records[prefix][word] = value
        else:
            pairs.append((key, value))
    for prefix, record in records.items():
        unnumbered_key = prefix.rstrip("0123456789_")
        pairs.append((unnumbered_key, record))
    return dict_with_repeats(pairs)  # A key that comes several times gets a list of its values.


def _nested_values(outermost: Any) -> Iterator[tuple[str, Any]]:
    """Yield a value and all that is nested in it, in order, each paired with the nearest key."""
    stack = [("", outermost)]
    while stack:
        key, value = stack.pop()
        yield key, value
        if isinstance(value, dict):
            stack += reversed(value.items())
        elif isinstance(value, list):
            stack += [(key, element) for element in reversed(value)]


def _unread_figures(label: str, outermost: Any) -> Iterator[Unread]:
    """List as not read each nested value that has a digit or a rating's dot (●) in it."""
    for key, value in _nested_values(outermost):
        if isinstance(value, dict | list):
            continue
        text = str(value)
        if DIGIT_OR_DOT.search(text):
            yield Unread(clean(f"{label[:MAX_NAME]} {key[:MAX_NAME]} {text[:LONGEST_VALUE]}"))
