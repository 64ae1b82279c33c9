"""Define `/call`, with a choice for each game that has a roller."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.calls import moves
from bot.features.secret_rolls.trackers import Secrecy
from bot.interactions.bot import Interaction
from bot.interactions.options import NOTE, options
from bot.interactions.playing import play


def call_cog(games: Sequence[str]) -> type[commands.Cog]:
    class Calls(commands.Cog):
        @app_commands.command()
        @app_commands.choices(game=[app_commands.Choice(name=each, value=each) for each in games])
        @options(
            roll="Such as per+alertness. Each rolls it on their own sheet",
            game=f"Whose rules; {games[0]} by default",
            who="Mentions, names with commas, or everyone. Leave out to let anyone roll",
            target="The difficulty, or the target number",
            secret="private: each sees their own result. blind: only the GMs see any",
            note=NOTE,
        )
        async def call(
            self,
            interaction: Interaction,
            roll: str,
            game: str = games[0],
            who: str | None = None,
            target: Range[int, 0, 1000] | None = None,
            secret: Secrecy | None = None,
            note: str | None = None,
        ) -> None:
            """GM: call for a roll, which each player makes with one press"""
            await play(interaction, moves.start, roll, game, who, target, secret, note)

    return Calls
