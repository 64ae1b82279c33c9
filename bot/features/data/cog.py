"""`/table export`, `/table import` and `/table erase`."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.features.data import archive, cards, transfer
from bot.features.data.archive import Archive
from bot.interactions.answering import answer
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import options
from bot.interactions.playing import act_as_gm
from bot.store.transaction import Request
from bot.table.refusal import Refusal


@app_commands.command()
async def export(interaction: Interaction) -> None:
    """GM: save this table, secrets included, as one file"""

    async def work(request: Request) -> Reply:
        if request.server and not interaction.app_permissions.attach_files:
            raise Refusal("To send an export I need Attach Files in this channel.")
        claim = await act_as_gm(interaction, request, "export the table")
        store, limit = interaction.client.store, interaction.filesize_limit
        card = cards.exported(*await transfer.export(store, request, limit))
        return replace(claim, cards=[card, *claim.cards])

    await answer(interaction, work)


@app_commands.command(name="import")
@options(file="A file made by /table export")
async def bring_in(interaction: Interaction, file: discord.Attachment) -> None:
    """GM: replace this table with an export"""
    store = interaction.client.store

    async def work(request: Request) -> Reply:
        (await store.look(request)).act_as_gm("import a table")
        archive.check_size(file.size)
        try:
            data = await file.read()
        except discord.HTTPException:
            raise Refusal("Discord would not give me that file. Attach it again.") from None
        replacement = await asyncio.to_thread(archive.read, data, store.kinds)
        return await _propose(interaction, request, replacement)

    await answer(interaction, work)


@app_commands.command()
async def erase(interaction: Interaction) -> None:
    """GM: erase everything that this table keeps"""
    await answer(interaction, lambda request: _propose(interaction, request, None))


async def _propose(
    interaction: Interaction, request: Request, replacement: Archive | None
) -> Reply:
    claim = await act_as_gm(interaction, request, "erase or import a table")
    token = await transfer.propose(interaction.client.store, request, replacement)
    return replace(claim, cards=[cards.proposal(replacement, token), *claim.cards])
