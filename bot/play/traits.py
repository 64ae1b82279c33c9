"""Traits: reading a pasted sheet, and adding them up in a pool."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.play.people import MAX_RATING, Character
from bot.play.refusal import Refusal
from bot.play.text import bold, clean, fold, listed, plain, quote, read_name, suggest
from bot.play.values import Person
from bot.play.view import View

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
MAX_TERMS = 12
MAX_POOL = 100


class Sum(NamedTuple):
    total: int
    working: str
    """Plain text such as `Dexterity 3 + Brawl 2 − 1`; empty for a bare number."""


def key(trait: str) -> str:
    return fold(trait).replace("-", "")


def traits_of(view: View, who: Person) -> Mapping[str, int]:
    return next((sheet.traits for sheet in view.held(Character, who)), {})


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


def matching(typed: str, traits: Mapping[str, int]) -> list[str]:
    """The trait of that name, or else all those that it shortens."""
    wanted = key(typed)
    starting = [trait for trait in traits if wanted and key(trait).startswith(wanted)]
    return [trait for trait in starting if key(trait) == wanted] or starting


def find_trait(typed: str, traits: Mapping[str, int], example: str) -> str:
    found = matching(typed, traits)
    if len(found) > 1:
        raise Refusal(f"{quote(typed)} could be {listed(map(bold, found[:10]), 'or')}. Type more.")
    if not found:
        raise Refusal(
            f"{quote(typed)} is neither a number nor a trait on the sheet."
            + (suggest(typed, traits) or f" {example} `/character set` adds traits.")
        )
    return found[0]


def add_up(text: str, traits: Mapping[str, int], example: str) -> Sum:
    """`3+4-1` or `dex+brawl-1`."""
    if not re.fullmatch(r"(?:[+-] ?){0,2}[^+-]+(?:(?:[+-] ?){1,2}[^+-]+)*", text.strip()):
        raise Refusal(f"I cannot read {quote(text)}. {example}")
    terms: list[tuple[str, str]] = []
    for signs, word in re.findall(r"([+\- ]*)([^+-]+)", text.strip()):
        if terms and signs == "-" and not word.isdecimal():
            hyphenated = f"{terms[-1][1]}-{word.strip()}"  # Self-Control is one trait
            if matching(hyphenated, traits):
                terms[-1] = terms[-1][0], hyphenated
                continue
        terms.append(("−" if signs.count("-") % 2 else "+", word.strip()))
    if len(terms) > MAX_TERMS:
        raise Refusal(f"A sum has at most {MAX_TERMS} parts.")
    total, working = 0, []
    for sign, word in terms:
        if word.isdecimal():
            value, label = int(word), word
        else:
            trait = find_trait(word, traits, example)
            value, label = traits[trait], f"{trait} {traits[trait]}"
        total += value if sign == "+" else -value
        working += [sign, label]
    if abs(total) >= 10**6:
        raise Refusal(f"{quote(text)} is too large. {example}")
    bare = len(terms) == 1 and terms[0][1].isdecimal()
    return Sum(total, "" if bare else clean(" ".join(working).removeprefix("+")))
