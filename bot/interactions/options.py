"""Describe a command's options where the command is defined."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from discord import app_commands

from bot.interactions import autocomplete
from bot.interactions.autocomplete import Completer
from bot.table.tracker import Tracker

Command = TypeVar("Command")

# Descriptions that the options of many commands share.
NAME = "Its name"
NOTE = "What it is for"


class Option(NamedTuple):
    description: str
    completer: Completer | None = None
    """The function that suggests values while a member types."""


def options(**described: str | Option) -> Callable[[Command], Command]:
    """Decorate a command with its options' descriptions and autocomplete functions, by name."""
    descriptions = {}
    completers = {}
    for name, option in described.items():
        if isinstance(option, str):
            descriptions[name] = option
            continue
        descriptions[name] = option.description
        if option.completer:
            completers[name] = option.completer

    def decorate(command: Command) -> Command:
        command = app_commands.autocomplete(**completers)(command)
        return app_commands.describe(**descriptions)(command)

    return decorate


def name_of(kind: type[Tracker]) -> Option:
    """Return an option that suggests the names of the open trackers of a kind, such as clocks."""
    return Option(NAME, autocomplete.completer_of_names(kind))


CHARACTERS = Option(
    "One of yours; a GM may name several with commas, a band of NPCs, or everyone",
    autocomplete.playable_or_several,
)
CHARACTER = Option(
    "One of your characters; a GM may name anyone's, or an NPC", autocomplete.complete_playable
)
