"""Finding a trait on a sheet, and adding traits up in a pool."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.table.character import Character
from bot.table.likeness import suggest
from bot.table.refusal import Refusal
from bot.table.text import MAX_NOTATION, bold, clean, fold, listed, quote, split_note
from bot.table.tracker import View
from bot.table.values import Person

SHOWN_RATING = re.compile(r"(?<=[^\s\d+\-]) ?\(-?\d+\)")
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


def split_sum(text: str, limit: int = MAX_NOTATION) -> tuple[str, str]:
    """Dice and their note, without the ratings that autocomplete shows, as in `Brawl (2)`."""
    dice, note = split_note(text, limit)
    return SHOWN_RATING.sub("", dice), note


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
