"""Define `/board`, which lists all that is open at the table, and handle its buttons and menu."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.reply import notice
from bot.features.board import cards, pinned
from bot.interactions.bot import Interaction
from bot.interactions.delivery import NEEDED_TO_POST, Reply, can_post
from bot.interactions.options import options
from bot.interactions.presses import shows_picked_card, turns_page
from bot.interactions.slash import require_or_become_gm, respond, show_overview
from bot.store.request import Request
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE

CANNOT_POST = f"I cannot keep a board here. {NEEDED_TO_POST}"


class Board(commands.Cog):
    @app_commands.command()
    @options(pin="GM: keep one board up to date in this channel; False stops that")
    async def board(self, interaction: Interaction, pin: bool | None = None) -> None:
        """Show everything that is open, and who is waited for"""
        if pin is None:
            await show_overview(interaction, cards.board_page)
        else:
            await respond(interaction, _pin_or_unpin, pin=pin)


async def _pin_or_unpin(interaction: Interaction, request: Request, *, pin: bool) -> Reply:
    if pin and not can_post(interaction):
        raise Refusal(CANNOT_POST)
    # This refuses anyone but a GM. If it makes the actor the table's first GM, its reply says so.
    gm_reply = await require_or_become_gm(interaction, request, "pin the board")
    try:
        if pin:
            outcome = await _start_pinned_board(interaction, request)
        else:
            outcome = await _stop_pinned_board(interaction, request)
    except discord.Forbidden:
        # Not a refusal, which would drop `gm_reply` although its move is committed already.
        outcome = CANNOT_POST
    return replace(gm_reply, cards=[notice(outcome), *gm_reply.cards])


async def _start_pinned_board(interaction: Interaction, request: Request) -> str:
    """Post a board and try to pin it. Return what to tell the GM."""
    old_pin = await pinned.current_pin(interaction.client, request)
    if old_pin and old_pin.channel != request.channel:
        raise Refusal(
            f"The board is kept in <#{old_pin.channel}> already. To move it here, take it down "
            "with `/board pin:False`, and then pin it again."
        )
    is_dm = interaction.guild_id is None
    may_pin = is_dm or interaction.app_permissions.pin_messages
    why_not_pinned = await pinned.post_board(interaction.client, request, may_pin=may_pin)
    if why_not_pinned:
        return f"The board keeps itself up to date, but is not pinned: {why_not_pinned}."
    return "The board is pinned, and keeps itself up to date."


async def _stop_pinned_board(interaction: Interaction, request: Request) -> str:
    """Remove the pinned board, if there is one. Return what to tell the GM.

    A scene has its own board. The table's other channels share one, so it may be in any of them.
    """
    bot = interaction.client
    pin = await pinned.current_pin(bot, request)
    if pin:
        await pinned.remove_board(bot, request, pin)
    if pin and pin.channel != request.channel:
        return f"The board in <#{pin.channel}> is taken down."
    return "No board is kept up to date now."


HANDLERS = [
    turns_page(button=cards.PAGE, who=ANYONE, render=cards.board_page),
    shows_picked_card(button=cards.BRING_UP, who=ANYONE),
]
