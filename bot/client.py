"""The bot: its cogs, and keeping Discord's copy of its commands current."""

import inspect
import logging
import pkgutil
from importlib import import_module
from types import ModuleType
from typing import Any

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

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)
DEFINING = (
    *("name", "description", "type", "options", "required", "choices", "value"),
    *("autocomplete", "min_value", "max_value", "min_length", "max_length", "channel_types"),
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
            await self._sync_if_changed()

    async def load_cogs(self) -> None:
        _modules(cards)  # Importing a card registers it.
        for module in _modules(cogs):
            for _, cog in inspect.getmembers(module, inspect.isclass):
                if issubclass(cog, commands.Cog) and not cog.__subclasses__():
                    await self.add_cog(cog())
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                options.fill_in(command)

    async def _sync_if_changed(self) -> None:
        """Discord allows 200 new commands a day, and a bot that crashes restarts often."""
        guild = discord.Object(self.settings.dev_guild_id) if self.settings.dev_guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands(guild=guild)]
        # Not `fetch_commands`: discord.py 2.7 misreads the contexts of what it fetches.
        application = self.application_id or 0
        theirs = await (
            self.http.get_guild_commands(application, guild.id)
            if guild
            else self.http.get_global_commands(application)
        )
        if _by_name(ours, guild) != _by_name(theirs, guild):
            await self.tree.sync(guild=guild)
            log.info("Sent Discord the %d commands.", len(ours))

    async def on_interaction(self, interaction: Interaction) -> None:
        await buttons.dispatch(interaction)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)


def _modules(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found]


def _by_name(definitions: list[Any], guild: object) -> dict[str, Any]:
    reach = () if guild else ("contexts", "integration_types")  # A server's commands have none.
    return {
        each["name"]: [_essence(each), *(sorted(each.get(key) or ()) for key in reach)]
        for each in definitions
    }


def _essence(part: Any) -> Any:
    """Discord adds ids to what it was sent, and leaves out what is empty."""
    if isinstance(part, list):
        return [_essence(inner) for inner in part]
    if not isinstance(part, dict):
        return part
    kept = {key: _essence(part.get(key)) for key in DEFINING}
    kept["channel_types"] = sorted(kept["channel_types"] or ())
    return {
        key: value for key, value in kept.items() if value is not False and value not in (None, [])
    }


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
