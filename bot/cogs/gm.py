"""`/gm`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.play import gm
from bot.store import admin
from bot.store.transaction import Request
from bot.wire import buttons
from bot.wire.answering import answer
from bot.wire.delivery import Reply
from bot.wire.desk import Interaction
from bot.wire.origin import person, player
from bot.wire.playing import peek, play, told


class Gm(commands.GroupCog, name="gm", description="Who runs this table"):
    @app_commands.command()
    async def add(self, interaction: Interaction, member: discord.User) -> None:
        """Appoint a GM: a GM, or a member with Manage Channels

        Args:
            member: They will see this table's secrets
        """
        await play(interaction, lambda table: gm.add(table, player(member)))

    @app_commands.command()
    async def remove(self, interaction: Interaction, member: discord.User) -> None:
        """Remove a GM: a GM, or a member with Manage Channels

        Args:
            member: The GM
        """
        await play(interaction, gm.remove, person(member))

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List this table's GMs"""
        await peek(interaction, gm.show)

    @app_commands.command()
    async def role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Make a role GM throughout this server; needs Manage Server

        Args:
            role: Leave out to remove the server's GM role
        """

        async def work(request: Request) -> Reply:
            desk = interaction.client
            played = await admin.set_gm_role(desk.store, request, role.id if role else None)
            return told(desk, request, played)

        await answer(interaction, work)


buttons.moves("gm.claim", lambda table, _: gm.claim(table))
