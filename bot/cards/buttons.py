"""Buttons: each is declared once, shown by a card and answered by a handler."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Style = Literal["primary", "secondary", "success", "danger"]


class Shown(NamedTuple):
    """A button as it stands on one card."""

    label: str
    id: str
    style: Style
    choices: tuple[tuple[str, str], ...] = ()
    """Values with their labels, which make it a menu. A menu fills its row."""


Row: TypeAlias = tuple[Shown, ...]


@dataclass(frozen=True, eq=False)
class Button:
    """A form's Submit is one too. Sent cards keep ids for ever, so an `action` never changes."""

    action: str
    label: str = ""
    style: Style = "secondary"

    def id(self, *args: object) -> str:
        """If it is about a tracker, that one's id comes first, and it is loaded even if closed."""
        return ":".join(["tk", self.action, *map(str, args)])

    def __call__(self, *args: object, label: str = "", style: Style | None = None) -> Shown:
        return Shown(label or self.label, self.id(*args), style or self.style)

    def menu(self, choices: Mapping[str, str], *args: object) -> Shown:
        """What is picked reaches the handler as the last argument."""
        return Shown(self.label, self.id(*args), self.style, tuple(choices.items()))


def page_buttons(turn: Button, page: int, more: bool, *args: object) -> Row:
    back = [turn(page - 1, *args, label="Previous")] if page else []
    forth = [turn(page + 1, *args, label="Next")] if more else []
    return (*back, *forth)
