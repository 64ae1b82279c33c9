"""Define the `/gm` commands, and the buttons that give a table its first GM.

A move is a function of the `Table`. `play` runs one and saves its changes, `look` runs one that
only reads, and `respond` sends the reply that a coroutine returns.
"""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.buttons import Button, ButtonRow
from bot.features.gm import moves
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import options
from bot.interactions.presses import Press, makes_move
from bot.interactions.requests import person, require_human, roles_of
from bot.interactions.slash import look, play, respond
from bot.interactions.work import reply_to
from bot.store.request import Request
from bot.store.roles import set_gm_role
from bot.table import first_gm
from bot.table.first_gm import Agree
from bot.table.refusal import BecomeGm, Refusal
from bot.table.rights import ANYONE
from bot.table.table import Table

BECOME_GM = Button("gm.claim", "Become GM", "primary")
AGREE = Button("gm.agree", "Agree", "primary")
"""At a table that has players but never had a GM, a player presses this to accept a volunteer."""


class Gm(commands.GroupCog, name="gm", description="Who runs this table"):
    @app_commands.command()
    @options(member="They will see this table's secrets")
    async def add(self, interaction: Interaction, member: discord.User) -> None:
        """Appoint a GM: a GM, or a member with Manage Channels"""
        await play(interaction, _appoint, member)

    @app_commands.command()
    @options(member="The GM")
    async def remove(self, interaction: Interaction, member: discord.User) -> None:
        """Remove a GM: a GM, or a member with Manage Channels"""
        await play(interaction, moves.remove, person(member), roles=roles_of(member))

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List this table's GMs"""
        await look(interaction, moves.show)

    @app_commands.command()
    @options(role="Leave out to see the present one", remove="Have no GM role any more")
    async def role(
        self, interaction: Interaction, role: discord.Role | None = None, remove: bool = False
    ) -> None:
        """Make a role GM throughout this server; needs Manage Server"""
        if role is None and not remove:
            await look(interaction, moves.show_role)
        else:
            await respond(interaction, _set_role, role, remove=remove)


def _appoint(table: Table, member: discord.User) -> None:
    # `require_human` is called inside the move so that the refusal becomes a reply.
    moves.add(table, require_human(member))


async def _set_role(
    interaction: Interaction, request: Request, role: discord.Role | None, *, remove: bool
) -> Reply:
    if role and remove:
        raise Refusal("Give only one of `role` and `remove`.")
    bot = interaction.client
    role_id = role.id if role else None
    # This move runs before the role is stored, and refuses anyone without Manage Server.
    check_and_announce = partial(moves.announce_role, role=role_id)
    result = await set_gm_role(bot.store, request, role_id, move=check_and_announce)
    return reply_to(bot, request, result)


def become_gm_buttons(offer: BecomeGm) -> ButtonRow:
    return (BECOME_GM(),)


def agree_buttons(offer: Agree) -> ButtonRow:
    return (AGREE(offer.request_id),)


def _become_gm(table: Table, press: Press) -> None:
    moves.claim(table)


def _agree(table: Table, press: Press) -> None:
    first_gm.agree_to_gm(table, request_id=press.id)


HANDLERS = [
    makes_move(BECOME_GM, ANYONE, _become_gm),
    makes_move(AGREE, ANYONE, _agree),
]
