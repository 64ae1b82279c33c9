"""Declare a button once, so that a card can show it and a handler can answer it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Style = Literal["primary", "secondary", "success", "danger"]


class Control(NamedTuple):
    """A button or a menu as it stands on one card."""

    label: str
    id: str
    style: Style
    choices: tuple[tuple[str, str], ...] = ()
    """`(value, label)` pairs. With any, it is a menu, which takes up a whole row."""
    is_behind_more: bool = False
    """Whether a public card hides it until More is pressed, even if there is room for it."""


ButtonRow: TypeAlias = tuple[Control, ...]


@dataclass(frozen=True, eq=False)
class Button:
    """Declares a button, or a form's Submit. Call it with arguments to put it on a card.

    Sent cards keep their ids for ever, so a button whose arguments change needs a new `action`.
    """

    action: str
    label: str = ""
    style: Style = "secondary"

    def id(self, *args: object) -> str:
        """Write the id that Discord sends back on a press: `tk:action:arg:arg`.

        If the button is about a tracker (a clock, a sheet), pass the tracker's id first. A press
        then loads that tracker, even if it is no longer in play.
        """
        arguments = [str(argument) for argument in args]
        return ":".join(["tk", self.action, *arguments])

    def __call__(self, *args: object, label: str = "", style: Style | None = None) -> Control:
        """Return the button for one card. Its handler gets `args` back as strings."""
        return Control(label or self.label, self.id(*args), style or self.style)

    def behind_more(self, *args: object) -> Control:
        """Return the button, marked so that a public card hides it until More is pressed."""
        control = self(*args)
        return control._replace(is_behind_more=True)

    def menu(self, choices: Mapping[str, str], *args: object) -> Control:
        """Return it as a menu. What is picked reaches the handler as the last argument."""
        return Control(self.label, self.id(*args), self.style, tuple(choices.items()))


def page_buttons(turn_page: Button, page: int, more: bool, *args: object) -> ButtonRow:
    """Return Previous unless this is page 0, and Next if there are `more` pages.

    Both are the button `turn_page`, whose handler gets the page to show and then `args`.
    """
    buttons = []
    if page > 0:
        buttons.append(turn_page(page - 1, *args, label="Previous"))
    if more:
        buttons.append(turn_page(page + 1, *args, label="Next"))
    return tuple(buttons)
