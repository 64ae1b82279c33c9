"""Define `/roll`."""

from discord import app_commands
from discord.ext import commands

from bot.features.dice import moves
from bot.features.ratings.autocomplete import trait_sums
from bot.features.secret_rolls import SECRET_DESCRIPTION
from bot.features.secret_rolls.moves import Secrecy
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, NOTE, Option, options
from bot.interactions.slash import play


class Roll(commands.Cog):
    @app_commands.command()
    @options(
        dice=Option("Such as 2d6+3, 4d6k3, d20 adv, 6d10>7 or d10+dex", completer=trait_sums),
        secret=SECRET_DESCRIPTION,
        character=CHARACTER,
        note=NOTE,
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Roll any dice"""
        await play(interaction, moves.roll, dice, secret, character, note)
