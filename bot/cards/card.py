"""What a message is made of, before Discord comes into it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import Literal

from bot.play.text import listed
from bot.play.tracker import Tracker, Wait
from bot.play.values import untagged
from bot.play.view import View

MAX_BODY = 4000
COLOURS = {
    "red": 0xE5484D,
    "orange": 0xF0812C,
    "yellow": 0xE2B203,
    "green": 0x30A46C,
    "teal": 0x12A5A0,
    "blue": 0x4C8DF6,
    "purple": 0x9B6DE8,
    "pink": 0xE065A8,
    "grey": 0x8B8D98,
}


def custom_id(action: str, *args: object) -> str:
    """Sent messages keep these for ever, so an action's name and arguments never change."""
    return ":".join(["tk", action, *map(str, args)])


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True)
class Picture:
    """Drawn only when it is sent, off the event loop. It never says what the text does not."""

    draw: Callable[..., bytes]
    args: tuple[Hashable, ...]
    alt: str
    small: bool = False


@dataclass(frozen=True)
class Card:
    title: str = ""
    body: str = ""
    rows: tuple[tuple[Button, ...], ...] = ()
    footer: str = ""
    colour: str = "blue"
    picture: Picture | None = None
    private: bool = False
    bare: bool = False
    """Plain text with no frame, as refusals are."""
    pings: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "body", untagged(self.body))


@dataclass(frozen=True)
class Field:
    """A line of text or, given options by value, a choice of one."""

    name: str
    label: str
    hint: str = ""
    default: str | None = None
    required: bool = True
    options: Mapping[str, str] = field(default_factory=dict)
    longest: int = 100


@dataclass(frozen=True)
class Form:
    title: str
    id: str
    fields: tuple[Field, ...]


@singledispatch
def face(tracker: Tracker, view: View) -> Card:
    """A tracker's state, whom it waits for, and its buttons. Each game registers its own."""
    return Card(body=tracker.summary(view))


def waiting(waits: Iterable[Wait]) -> str:
    by_what: dict[str, list[str]] = {}
    for person, what in waits:
        who = "a GM" if person is None else str(person) if person.member else f"a GM as {person}"
        by_what.setdefault(what, []).append(who)
    return " ".join(f"Waiting for {listed(who)}: {what}." for what, who in by_what.items())


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def length(text: str) -> int:
    """The stricter of the two ways in which Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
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
    """A card that is too long goes on in further messages, with its buttons on the last."""
    if card.bare or length(card.body) <= MAX_BODY:
        return [card]
    *opening, last = pages(card.body)
    start = replace(card, rows=(), footer="", picture=None, pings=(), file=None)
    return [*(replace(start, body=page) for page in opening), replace(card, body=last)]


def page_buttons(action: str, page: int, more: bool, *args: object) -> tuple[Button, ...]:
    back = [Button("Previous", custom_id(action, page - 1, *args))] if page else []
    return (*back, *([Button("Next", custom_id(action, page + 1, *args))] if more else []))


def percent(chance: float) -> str:
    """Never rounds to certain or to impossible."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"
