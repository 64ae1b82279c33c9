"""Reading a pasted sheet."""

import re

from bot.table.character import MAX_RATING
from bot.table.refusal import Refusal
from bot.table.text import plain, quote, read_name

FULL_DOTS, EMPTY_DOTS = "●•⚫⬤◉■★⏺", "○◯⚪◦□☆"
RATED = re.compile(
    rf"(?P<name>[\W_]{{0,9}}[^\W\d_][^\d{FULL_DOTS}{EMPTY_DOTS}]{{0,200}}?)"
    r"(?:(?P<number>(?:(?<=[ :=])[+-]|\+)?\d{1,9})(?: ?/ ?\d+)?(?: dots?\b|st\b|nd\b|rd\b|th\b)?\)?"
    rf"|(?P<dots>(?: ?[{FULL_DOTS}{EMPTY_DOTS}]\ufe0f?)+|(?<=[ :=])(?:\*+|\.+|[oO]+)(?= |$)))"
)
BULLET = re.compile(r"^[-*•·] ?(?=\D)")
EMPHASIS = re.compile(r"\*\*(\w[^*]*)\*\*")
SPECIALTY = re.compile(r"(?<![^\W\d] )(?<![^\W\d])\([^\d()]*\)")
NUMBER_FIRST = re.compile(r"^(\d+) (\D+)$")


def read_sheet(text: str) -> dict[str, int]:
    """Discord flattens a pasted sheet into one line, so each rating ends its trait."""
    traits = {}
    for part in re.split(r"[,;|\n]", "\n".join(plain(line) for line in text.splitlines())):
        rest = NUMBER_FIRST.sub(r"\2 \1", EMPHASIS.sub(r"\1", SPECIALTY.sub("", part).strip()))
        while rest := BULLET.sub("", rest.lstrip(" /")):
            found = RATED.match(rest)
            if not found or found["name"].rstrip(" :").count(":") > 1:
                if rest.endswith(":") or rest == ".":
                    break  # a heading, or a full stop
                raise Refusal(
                    f"I cannot read {quote(rest)} as a trait and its rating. "
                    "Type them like `Dexterity 3, Brawl 2`."
                )
            name = found["name"].strip(" :=(-*_.").rpartition(":")[2].strip(" *_")
            dots = sum(dot in FULL_DOTS + "*.oO" for dot in found["dots"] or "")
            rating = int(found["number"] or dots)
            if abs(rating) > MAX_RATING:
                raise Refusal(f"A trait is rated at most {MAX_RATING}: see {quote(found[0])}.")
            if re.search("[+@#]", name):
                raise Refusal(f"{quote(name)} holds +, @ or #, which have a meaning in a pool.")
            traits[read_name(name, "trait name")] = rating
            rest = rest[found.end() :]
    if not traits:
        raise Refusal("I found no traits. Type them like `Dexterity 3, Brawl 2`.")
    return traits
