"""Send again when a connection to Discord breaks. On Linux, discord.py gives up at once."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.interactions import messages

BROKEN_CONNECTION = (aiohttp.ClientError, OSError)
NETWORK_ERRORS = (discord.HTTPException, *BROKEN_CONNECTION)
PAUSES = (0, 0.3, 1, 3)
"""Seconds before each further try. The first ones fit into an interaction's 3 seconds."""

T = TypeVar("T")


async def resent(send: Callable[[], Awaitable[T]]) -> T:
    """Call `send` until it gets an answer from Discord, or the tries run out."""
    for pause in PAUSES:
        try:
            return await send()
        except BROKEN_CONNECTION:
            await asyncio.sleep(pause)
    return await send()


async def post(client: discord.Client, channel_id: int, parts: dict[str, Any]) -> discord.Message:
    """Post in a channel. Every try has the same nonce, so Discord shows only one of them."""
    channel = client.get_partial_messageable(channel_id)
    nonce = secrets.randbits(63)
    return await resent(lambda: channel.send(**messages.with_unread_files(parts), nonce=nonce))
