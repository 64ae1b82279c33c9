"""Note when a table loses its server or its channel, and purge it `RETAIN_DAYS` later.

A table is all that is stored for one channel. A purge empties it, and a sweep then deletes its
rows.
"""

import logging

import discord
from discord.ext import commands

from bot.interactions.bot import Bot
from bot.interactions.resend import NETWORK_ERRORS
from bot.store import departures
from bot.store.generations import sweep
from bot.store.store import Store

log = logging.getLogger(__name__)

DAY = 86_400  # seconds


class Departures(commands.Cog):
    """Starts and stops the countdown to a table's purge, as servers and channels come and go.

    A server's outage starts no countdown, since Discord reports it by a different event.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # The channels are for finding the tables that have no server on record.
        channels = [*guild.channels, *guild.threads]
        channel_ids = [channel.id for channel in channels]
        await departures.bot_removed(self._store, guild.id, channel_ids, self._store.now)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")  # The bot may have been added while offline.
    async def on_guild_join_or_available(self, guild: discord.Guild) -> None:
        await departures.bot_added(self._store, guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await departures.channel_deleted(self._store, channel.id, self._store.now)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await departures.channel_deleted(self._store, event.thread_id, self._store.now)


async def purge_expired(bot: Bot, days: int, now: float) -> None:
    """Purge the tables whose countdown began over `days` ago, unless the bot is back there."""
    cutoff = int(now) - days * DAY
    departed_servers = []
    try:
        for server in await departures.servers_left_before(bot.store, cutoff):
            if await _is_in_server(bot, server):
                await departures.bot_added(bot.store, server)  # This stops the countdown.
            else:
                departed_servers.append(server)
    except NETWORK_ERRORS as error:
        log.warning("The purge waits, since Discord did not answer: %s", type(error).__name__)
        return
    # This also purges the expired tables whose channel is gone, in any server.
    purged_count = await departures.purge_left_before(bot.store, cutoff, departed_servers)
    if purged_count:
        log.info("Purged %d tables that were left over %d days ago.", purged_count, days)
        await sweep(bot.store)


async def _is_in_server(bot: Bot, server_id: int) -> bool:
    if bot.get_guild(server_id) is not None:
        return True
    # Ask Discord, since the server may be on the shard of a process that is stopped.
    try:
        await bot.fetch_guild(server_id, with_counts=False)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True
