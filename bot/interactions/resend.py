"""Send again when a connection to Discord breaks or is silent.

On Linux, discord.py itself gives up at once on a broken connection, and waits five minutes on a
silent one.
"""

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
"""Seconds before each retry. The first ones fit in the 3 seconds that Discord gives for a reply."""

TIMEOUT_SECONDS = 8
SLOWEST_UPLOAD_BYTES_A_SECOND = 30_000
NONCE_BITS = 63  # So that it fits a signed 64-bit integer.

T = TypeVar("T")


async def with_retries(send: Callable[[], Awaitable[T]], upload_bytes: int = 0) -> T:
    """Call `send` until Discord answers or the tries run out. An upload gets more time."""
    timeout_seconds = TIMEOUT_SECONDS + upload_bytes / SLOWEST_UPLOAD_BYTES_A_SECOND
    pauses = list(PAUSES)
    while True:
        try:
            async with asyncio.timeout(timeout_seconds):
                return await send()
        except BROKEN_CONNECTION:  # This catches the timeout too, which is an OSError.
            if not pauses:
                raise
        await asyncio.sleep(pauses.pop(0))


async def post(client: discord.Client, channel_id: int, parts: dict[str, Any]) -> discord.Message:
    """Post in a channel. `parts` are the keyword arguments of `channel.send`.

    Every try has the same random nonce, by which Discord drops any duplicate.
    """
    channel = client.get_partial_messageable(channel_id)
    nonce = secrets.randbits(NONCE_BITS)

    async def send() -> discord.Message:
        arguments = messages.with_unread_files(parts)  # Each try reads its files to their end.
        return await channel.send(**arguments, nonce=nonce)

    return await with_retries(send, messages.upload_size(parts))


def for_the_log(error: Exception) -> str:
    """Describe a failed request. A connection error's text is left out: it may show a token."""
    if isinstance(error, discord.HTTPException):
        return str(error)
    return type(error).__name__
