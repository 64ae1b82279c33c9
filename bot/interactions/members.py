"""Look a typed name up among a server's members, which needs no privileged intent."""

import asyncio
import logging
from collections.abc import Iterable
from typing import TypeAlias

import discord
from cachetools import TTLCache

from bot.interactions.rate_limit import RateLimit
from bot.table.text import fold
from bot.table.values import Person

log = logging.getLogger(__name__)

WAIT_SECONDS = 1.0
CACHE_SECONDS = 60
MAX_CACHED_QUERIES = 2000
MAX_MEMBERS_PER_QUERY = 100  # Discord's limit
# Queries a minute. The gateway takes 120 sends a minute on each shard, heartbeats included.
QUERIES_PER_SHARD = 60
QUERIES_PER_SERVER = 30

MembersByName: TypeAlias = dict[str, tuple[Person, ...] | None]
"""The members who have each name, or None for a name that could not be looked up in time.

The names are folded: `fold` drops their case and spaces.
"""

Query: TypeAlias = asyncio.Task[tuple[Person, ...] | None]


class Directory:
    """Asks the gateway for members, within its rate limit, and caches the answers."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._queries: TTLCache[tuple[int, str], Query] = TTLCache(
            maxsize=MAX_CACHED_QUERIES, ttl=CACHE_SECONDS
        )
        self._shard_rate = RateLimit(QUERIES_PER_SHARD, seconds=60)
        self._server_rate = RateLimit(QUERIES_PER_SERVER, seconds=60)

    async def find(self, server: int | None, names: Iterable[str]) -> MembersByName:
        """Return the server's members of each name, after waiting a second at most."""
        guild = self._client.get_guild(server) if server else None
        if guild is None:  # This is a DM, or a server that the bot has not joined.
            return {fold(name): None for name in names}

        queries = {fold(name): self._query(guild, name) for name in names}
        pending = {query for query in queries.values() if query and not query.done()}
        if pending:  # A query is not cancelled at the timeout, so its answer is still cached.
            await asyncio.wait(pending, timeout=WAIT_SECONDS)

        members: MembersByName = {}
        for name, query in queries.items():
            if query and query.done():
                members[name] = query.result()
            else:
                members[name] = None
        return members

    def _query(self, guild: discord.Guild, name: str) -> Query | None:
        """Return the cached query or start one. Return None if that would exceed a rate limit."""
        key = guild.id, fold(name)
        if key not in self._queries:
            # `retry_after` counts this query, and returns 0 if it is within the limit.
            if self._server_rate.retry_after(guild.id):
                return None
            if self._shard_rate.retry_after(guild.shard_id):
                return None
            self._queries[key] = asyncio.create_task(_members_called(guild, name))
        return self._queries.get(key)  # It may have expired since the check above.


async def _members_called(guild: discord.Guild, name: str) -> tuple[Person, ...] | None:
    """Return the members shown under exactly that name, or else those with it as a username."""
    try:
        starting_with_name = await guild.query_members(
            name, limit=MAX_MEMBERS_PER_QUERY, cache=False
        )
    except Exception as error:  # The gateway may be between connections.
        log.warning("Could not look a name up in server %s: %s", guild.id, type(error).__name__)
        return None
    humans = [member for member in starting_with_name if not member.bot]
    wanted = fold(name)
    matches = [member for member in humans if fold(member.display_name) == wanted]
    if not matches:
        matches = [member for member in humans if fold(member.name) == wanted]
    return tuple(Person.of_member(member.id, member.display_name) for member in matches)
