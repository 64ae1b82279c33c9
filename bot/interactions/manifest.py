"""Define the manifest, which lists all that a game or a feature adds to the bot.

A tracker is one thing that a game keeps, such as a clock or a sheet, and a card is a message.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from discord.app_commands import Group
from discord.ext import commands

from bot.cards.help_page import HelpPage
from bot.cards.reply import CardOf, OfferButtons, OnAnyCard
from bot.interactions.bot import Bot, Listener
from bot.interactions.presses import Handler
from bot.interactions.shortcuts import AnyCommand, Shortcut
from bot.table.games import Vocabulary
from bot.table.house import HouseRules
from bot.table.refusal import Offer
from bot.table.rollers import Roller
from bot.table.table import Reaction, SkipAbsent
from bot.table.tracker import Tracker


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """All that one package adds to the bot.

    The package's `MANIFEST` is a `Manifest`, or a function that builds one from all the others.
    """

    order: int = 100
    """Its place in `/help`, `/odds` and `/table`, lowest first."""
    trackers: Sequence[type[Tracker]] = ()
    cards: Mapping[type[Tracker], CardOf] = field(default_factory=dict)
    """The function that draws each kind of tracker. An unlisted kind is shown by its `summary`."""
    offers: Mapping[type[Offer], OfferButtons] = field(default_factory=dict)
    """The function that makes the buttons of each offer: a next step such as Try again."""
    on_any_card: OnAnyCard | None = None
    """Buttons that it adds to other packages' cards."""
    buttons: Sequence[Handler] = ()
    """What answers a press of each of its buttons, and each of its submitted forms."""
    cogs: Sequence[type[commands.Cog]] = ()
    """The discord.py classes that hold its slash commands."""
    odds: Sequence[AnyCommand] = ()
    """Its subcommands of `/odds`."""
    table_commands: Sequence[AnyCommand] = ()
    """Its subcommands of `/table`."""
    house_rules: HouseRules[Any] | None = None
    vocabulary: Vocabulary | None = None
    """The names and headings on its character sheets."""
    rollers: Sequence[Roller] = ()
    """Its plain rolls, for `/call`, macros, Roll again and fights."""
    reactions: Mapping[type, Reaction] = field(default_factory=dict)
    """What it does when another package's move fires an event of that type."""
    skip_absent: Mapping[type[Tracker], SkipAbsent] = field(default_factory=dict)
    """How each kind of tracker skips someone who is away or late. An unlisted kind asks a GM."""
    shortcuts: Sequence[Shortcut] = ()
    """Its buttons on the panel of `/play`."""
    help: HelpPage | None = None
    listeners: Sequence[Callable[[Bot], Listener]] = ()
    """Each makes a function that is called after every committed change."""


def commands_of(manifest: Manifest) -> Iterator[tuple[str, AnyCommand | Group]]:
    """Yield each command and each group of commands, with its full name."""
    for cog_class in manifest.cogs:
        cog = cog_class()
        if cog.app_command:  # The cog is itself a group of commands.
            yield cog.app_command.name, cog.app_command
        for command in cog.walk_app_commands():
            yield command.qualified_name, command
    for command in manifest.odds:
        yield f"odds {command.name}", command
    for command in manifest.table_commands:
        yield f"table {command.name}", command
