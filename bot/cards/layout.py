"""Fitting text into Discord's limits."""

from bot.cards.parts import Card
from bot.table.values import untagged

MAX_BODY = 4000
MAX_PINGS = 25  # With the longest headline they fill a message.


def length(text: str) -> int:
    """The stricter of the two ways in which Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def pages(text: str, limit: int = MAX_BODY, most_lines: int = 10**6) -> list[str]:
    """Cut between lines, so that Markdown stays whole."""
    made: list[list[str]] = [[]]
    used = 0
    for line in untagged(text).split("\n"):
        line = clip(line, limit)
        if made[-1] and (used + length(line) > limit or len(made[-1]) >= most_lines):
            made.append([])
            used = 0
        made[-1].append(line)
        used += length(line) + 1
    return [page for page in ("\n".join(page).strip() for page in made) if page] or [""]


def fitted(card: Card) -> list[Card]:
    """As a reader sees it. One that is too long goes on in more messages, buttons on the last."""
    title, body, headline = map(untagged, (card.title, card.body, card.headline))
    card = card.but(title=title, body=body, headline=headline)
    if len(card.pings) > MAX_PINGS:
        others = Card(headline="Continued", pings=card.pings[MAX_PINGS:])
        return [*fitted(card.but(pings=card.pings[:MAX_PINGS])), *fitted(others)]
    if length(card.body) <= MAX_BODY:
        return [card]
    *opening, last = pages(card.body)
    parts = [card.but(body=page, rows=(), footer="", picture=None, file=None) for page in opening]
    first, *rest = *parts, card.but(body=last)
    return [first, *(part.but(headline="Continued", pings=()) for part in rest)]
