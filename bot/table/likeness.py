"""Names that are nearly the same."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Indel

from bot.table.refusal import Refusal
from bot.table.text import bold, fold, plain, quote


def nearest(typed: str, names: Iterable[str]) -> str | None:
    folded = {fold(name): name for name in names}
    close = process.extractOne(
        fold(typed), list(folded), scorer=Indel.normalized_similarity, score_cutoff=0.55
    )
    return folded[close[0]] if close else None


def query_near_miss(typed: str, known: Iterable[str], what: str, *, parts: bool = False) -> None:
    """Where any name is allowed, a slip of the thumb must not quietly become a new one.

    With `parts`, neither must a name with words left out or added.
    """
    wanted = fold(typed)
    for name in known:
        folded = fold(name)
        may_overlap = parts and (wanted in folded or folded in wanted)
        overlaps = may_overlap and (holds(name, typed) or holds(typed, name))
        # Guard 2 is no slip for Guard 1.
        if (overlaps or _is_slip(wanted, folded)) and _serials(typed) == _serials(name):
            raise Refusal(
                f"Did you mean {bold(name)}? If {quote(typed)} is another {what}, "
                "type it inside double quotes."
            )


def holds(text: str, words: str) -> bool:
    return bool(words) and f" {plain(words).casefold()} " in f" {plain(text).casefold()} "


@lru_cache(maxsize=1024)
def _serials(name: str) -> list[str]:
    return re.findall(r"\d+|\b\w$", name.casefold())


def _is_slip(typed: str, name: str) -> bool:
    """One letter wrong, swapped, missing or doubled."""
    differing = Indel.distance(typed, name, score_cutoff=2)
    return differing <= min(2, (len(typed) + len(name)) / 4)


def suggest(typed: str, names: Iterable[str]) -> str:
    meant = nearest(typed, names)
    return f" Did you mean {bold(meant)}?" if meant else ""
