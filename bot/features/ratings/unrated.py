"""Put a number in place of the traits that a sheet lacks, and remember it."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.ratings.traits import MAX_POOL, MAX_TERMS, UnknownTrait
from bot.table.character import SheetPart
from bot.table.games import trait_key
from bot.table.people import Missing
from bot.table.table import Table
from bot.table.text import plain, quote, read_number
from bot.table.tracker import Quota
from bot.table.values import Key, Person, short_hash
from bot.table.view import View

REMEMBERED = 30


class Numbers(SheetPart):
    """This tracker remembers the numbers given in place of traits, so that none is typed twice."""

    kind: str = "numbers"
    holder: Person
    given: Annotated[dict[Key, int], Field(max_length=REMEMBERED)] = Field(default_factory=dict)
    """The numbers, by a hash of the traits that each stands for, the latest last."""

    noun: ClassVar[str] = "set of numbers"
    quota: ClassVar[Quota | None] = Quota(400, "characters who have typed numbers")

    def giving(self, traits: str, number: int) -> Self:
        others = [each for each in self.given.items() if each[0] != traits]
        return self.but(given=dict([*others, (traits, number)][-REMEMBERED:]))

    def people(self) -> list[Person]:
        return []

    def merged(self, other: Self) -> Self:
        return self


def unrated(text: str, read: Callable[[str], object]) -> list[str]:
    """List the words of `text` that `read` takes for unknown traits. Any other fault is raised."""
    words: list[str] = []
    while True:
        try:
            read(with_number(text, words, 1))
        except UnknownTrait as unknown:
            if unknown.typed in words or len(words) >= MAX_TERMS:  # It stands in a macro.
                raise
            words.append(unknown.typed)
        else:
            return words


def with_number(text: str, words: Sequence[str], number: int) -> str:
    """Put one number in place of all these words, so that `per+alertness @7` becomes `5 @7`."""
    text = plain(text) if words else text
    for index, word in enumerate(words):
        whole = rf"(?<![^\W\d]){re.escape(word)}(?:\.\w+)?(?!\w)"
        if index:
            text = re.sub(rf" ?[+-] ?{whole}", "", text)
        text = re.sub(whole, "0" if index else str(number), text, count=1)
    return text


def number_for(table: Table, who: Person, words: Sequence[str], typed: str | None) -> int:
    """Read and remember the number that stands in for these traits.

    With none typed, ask for it, and offer what they gave for the same traits before.
    """
    if typed is None:
        asked, last = spelt_out(table, words), last_given(table, who, words)
        offered = None if last is None else str(last)
        raise Missing(f"{who} has no {quote(asked)}. Give it.", who, asked, offered)
    number = read_number(re.sub(r"(?i) ?(dice|dots?)$", "", typed), "That", -MAX_POOL, MAX_POOL)
    remember(table, who, words, number)
    return number


def spelt_out(view: View, words: Sequence[str]) -> str:
    """Write traits as a sum, with each abbreviation in full."""
    whole = view.games.short_names
    return " + ".join(whole.get(trait_key(x)) or x[:1].upper() + x[1:] for x in words)


def last_given(view: View, who: Person, traits: Sequence[str]) -> int | None:
    return view.stored(Numbers(holder=who)).given.get(_id_of(traits))


def remember(table: Table, who: Person, traits: Sequence[str], number: int) -> None:
    if last_given(table, who, traits) != number:
        table.add(table.stored(Numbers(holder=who)).giving(_id_of(traits), number))


def _id_of(traits: Sequence[str]) -> str:
    return short_hash("+".join(sorted(map(trait_key, traits))), 8)
