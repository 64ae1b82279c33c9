"""Give the application its dice emoji. Until it has them all, dice are shown as text."""

import asyncio
import logging

import discord

from bot.cards.dice_art import FACES, draw, name_of
from bot.interactions.resend import NETWORK_ERRORS
from bot.table.faces import Face

log = logging.getLogger(__name__)

FIRST_WAIT_SECONDS = 60
LONGEST_WAIT_SECONDS = 3600


class DiceEmoji:
    """Finds or uploads an emoji for each face, and knows how to write it in a message."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.by_face: dict[Face, str] = {}
        """The markup of each die face's emoji. It is empty until all of them are there."""

    async def keep_trying(self, *, may_upload: bool) -> None:
        """Load the emoji, doubling the wait after each failure. Run this as a background task."""
        wait = FIRST_WAIT_SECONDS
        while not await self.load(may_upload=may_upload):
            await asyncio.sleep(wait)
            wait = min(LONGEST_WAIT_SECONDS, 2 * wait)

    async def load(self, *, may_upload: bool) -> bool:
        """Find the emoji and upload those that are missing. Return whether all are there.

        If the bot runs as several processes, `may_upload` is true only in the first.
        """
        try:
            uploaded = await self._client.fetch_application_emojis()
            emoji_by_name = {emoji.name: emoji for emoji in uploaded}
            missing = [face for face in FACES if name_of(face) not in emoji_by_name]
            if missing and not may_upload:
                return False
            for face in missing:  # No pause is needed: discord.py waits out a rate limit.
                name = name_of(face)
                image = await asyncio.to_thread(draw, face)
                emoji = await self._client.create_application_emoji(name=name, image=image)
                emoji_by_name[name] = emoji
        except NETWORK_ERRORS as error:
            log.warning("Dice are text for now, since Discord did not take the emoji: %s", error)
            return False
        if missing:
            log.info("Sent Discord %d dice emoji.", len(missing))
        self.by_face = {face: str(emoji_by_name[name_of(face)]) for face in FACES}
        return True
