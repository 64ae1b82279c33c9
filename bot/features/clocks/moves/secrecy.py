"""Spot words in a typed name that may be meant to hide the clock, as in `Traitor (secret)`.

Players see an open clock, only the name of a veiled one, and nothing of a hidden one. A doubtful
name is refused, so that no secret is published by mistake.
"""

import re

from bot.features.clocks.trackers import Visibility
from bot.table.refusal import Refusal
from bot.table.text import quote, unquote

HIDING_WORDS = r"hidden|veiled|secret|private|gm[ -]only"

ANY_CASE_HIDING_WORD = rf"(?i:{HIDING_WORDS})"
PUNCTUATION = r"[(\[:,-]"  # One of ( [ : , -

# The places where a hiding word seems to be an instruction, and not part of the name
AFTER_PUNCTUATION = rf"{PUNCTUATION} ?(?P<inside>{ANY_CASE_HIDING_WORD})\b"  # Traitor (secret)
AT_END = rf"\b(?P<last>{ANY_CASE_HIDING_WORD})\W*$"  # Traitor hidden
AT_START = r"^(?P<first>hidden|veiled)\b"  # hidden Traitor, but not Hidden Blade or secret door
SECRECY_MARKER = re.compile(f"{AFTER_PUNCTUATION}|{AT_END}|{AT_START}")


def visibility_of(word: str) -> Visibility:
    """Return the visibility that a word asks for. Any but `open` and `veiled` means hidden."""
    if word.lower() == "open":
        return "open"
    if word.lower() == "veiled":
        return "veiled"
    return "hidden"


def refuse_secrecy_word_in_name(typed: str, visibility: Visibility) -> None:
    """Refuse a name that seems to ask for more secrecy than the clock would have."""
    name, is_quoted = unquote(typed)
    if is_quoted:  # Quotes mean that the name is meant exactly as typed.
        return
    marker = SECRECY_MARKER.search(name)
    if marker is None:
        return
    is_whole_name = marker.group() == name
    if is_whole_name:  # A clock may be called just "Secret".
        return
    word = marker["inside"] or marker["last"] or marker["first"]
    is_secret_enough = visibility == "hidden" or visibility == visibility_of(word)
    if not is_secret_enough:
        raise Refusal(
            f"{quote(word)} would be part of the name, and players would see the clock. "
            "To hide it, use `visibility` on `/clock new` or `/clock edit`. "
            "If the name is meant so, type it inside double quotes."
        )
