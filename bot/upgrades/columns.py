"""Derive the SQL columns that are computed from stored JSON, for migrations 0005 and 0006.

This deliberately copies the store's code, so that a later change there cannot alter a migration.
"""

import json
import re
import unicodedata

# The four ways in which stored JSON names a member.
MEMBER_PATTERNS = [
    re.compile("<@!?([0-9]{1,19})"),  # a tag or a mention: <@123 Ana>, <@!123>
    re.compile('"m([0-9]{1,19})'),  # a person's key: "m123"
    re.compile('"member":"([0-9]{1,19})'),
    re.compile('"reader":"([0-9]{1,19})'),
]
MAX_MEMBER_ID = 2**63 - 1  # The largest number that a signed 64-bit column holds.

ASCII_PUNCTUATION = (
    dict.fromkeys("‘’‚‛ʼ′", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("−‐‑‒–—―", "-")
    | dict.fromkeys("、،", ",")
    | {"×": "*", "÷": "/", "≥": ">", "≤": "<"}
)
MARK_OR_ANY_DIGIT = rf"[{''.join(ASCII_PUNCTUATION)}\d]"  # ’, 3, or the Arabic-Indic three
UNLESS_IT_WAS_0_TO_9 = "(?<![0-9])"
NON_ASCII_MARK_OR_DIGIT = re.compile(MARK_OR_ANY_DIGIT + UNLESS_IT_WAS_0_TO_9)

# The zero-width non-joiner and joiner, which some scripts and emoji need.
JOINERS = "\u200c\u200d"
# Unicode's categories for control characters, format characters and surrogates.
INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs")
# The Hangul fillers and the empty Braille pattern, which look like spaces.
BLANK_LETTER = re.compile("[\u115f\u1160\u3164\uffa0\u2800]")
# The `<@123 ` of `<@123 Ana>`.
TAG_START = re.compile(r"<@\d+ ")
MARKUP = re.escape("\\*:>")  # As in `**Ana**:`, and the `>` that ends `<@123 Ana>`.
GRAPHEME_JOINER = "\u034f"
VARIATION_SELECTORS = "\ufe00-\ufe0f"  # They pick a glyph, such as the emoji form of a heart.
IGNORED_IN_SEARCH = re.compile(f"[{MARKUP} {JOINERS}{GRAPHEME_JOINER}{VARIATION_SELECTORS}]")


def to_stored_json(value: object) -> str:
    """Write JSON as the bot does, with no spaces, which is what `MEMBER_PATTERNS` expects."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def members_column(*json_texts: str) -> str:
    """List every member whom the texts name, with a space on each side of each id: " 12 34 "."""
    members = set()
    for text in json_texts:
        for pattern in MEMBER_PATTERNS:
            for digits in pattern.findall(text):
                members.add(int(digits))
    member_ids = [str(member) for member in sorted(members) if member <= MAX_MEMBER_ID]
    return f" {' '.join(member_ids)} "


def search_column(lines: list[dict[str, str]]) -> str:
    """Reduce an entry's lines to the form in which the history's search compares text."""
    text = "".join(line["text"] for line in lines)
    text = TAG_START.sub("", text)
    text = _clean(text)
    if not text.isascii():
        # NFKC turns variants, such as full-width letters, into plain ones. Punctuation is converted
        # before it, since NFKC splits marks such as ″, and again after it, since NFKC makes more.
        text = _with_ascii_marks_and_digits(text)
        text = unicodedata.normalize("NFKC", text)
        text = _clean(text)
        text = _with_ascii_marks_and_digits(text)
    return IGNORED_IN_SEARCH.sub("", text.casefold())


def _clean(text: str) -> str:
    """Drop invisible characters, and leave one space between words."""
    text = BLANK_LETTER.sub(" ", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(char for char in text if _is_visible_or_joiner(char))
        text = " ".join(text.split())  # A dropped character may have stood between two spaces.
    return unicodedata.normalize("NFC", text)


def _is_visible_or_joiner(char: str) -> bool:
    return char in JOINERS or unicodedata.category(char) not in INVISIBLE_CATEGORIES


def _with_ascii_marks_and_digits(text: str) -> str:
    return NON_ASCII_MARK_OR_DIGIT.sub(_ascii_equivalent, text)


def _ascii_equivalent(match: re.Match[str]) -> str:
    char = match[0]
    if char in ASCII_PUNCTUATION:
        return ASCII_PUNCTUATION[char]
    return str(int(char))  # `int` reads the digits of every script.
