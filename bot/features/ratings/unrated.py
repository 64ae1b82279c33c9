"""Put a number in place of the traits that a sheet lacks, and remember it.

A player with no sheet who is called to roll `per+alertness` is asked for the sum. The next time,
the form already holds their answer.
"""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.features.ratings.traits import MAX_POOL, MAX_TERMS, UnknownTrait
from bot.table.character import SheetPart
from bot.table.games import trait_key
from bot.table.rights import MissingInput
from bot.table.table import Table
from bot.table.text import LETTER, plain, quote, read_number
from bot.table.tracker import Quota
from bot.table.values import Key, Person, short_hash
from bot.table.view import View

MOST_REMEMBERED = 30
SUM_ID_LENGTH = 8
TRIAL_NUMBER = 20
"""Stands in for unknown traits, only so that the rest of a text can be read. It is large enough
to leave dice after a penalty and wounds."""
UNIT_AT_END = re.compile(r"(?i) ?(dice|dots?)$")  # as in `5 dice`
MINUS = "-"
SIGN = r" ?[+-] ?"  # as in `per + alertness`


class Numbers(SheetPart):
    """The numbers that someone gave in place of traits, so that none is typed twice."""

    kind: str = "numbers"
    holder: Person
    given: Annotated[dict[Key, int], Field(max_length=MOST_REMEMBERED)] = Field(
        default_factory=dict
    )
    """Each number, under a hash of the traits that it stands for. The latest comes last."""

    noun: ClassVar[str] = "set of numbers"
    quota: ClassVar[Quota | None] = Quota(400, "characters who have typed numbers")

    def with_latest(self, sum_id: str, number: int) -> Self:
        """Return a copy with this number as the latest. If that is too many, drop the oldest."""
        pairs = [(key, earlier) for key, earlier in self.given.items() if key != sum_id]
        pairs.append((sum_id, number))
        return self.but(given=dict(pairs[-MOST_REMEMBERED:]))

    def people(self) -> list[Person]:
        """List nobody, so that having typed a number does not put the holder on lists of people."""
        return []

    def merged(self, other: Self) -> Self:
        """When an NPC is handed to a member and both have numbers, keep only the member's."""
        return self


def unknown_traits_in(text: str, read: Callable[[str], object]) -> list[str]:
    """List the words of `text` that are unknown traits. Any other error from `read` is raised.

    `read` parses the text, and raises `UnknownTrait` at the first such word. To find the next one,
    it is called again with a number in that word's place.

    One number is to stand for them all, in the place of the first. So a word whose sign is not that
    of the first is listed with a minus: `d20+str-dex` gives `str` and `-dex`.
    """
    words: list[str] = []
    while True:
        try:
            read(with_number(text, words, TRIAL_NUMBER))
        except UnknownTrait as unknown:
            # A word that is reported twice is inside a macro, where it cannot be replaced.
            is_inside_macro = unknown.typed in words
            has_too_many_for_a_sum = len(words) >= MAX_TERMS
            if is_inside_macro or has_too_many_for_a_sum:
                raise
            words.append(unknown.typed)
        else:
            return _with_signs(text, words)


def _with_signs(text: str, words: Sequence[str]) -> list[str]:
    """Put a minus before each word that the text does not add or subtract as it does the first."""
    signed_words = []
    for word in words:
        if _is_subtracted(text, word) == _is_subtracted(text, words[0]):
            signed_words.append(word)
        else:
            signed_words.append(MINUS + word)
    return signed_words


def _is_subtracted(text: str, word: str) -> bool:
    return re.search(f"{MINUS} ?{_pattern_for(word)}", plain(text)) is not None


def with_number(text: str, words: Sequence[str], number: int) -> str:
    """Put one number in place of all these words, so that `per+alertness @7` becomes `5 @7`."""
    if not words:
        return text
    first_word, *other_words = words
    rewritten = re.sub(_pattern_for(first_word), str(number), plain(text), count=1)
    # Each other word is removed along with the + or - before it. Without either, it becomes 0.
    for word in other_words:
        pattern = _pattern_for(word.removeprefix(MINUS))
        rewritten = re.sub(SIGN + pattern, "", rewritten)
        rewritten = re.sub(pattern, "0", rewritten, count=1)
    return rewritten


def _pattern_for(trait: str) -> str:
    """Match a trait as a whole word, with any specialty after a dot: `brawl` or `brawl.throws`."""
    not_after_a_letter = rf"(?<!{LETTER})"
    any_specialty = r"(?:\.\w+)?"
    end_of_word = r"(?!\w)"
    return not_after_a_letter + re.escape(trait) + any_specialty + end_of_word


def number_for(table: Table, who: Person, words: Sequence[str], typed: str | None) -> int:
    """Read and remember the number that stands in for these traits.

    If `typed` is None, raise `MissingInput`. That opens a form, filled in with the last answer.
    """
    if typed is None:
        traits = spelt_out(table, words)
        last_number = last_number_for(table, who, words)
        last_answer = None if last_number is None else str(last_number)
        message = f"{who} has no {quote(traits)}. Give it."
        raise MissingInput(message, who, asked_about=traits, last_answer=last_answer)
    without_unit = UNIT_AT_END.sub("", typed)
    number = read_number(without_unit, what="That", low=-MAX_POOL, high=MAX_POOL)
    remember_number(table, who, words, number)
    return number


def spelt_out(view: View, words: Sequence[str]) -> str:
    """Write traits as a sum, with each abbreviation in full: `Perception + Alertness`."""
    text = ""
    for signed_word in words:
        if text:
            text += " − " if signed_word.startswith(MINUS) else " + "
        word = signed_word.removeprefix(MINUS)
        capitalised = word[:1].upper() + word[1:]  # `capitalize` would turn HP into Hp.
        text += view.games.abbreviations.get(trait_key(word), capitalised)
    return text


def last_number_for(view: View, who: Person, traits: Sequence[str]) -> int | None:
    """Return the number that someone last gave for these traits, if any."""
    numbers = view.stored_or(Numbers(holder=who))
    return numbers.given.get(_sum_id(traits))


def remember_number(table: Table, who: Person, traits: Sequence[str], number: int) -> None:
    """Store the number that someone gave for these traits, unless it is stored already."""
    if last_number_for(table, who, traits) != number:
        numbers = table.stored_or(Numbers(holder=who))
        table.add(numbers.with_latest(_sum_id(traits), number))


def _sum_id(traits: Sequence[str]) -> str:
    """Hash some traits, whatever their order and case. One that is subtracted keeps its minus."""
    keys = []
    for trait in traits:
        sign = MINUS if trait.startswith(MINUS) else ""
        keys.append(sign + trait_key(trait))
    return short_hash("+".join(sorted(keys)), SUM_ID_LENGTH)
