"""Whose interaction this is, and at which table."""

from typing import Any

import discord

from bot.interactions.bot import Interaction
from bot.store.transaction import Request
from bot.table.refusal import Refusal
from bot.table.state import Actor
from bot.table.values import Person

SHARED_THREADS = discord.ChannelType.public_thread, discord.ChannelType.news_thread


def person(user: discord.User | discord.Member) -> Person:
    return Person.of_member(user.id, user.display_name)


def player(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refusal("A bot cannot play or run a table. Name a person.")
    return person(user)


def roles_of(user: discord.User | discord.Member) -> frozenset[int]:
    """The one private name that we read: `Member.roles` drops any role that is not cached."""
    return frozenset(user._roles if isinstance(user, discord.Member) else ())


async def home_of(client: discord.Client, channel: Any) -> int:
    """A public thread plays at its parent's table. A forum post differs only by its parent."""
    if channel.type not in SHARED_THREADS:
        return int(channel.id)
    try:
        parent = client.get_channel(channel.parent_id) or await client.fetch_channel(
            channel.parent_id
        )
    except (discord.Forbidden, discord.NotFound):
        raise Refusal(
            "I cannot see this thread's channel, so I cannot tell which table it plays at. "
            "Give me View Channel there."
        ) from None
    return int(channel.id if isinstance(parent, discord.ForumChannel) else channel.parent_id)


async def request_of(interaction: Interaction) -> Request:
    data: Any = interaction.data or {}
    user, channel = interaction.user, interaction.channel_id
    if channel is None:
        raise Refusal("Use this in a channel.")
    actor = Actor(
        person(user),
        roles=roles_of(user),
        manages_channel=interaction.permissions.manage_channels,
        manages_server=interaction.permissions.manage_guild,
        mentioned=_mentioned(data.get("resolved", {})),
    )
    return Request(
        interaction=interaction.id,
        channel=channel,
        home=await home_of(interaction.client, interaction.channel)
        if interaction.channel
        else channel,
        server=interaction.guild_id,
        actor=actor,
        needs=tuple(data.get("custom_id", "").split(":")[2:3]),
    )


def _mentioned(resolved: dict[str, Any]) -> dict[int, str]:
    nicks = {key: member.get("nick") for key, member in resolved.get("members", {}).items()}
    return {
        int(key): nicks.get(key) or user.get("global_name") or user["username"]
        for key, user in resolved.get("users", {}).items()
    }
