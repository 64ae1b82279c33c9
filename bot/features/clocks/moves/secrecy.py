"""Spot words in a typed name that may be meant to hide the clock, as in `Traitor (secret)`.

Players see an open clock, only the name of a veiled one, and nothing of a hidden one. A doubtful
name is refused, so that no secret is published by mistake.
"""

import re

from bot.features.clocks.trackers import Visibility
from bot.table.refusal import Refusal
from bot.table.text import quote, unquote

HIDING_WORDS = r"hidden|veiled|secret|private|gm[ -]only"

# A hiding word that seems to be an instruction. At the start of a name it must be in lower case,
# so Hidden Blade does not match.
SECRECY_MARKER = re.compile(
    rf"""
      (?i: [(\[:,-] [ ]? (?P<after_punctuation>{HIDING_WORDS}) \b )  # Traitor (secret)
    | \b (?P<at_end>(?i:{HIDING_WORDS})) \W* $                       # Traitor hidden
    | ^ (?P<at_start>hidden|veiled) \b                               # hidden Traitor
    """,
    re.VERBOSE,
)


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
    word = _hiding_word_in(marker)
    is_secret_enough = visibility == "hidden" or visibility == visibility_of(word)
    if not is_secret_enough:
        raise Refusal(
            f"{quote(word)} would be part of the name, and players would see the clock. "
            "To hide it, use `visibility` on `/clock new` or `/clock edit`. "
            "If the name is meant so, type it inside double quotes."
        )


def _hiding_word_in(marker: re.Match[str]) -> str:
    if marker["after_punctuation"]:
        return marker["after_punctuation"]
    if marker["at_end"]:
        return marker["at_end"]
    return marker["at_start"]
