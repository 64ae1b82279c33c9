"""Put the bot together from the catalog, which has the manifest of each game and feature."""

from discord.app_commands import Command

from bot.catalog.loader import Catalog
from bot.interactions.answers import answer_error
from bot.interactions.bot import Bot, Interaction
from bot.interactions.command_sync import is_entry_point, server_object, sync_if_changed
from bot.interactions.presses import dispatch
from bot.retention import Departures
from bot.scheduler import Scheduler
from bot.settings import Settings
from bot.store.generations import sweep_or_log
from bot.store.store import Store


class Tallykeeper(Bot):
    def __init__(self, catalog: Catalog, store: Store, settings: Settings) -> None:
        super().__init__(
            store,
            catalog.replies,
            catalog.shortcuts,
            settings.rate_limit,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
        self.catalog = catalog
        self.settings = settings
        # Each listener is called after a change to a table has been committed.
        for manifest in catalog.manifests:
            for make_listener in manifest.listeners:
                self.listeners.append(make_listener(self))
        self.scheduler = Scheduler(self, settings.retain_days)
        self.listeners.append(self.scheduler.wake)  # A move may set a timer that is due at once.
        self.tree.error(answer_error)  # Registers the handler for errors in slash commands.

    @property
    def is_first_process(self) -> bool:
        """Whether this process has shard 0. Work that only one process may do is done by it."""
        if not self.settings.shard_ids:  # It has every shard.
            return True
        return 0 in self.settings.shard_ids

    async def add_commands(self) -> None:
        """Add the cogs and commands to this client. Nothing is sent to Discord yet."""
        departures = Departures(self.store)  # Listens for servers and channels that are gone.
        for cog in [*self.catalog.cogs(), departures]:
            await self.add_cog(cog)
        for group in self.catalog.shared_groups():
            self.tree.add_command(group)
        dev_guild = server_object(self.settings.dev_guild_id)
        if dev_guild:  # In development, the commands are registered in that one server.
            self.tree.copy_global_to(guild=dev_guild)

    async def fetch_command_ids(self) -> None:
        """Fetch Discord's id for each command. A reply needs it to show the command as a link."""
        dev_guild = server_object(self.settings.dev_guild_id)
        top_level_ids = {}
        for registered in await self.tree.fetch_commands(guild=dev_guild):
            # An entry point is Discord's own command for launching an Activity.
            if not is_entry_point(registered):
                top_level_ids[registered.name] = registered.id

        # A subcommand such as "clock tick" goes by the id of "clock".
        command_ids = {}
        for command in self.tree.walk_commands():
            if not isinstance(command, Command):  # It is a group.
                continue
            top_level_name = command.qualified_name.split()[0]
            if top_level_name in top_level_ids:
                command_ids[command.qualified_name] = top_level_ids[top_level_name]
        self.command_ids = command_ids

    async def setup_hook(self) -> None:
        """Finish setting up. discord.py calls this once, as it logs in."""
        await self.add_commands()
        if self.is_first_process:
            # Delete any erased rows that were still there when the bot last stopped.
            self.spawn(sweep_or_log(self.store))
            await sync_if_changed(self.tree, self.settings.dev_guild_id)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Answer a button, a menu or a form. Slash commands go through `self.tree` instead."""
        await dispatch(interaction, self.catalog.handlers)
