"""Define `/amend`."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.ratings.traits import MAX_POOL
from bot.games.storyteller.cog.shared import Difficulty
from bot.games.storyteller.roll_search import amend_entry
from bot.games.storyteller.trackers.pools import Amendment
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import options
from bot.interactions.slash import respond
from bot.interactions.work import reply_to
from bot.store.request import Request


class Amend(commands.Cog):
    @app_commands.command()
    @options(
        entry="Its number, as under its card; the last roll here by default",
        difficulty="The difficulty that it should have had, retries included",
        dice="How many more dice; negative for fewer",
        specialty="Whether a specialty applied",
        willpower="Whether Willpower was spent",
    )
    async def amend(
        self,
        interaction: Interaction,
        entry: str | None = None,
        difficulty: Difficulty | None = None,
        dice: Range[int, -MAX_POOL, MAX_POOL] = 0,
        specialty: bool | None = None,
        willpower: bool | None = None,
    ) -> None:
        """GM: read a Storyteller roll's own dice again, on other terms"""
        amendment = Amendment(
            difficulty=difficulty, dice=dice, specialty=specialty, willpower=willpower
        )
        await respond(interaction, _amend, amendment, entry)


async def _amend(
    interaction: Interaction, request: Request, amendment: Amendment, label: str | None
) -> Reply:
    """Amend the roll whose history entry has this label, or with None the last roll here."""
    bot = interaction.client
    result = await amend_entry(bot.store, request, amendment, label)
    return reply_to(bot, request, result)
