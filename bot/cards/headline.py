"""The line that stands for a whole reply."""

import re
from collections.abc import Sequence

from bot.cards.layout import clip, length
from bot.table.state import Said
from bot.table.values import untagged

LONGEST = 300


def headline_and_rest(said: Sequence[Said], card: str) -> tuple[str, list[str]]:
    """The rest leaves out what the headline holds whole, or the `card` in its short form."""
    on_card = card.replace("**", "").split("\n")
    lead = next((each for each in said if not each.line.final), said[0])
    pieces: list[str | bool] = []
    rest = []
    for each in said:
        text = each.line.text
        is_whole = each.headline is True or (each is lead and each.headline is False)
        pieces.append(text.strip() if is_whole else each.headline)
        is_on_card = each.headline and str(each.headline).replace("**", "") in on_card
        if not (is_whole or is_on_card):
            rest.append(text)
    *opening, last = [str(piece) for piece in pieces if piece] or [lead.line.text]
    joined = " · ".join([*(piece.removesuffix(".") for piece in opening), last])
    if length(headline := untagged(joined)) <= LONGEST:
        return headline, rest
    return shortened(headline), [each.line.text for each in said]


def shortened(headline: str) -> str:
    """Without its bold if it must be cut, since half of a pair of marks would show."""
    if length(headline) <= LONGEST:
        return headline
    return clip(re.sub(r"(\\.)|\*\*", lambda mark: mark[1] or "", headline), LONGEST)
