"""`/board`."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.board import board
from bot.cards.reply import notice
from bot.play.refusal import Refusal
from bot.store.transaction import Request
from bot.wire import buttons
from bot.wire.answering import answer
from bot.wire.delivery import Reply, can_post
from bot.wire.desk import Interaction
from bot.wire.playing import as_gm, survey

CANNOT_POST = "To keep a board here I need View Channel, Send Messages and Embed Links."


class Board(commands.Cog):
    @app_commands.command()
    async def board(self, interaction: Interaction, pin: bool | None = None) -> None:
        """Show everything that is open, and who is waited for

        Args:
            pin: GM: keep one board up to date in this channel; False stops that
        """
        if pin is None:
            await answer(interaction, lambda request: survey(interaction, request, board))
        else:
            await answer(interaction, lambda request: _pin(interaction, request, keep=pin))


async def _pin(interaction: Interaction, request: Request, *, keep: bool) -> Reply:
    if keep and not can_post(interaction):
        raise Refusal(CANNOT_POST)
    boards, claim = interaction.client.boards, await as_gm(interaction, request, "pin the board")
    may_pin = interaction.guild_id is None or interaction.app_permissions.pin_messages
    try:
        if not keep:
            await boards.retire(request)
            outcome = "No board is kept up to date now."
        elif await boards.post(request, may_pin=may_pin):
            outcome = "The board is pinned, and keeps itself up to date."
        else:
            outcome = "The board keeps itself up to date. I lack Pin Messages, so pin it by hand."
    except discord.Forbidden:
        outcome = CANNOT_POST
    return replace(claim, cards=[notice(outcome), *claim.cards])


buttons.turns_pages("board", board)
