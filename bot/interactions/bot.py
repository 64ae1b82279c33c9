"""Define the bot's base class, through which cogs reach the store and other shared services."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType
from discord.ext import commands

from bot.cards.reply import Replies
from bot.interactions.admission import Admission
from bot.interactions.channel_names import ChannelNames
from bot.interactions.emoji import DiceEmoji
from bot.interactions.homes import Homes
from bot.interactions.lag import Lag
from bot.interactions.members import Directory
from bot.interactions.metrics import Metrics
from bot.interactions.rate_limit import RateLimit
from bot.interactions.shortcuts import BoundShortcut
from bot.interactions.slow_jobs import SlowJobs
from bot.store.request import Request
from bot.store.store import Store
from bot.table.state import MoveResult

RATE_SECONDS = 10
"""A member may give `rate_limit` commands in this many seconds."""
AUTOCOMPLETES_PER_COMMAND = 3
"""Autocomplete's limit is this many times higher, since Discord asks again as a member types."""
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)

Listener: TypeAlias = Callable[[Request, MoveResult | None], None]
"""A function to call after each commit. The result is None if the change was not a move."""


class Tree(app_commands.CommandTree["Bot"]):
    """Turns commands away early when the bot is overloaded."""

    async def interaction_check(self, interaction: "Interaction", /) -> bool:
        """Whether to take the command. It runs before discord.py reads the options."""
        if self.client.admission.is_full:  # It gets no reply, since none could be sent in time.
            self.client.metrics.turned_away.inc()
            return False
        data: Any = interaction.data
        _fill_in_thread_fields(data)
        return True


def _fill_in_thread_fields(command_data: dict[str, Any]) -> None:
    """Add the fields that discord.py needs of a thread in an option, which Discord may omit."""
    channel_options = command_data.get("resolved", {}).get("channels", {})
    for channel in channel_options.values():
        for name in ("owner_id", "member_count", "message_count"):
            channel.setdefault(name, 0)


class Bot(commands.AutoShardedBot):
    """Holds what every interaction shares: the store, rate limits, caches and metrics."""

    def __init__(
        self,
        store: Store,
        replies: Replies,
        shortcuts: Mapping[str, BoundShortcut],
        rate_limit: int,
        **options: Any,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,  # required, though only slash commands exist
            help_command=None,
            intents=discord.Intents(guilds=True),  # to know a thread's parent; not privileged
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,  # no cache of messages
            enable_debug_events=True,  # for `on_socket_raw_receive`
            tree_cls=Tree,
            # Anyone counts as a GM in a DM, so commands may reach only a DM with the bot itself.
            allowed_installs=AppInstallationType(guild=True),
            allowed_contexts=AppCommandContext(guild=True, dm_channel=True),
            **options,
        )
        self.store = store
        self.metrics = Metrics()
        self.replies = replies
        """Turns a move's result, or a refusal, into cards."""
        self.shortcuts = shortcuts
        """The buttons of `/play` that run a command, by the command's name."""
        self.directory = Directory(self)
        """Finds a server's members by name."""
        self.dice_emoji = DiceEmoji(self)
        self.command_ids: dict[str, int] = {}
        """Discord's ids, by each command's full name. Until they are known, replies name commands
        as text."""
        self.homes = Homes(self, store)
        """Finds the channel whose table a command uses. For a public thread, that is its parent."""
        self.listeners: list[Listener] = []
        self.answering: set[int] = set()
        """The ids of the interactions that are being answered."""
        self.admission = Admission()
        """Limits how many interactions run at once, and how many more may wait."""
        self.lag = Lag()
        """Tells how old an interaction is, even if our clock is off."""
        self.slow_jobs = SlowJobs()
        """Runs slow work in threads, one job at a time for each member."""
        self.channel_names = ChannelNames()
        self.command_rate = RateLimit(rate_limit, RATE_SECONDS)
        self.autocomplete_rate = RateLimit(rate_limit * AUTOCOMPLETES_PER_COMMAND, RATE_SECONDS)
        self._tasks: set[asyncio.Task[None]] = set()

    async def on_socket_raw_receive(self, frame: str) -> None:
        """Keep an interaction's raw JSON, for a channel name that discord.py would drop."""
        self.channel_names.keep_if_interaction(frame)

    def notify_of_commit(self, request: Request, result: MoveResult | None = None) -> None:
        for listener in self.listeners:
            listener(request, result)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Start work in the background. A shutdown waits for it to finish."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    @property
    def is_connected(self) -> bool:
        """Whether Discord has listed the bot's servers, and every shard is still open."""
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    @property
    def is_busy(self) -> bool:
        """Whether any interaction or spawned work is unfinished."""
        return bool(self.answering or self._tasks)

    @property
    def invite_link(self) -> str:
        """The link that adds the bot to a server, with the permissions that it needs."""
        application_id = self.application_id or 0  # It is None only before the login.
        return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


Interaction: TypeAlias = discord.Interaction[Bot]
