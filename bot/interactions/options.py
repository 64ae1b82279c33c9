"""Describe a command's options where the command is defined."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from discord import app_commands

from bot.interactions import autocomplete
from bot.interactions.autocomplete import Completer
from bot.table.tracker import Tracker

Command = TypeVar("Command")

NAME = "Its name"
NOTE = "What it is for"
"""`NAME` and `NOTE` are descriptions that the options of many commands share."""


class Option(NamedTuple):
    description: str
    completer: Completer | None = None
    """The function that suggests values while a member types."""


def options(**described: str | Option) -> Callable[[Command], Command]:
    """Decorate a command with each option's description, or with its whole `Option`."""
    descriptions = {}
    completers = {}
    for name, option in described.items():
        if isinstance(option, str):
            option = Option(option)
        descriptions[name] = option.description
        if option.completer:
            completers[name] = option.completer

    def decorate(command: Command) -> Command:
        command = app_commands.autocomplete(**completers)(command)
        return app_commands.describe(**descriptions)(command)

    return decorate


def name_of(kind: type[Tracker]) -> Option:
    """Return the option that names an open tracker of this kind."""
    return Option(NAME, autocomplete.completer_of_names(kind))


CHARACTERS = Option(
    "One of yours; a GM may name several with commas, a band of NPCs, or everyone",
    autocomplete.playable_or_several,
)
CHARACTER = Option(
    "One of your characters; a GM may name anyone's, or an NPC", autocomplete.complete_playable
)
