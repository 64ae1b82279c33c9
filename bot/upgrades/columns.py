"""The columns that follow from stored JSON, as databases 0005 and 0006 fill them.

These are copies of the store's rules, so that a later change to those changes no migration.
"""

import json
import re
import unicodedata

MEMBER_PATTERNS = [
    re.compile(start + "([0-9]{1,19})") for start in ("<@!?", '"m', '"member":"', '"reader":"')
]
PUNCTUATION = (
    dict.fromkeys("‘’‚‛ʼ′", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("−‐‑‒–—―", "-")
    | dict.fromkeys("、،", ",")
    | {"×": "*", "÷": "/", "≥": ">", "≤": "<"}
)
TO_RETYPE = re.compile(rf"[{''.join(PUNCTUATION)}\d](?<![0-9])")
JOINERS = "\u200c\u200d"
BLANK_LETTER = re.compile("[\u115f\u1160\u3164\uffa0\u2800]")
TAG_START = re.compile(r"<@\d+ ")
UNSEARCHED = re.compile(f"[\\\\*:> {JOINERS}\u034f\ufe00-\ufe0f]")


def dumped(value: object) -> str:
    """Write JSON as the bot does, since members are found in it by their patterns."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def members_column(*stored: str) -> str:
    """List, between spaces, every member whom these JSON texts name."""
    members: set[int] = set()
    for text in stored:
        for pattern in MEMBER_PATTERNS:
            members.update(map(int, pattern.findall(text)))
    possible = sorted(member for member in members if member < 2**63)
    return f" {' '.join(map(str, possible))} "


def search_column(lines: list[dict[str, str]]) -> str:
    """Fold an entry's lines for the history's search."""
    text = _cleaned(TAG_START.sub("", "".join(line["text"] for line in lines)))
    if not text.isascii():
        text = _retyped(_cleaned(unicodedata.normalize("NFKC", _retyped(text))))
    return UNSEARCHED.sub("", text.casefold())


def _cleaned(text: str) -> str:
    text = " ".join(BLANK_LETTER.sub(" ", text).split())
    if not text.isprintable():
        text = " ".join("".join(filter(_is_kept, text)).split())
    return unicodedata.normalize("NFC", text)


def _is_kept(char: str) -> bool:
    return char in JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def _retyped(text: str) -> str:
    return TO_RETYPE.sub(lambda found: PUNCTUATION.get(found[0]) or str(int(found[0])), text)
