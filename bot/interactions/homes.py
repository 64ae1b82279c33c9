"""Work out a channel's home: the channel whose stored game, or table, it uses by default."""

from typing import Any

import discord
from cachetools import TTLCache

from bot.store.store import Store

PUBLIC_THREADS = discord.ChannelType.public_thread, discord.ChannelType.news_thread
CACHE_SECONDS = 600


class Homes:
    """A public thread's home is its parent. Any other channel, even a forum post, is its own."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        # None means that Discord would not show the channel. That is cached too, since Discord
        # blocks a host that is refused too often.
        self._is_forum: TTLCache[int, bool | None] = TTLCache(maxsize=10_000, ttl=CACHE_SECONDS)

    async def of(self, channel: Any) -> int | None:
        """Return the id of the channel's home, or None if that cannot be worked out."""
        if channel.type not in PUBLIC_THREADS:
            return int(channel.id)
        thread = int(channel.id)
        parent = int(channel.parent_id)
        parent_is_forum = await self._parent_is_forum(parent)
        if parent_is_forum is None:
            return await self._whichever_has_table(parent, thread)
        if parent_is_forum:
            return thread
        return parent

    async def _whichever_has_table(self, parent: int, thread: int) -> int | None:
        """Work the home out from what is stored, when the parent's type is unknown.

        Only a home has a table. So if the parent has one, it is not a forum. If the thread has
        one, it is a forum post.
        """
        for home in (parent, thread):
            if await self._store.has_table(home):
                return home
        return None

    async def _parent_is_forum(self, parent: int) -> bool | None:
        """Whether the parent is a forum, or None if Discord will not show it."""
        known_to_client = self._client.get_channel(parent)
        if known_to_client:
            return isinstance(known_to_client, discord.ForumChannel)
        if parent not in self._is_forum:
            try:
                fetched = await self._client.fetch_channel(parent)
            except (discord.Forbidden, discord.NotFound):
                self._is_forum[parent] = None
            else:
                self._is_forum[parent] = isinstance(fetched, discord.ForumChannel)
        return self._is_forum.get(parent)  # Not `[parent]`: an entry may expire at any moment.
