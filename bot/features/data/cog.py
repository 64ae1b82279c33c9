"""Define `/table export`, `/table import` and `/table erase`.

`respond` calls a function with the interaction and its `Request`, and sends the reply it returns.
"""

from dataclasses import replace

import discord
from discord import app_commands

from bot.features.data import cards, export_reader, transfer
from bot.features.data.confirmation import make_question, require_suitable_channel
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import options
from bot.interactions.requests import downloaded
from bot.interactions.slash import require_or_become_gm, respond
from bot.store.request import Request
from bot.table.refusal import Refusal


@app_commands.command()
async def export(interaction: Interaction) -> None:
    """GM: save this table, secrets included, as one file"""
    await respond(interaction, _send_export)


@app_commands.command(name="import")
@options(file="A file made by /table export")
async def import_table(interaction: Interaction, file: discord.Attachment) -> None:
    """GM: replace this table with an export"""
    await respond(interaction, _propose_import, file)


@app_commands.command()
async def erase(interaction: Interaction) -> None:
    """GM: erase this table's game; its GMs stay"""
    await respond(interaction, _propose_erase)


async def _send_export(interaction: Interaction, request: Request) -> Reply:
    if request.server and not interaction.app_permissions.attach_files:
        raise Refusal("To send an export I need Attach Files in this channel.")
    # This refuses a player. If the table never had a GM, its reply says that the actor is now one.
    gm_reply = await require_or_become_gm(interaction, request, "export the table")

    bot = interaction.client
    # Wait for a turn at slow work. With `holds_file`, only one file is in memory at a time.
    async with bot.slow_jobs.long_job(request, holds_file=True):
        table = await bot.store.read_table(request)
        export_file = await transfer.export(bot, table, interaction.filesize_limit)
        card = cards.export_card(export_file)
    return replace(gm_reply, cards=[card, *gm_reply.cards])


async def _propose_import(
    interaction: Interaction, request: Request, file: discord.Attachment
) -> Reply:
    bot = interaction.client
    table = await bot.store.read_table(request)
    require_suitable_channel(interaction, table)
    # Refuse a player before the download. This copy of the table is never saved, so a table's
    # first GM is appointed only later, in `_propose`.
    table.require_or_become_gm("import a table")
    export_reader.check_size(file.size)
    async with bot.slow_jobs.long_job(request, holds_file=True):
        contents = await _download_and_read(bot, file)
        return await _propose(interaction, request, contents)


async def _download_and_read(bot: Bot, file: discord.Attachment) -> export_reader.Contents:
    data = await downloaded(file)
    return await bot.slow_jobs.compute(export_reader.read, data, bot.store.kinds)


async def _propose_erase(interaction: Interaction, request: Request) -> Reply:
    bot = interaction.client
    table = await bot.store.read_table(request)
    require_suitable_channel(interaction, table)
    # An erase holds a file too: its question comes with an export of the table, as a backup.
    async with bot.slow_jobs.long_job(request, holds_file=True):
        return await _propose(interaction, request, contents=None)


async def _propose(
    interaction: Interaction, request: Request, contents: export_reader.Contents | None
) -> Reply:
    """Ask the GM to confirm the import of a file's `contents` or, with none, an erase."""
    gm_reply = await require_or_become_gm(interaction, request, "erase or import a table")
    # The proposal is stored under a token, which the question's Confirm and Cancel buttons carry.
    token = await transfer.propose(interaction.client, request, contents)
    question = await make_question(interaction, request, token)
    return replace(gm_reply, cards=[question, *gm_reply.cards])
