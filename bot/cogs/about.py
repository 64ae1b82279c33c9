"""`/help` and `/privacy`."""

from discord import app_commands
from discord.ext import commands

from bot.cards import ownership as cards
from bot.cards.help import TITLES, topic_card
from bot.store.forgetting import forget
from bot.store.transaction import Request
from bot.wire import buttons
from bot.wire.buttons import Press
from bot.wire.delivery import Reply
from bot.wire.desk import Interaction
from bot.wire.playing import send


class About(commands.Cog):
    @app_commands.command()
    @app_commands.choices(topic=[app_commands.Choice(name=t, value=k) for k, t in TITLES.items()])
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        """How to use Tallykeeper

        Args:
            topic: A game, or a part of the table
        """
        await send(interaction, topic_card(topic))

    @app_commands.command()
    async def privacy(self, interaction: Interaction) -> None:
        """What is stored about you, and how to have it forgotten"""
        await send(interaction, cards.PRIVACY)


@buttons.handles("help")
async def _topic(request: Request, press: Press) -> Reply:
    return Reply([topic_card(press.args[0])], in_place=True)


@buttons.handles("privacy.ask")
async def _ask(request: Request, press: Press) -> Reply:
    return Reply([cards.FORGET], in_place=True)


@buttons.handles("privacy.forget")
async def _forget(request: Request, press: Press) -> Reply:
    desk = press.interaction.client
    tables = await forget(desk.store, request)
    for table in tables:
        desk.boards.refresh(table)
    return Reply([cards.forgotten(len(tables))], in_place=True)
