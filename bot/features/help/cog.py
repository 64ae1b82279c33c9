"""Define `/help`."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.cards.help_page import HelpPage
from bot.features.help.cards import topic_card
from bot.interactions.bot import Interaction
from bot.interactions.options import options
from bot.interactions.slash import send


def help_cog(pages: Sequence[HelpPage]) -> type[commands.Cog]:
    """Make the class for `/help`. Its choices of topic are known only once all pages are loaded."""
    topics = [app_commands.Choice(name=page.title, value=page.topic) for page in pages]

    class Help(commands.Cog):
        @app_commands.command()
        @app_commands.choices(topic=topics)
        @options(topic="A game, or a part of the table")
        async def help(self, interaction: Interaction, topic: str | None = None) -> None:
            """How to use Tallykeeper"""
            await send(interaction, topic_card(pages, topic))

    return Help
