"""Declare a button once, so that a card can show it and a handler can answer it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Style = Literal["primary", "secondary", "success", "danger"]


class Control(NamedTuple):
    """A control is a button or a menu as it stands on one card."""

    label: str
    id: str
    style: Style
    choices: tuple[tuple[str, str], ...] = ()
    """Values with their labels, which make it a menu. A menu fills its row."""


ButtonRow: TypeAlias = tuple[Control, ...]


@dataclass(frozen=True, eq=False)
class Button:
    """This declares a button, or a form's Submit. Call it with arguments to put it on a card.

    Sent cards keep their ids for ever, so a button whose arguments change needs a new `action`.
    """

    action: str
    label: str = ""
    style: Style = "secondary"

    def id(self, *args: object) -> str:
        """Write its id. A tracker's id goes first, and that tracker is loaded even if closed."""
        return ":".join(["tk", self.action, *map(str, args)])

    def __call__(self, *args: object, label: str = "", style: Style | None = None) -> Control:
        """Return the button for one card. Its handler gets `args` back as strings."""
        return Control(label or self.label, self.id(*args), style or self.style)

    def menu(self, choices: Mapping[str, str], *args: object) -> Control:
        """Return it as a menu. What is picked reaches the handler as the last argument."""
        return Control(self.label, self.id(*args), self.style, tuple(choices.items()))


def page_buttons(turn: Button, page: int, more: bool, *args: object) -> ButtonRow:
    """Return Previous and Next, each only if there is such a page."""
    back = [turn(page - 1, *args, label="Previous")] if page else []
    forth = [turn(page + 1, *args, label="Next")] if more else []
    return (*back, *forth)
