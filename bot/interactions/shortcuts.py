"""Declare a shortcut: a button on the panel of `/play`, which stands for one command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from discord.app_commands import Command

from bot.table.tracker import Tracker

AnyCommand: TypeAlias = Command[Any, ..., Any]


@dataclass(frozen=True)
class Checkboxes:
    """Asks for several true-or-false options in a single field, with a checkbox for each."""

    options: tuple[str, ...]


@dataclass(frozen=True)
class Members:
    """Asks for a list of people with Discord's menu of members.

    The form drops the first sentence of the option's description, so that sentence should be the
    one that says how to type the names.
    """

    option: str


@dataclass(frozen=True)
class NameOf:
    """Asks for a tracker, such as a clock, with a menu of names. An empty menu is left out."""

    option: str
    kind: type[Tracker]


Question: TypeAlias = str | Checkboxes | Members | NameOf
"""One field of a shortcut's form. A bare option's name gets the field that suits its type."""


def _options_of(question: Question) -> tuple[str, ...]:
    if isinstance(question, str):
        return (question,)
    if isinstance(question, Checkboxes):
        return question.options
    return (question.option,)


@dataclass(frozen=True)
class Shortcut:
    """Opens a form of some of a command's options, and runs the command with the answers."""

    label: str
    command: str
    """The command's full name, such as `extended start`.

    Discord does not let a form answer a form. So if the command would open a form of its own,
    submitting the shortcut's form is refused.
    """
    fields: Sequence[Question] = ()
    """The form's fields, at most five. With none, the button runs the command at once."""
    place: Literal["roll", "start", "panel"] = "start"
    """Where it is: behind the panel's Roll button, behind its Start button, or on the panel."""
    game: str = ""
    """If `place` is "roll", the name of the game that it rolls for, such as "wod"."""
    is_for_gms: bool = False
    """Whether the button is hidden from players. The command must still check their rights."""

    @property
    def asked_options(self) -> list[str]:
        """The names of all the options that its form asks for."""
        names: list[str] = []
        for question in self.fields:
            names += _options_of(question)
        return names


class BoundShortcut(NamedTuple):
    """A shortcut, with the command that it names, as looked up when the bot starts."""

    shortcut: Shortcut
    command: AnyCommand
    blank_sheet_game: str
    """The game of the shortcut's package, or "" if it has none. While this is the panel's Roll
    button, a member who asks the panel for their sheet, and has none, gets that game's blank."""
