"""A roll that names traits which a character's sheet lacks, and a number in their place."""

import re
from collections.abc import Callable, Sequence

from bot.features.characters.traits import MAX_POOL, MAX_TERMS, UnknownTrait
from bot.table.text import plain, read_number


def unrated(text: str, read: Callable[[str], object]) -> list[str]:
    """The words of `text` that `read` takes for unknown traits. Any other fault it refuses."""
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
    """`per+alertness @7` becomes `5 @7`."""
    text = plain(text) if words else text
    for index, word in enumerate(words):
        whole = rf"(?<![^\W\d]){re.escape(word)}(?:\.\w+)?(?!\w)"
        if index:
            text = re.sub(rf" ?[+-] ?{whole}", "", text)
        text = re.sub(whole, "0" if index else str(number), text, count=1)
    return text


def read_rating(typed: str) -> int:
    return read_number(re.sub(r"(?i) ?(dice|dots?)$", "", typed), "That", -MAX_POOL, MAX_POOL)
