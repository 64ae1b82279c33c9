"""The bot: its cogs, and keeping Discord's copy of its commands current."""

import inspect
import pkgutil
from importlib import import_module
from types import ModuleType

import discord
from discord import app_commands
from discord.ext import commands

from bot import cards, cogs
from bot.cogs import options
from bot.play.refusal import Refusal
from bot.settings import Settings
from bot.store.store import Store
from bot.store.transaction import Request
from bot.wire import buttons
from bot.wire.answering import answer
from bot.wire.delivery import Reply
from bot.wire.desk import Desk, Interaction
from bot.wire.syncing import sync_if_changed

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)


class Tallykeeper(Desk):
    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(
            store,
            settings.rate_limit,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
        self.settings = settings
        self.tree.error(_on_command_error)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        if 0 in (self.settings.shard_ids or [0]):
            await sync_if_changed(self.tree, self.settings.dev_guild_id)

    async def load_cogs(self) -> None:
        _modules(cards)  # Importing a card registers it.
        for module in _modules(cogs):
            for _, cog in inspect.getmembers(module, inspect.isclass):
                if issubclass(cog, commands.Cog) and not cog.__subclasses__():
                    await self.add_cog(cog())
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                options.fill_in(command)

    async def on_interaction(self, interaction: Interaction) -> None:
        await buttons.dispatch(interaction)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)


def _modules(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found]


async def _on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """For what goes wrong before a cog's own answer begins."""

    async def work(_: Request) -> Reply:
        if isinstance(error, app_commands.CommandInvokeError):
            raise error.original
        raise Refusal(
            "Discord sent an outdated form of that command. Reload Discord and retype it."
        )

    if interaction.type is not discord.InteractionType.autocomplete:
        await answer(interaction, work)
