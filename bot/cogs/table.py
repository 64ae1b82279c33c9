"""`/table`."""

import asyncio
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread
from discord.ext import commands

from bot.cards import ownership as cards
from bot.cogs.options import Difficulty
from bot.play import archive, house
from bot.play.refusal import Refusal
from bot.store import admin, ownership
from bot.store.transaction import Request
from bot.wire import buttons
from bot.wire.answering import answer
from bot.wire.buttons import Press
from bot.wire.delivery import Reply
from bot.wire.desk import Interaction
from bot.wire.origin import home_of
from bot.wire.playing import as_gm, play, told

NOT_TABLES = discord.ChannelType.category, discord.ChannelType.forum, discord.ChannelType.media


class Tables(commands.GroupCog, name="table", description="This table's rules, links and data"):
    @app_commands.command()
    async def rules(
        self,
        interaction: Interaction,
        edition: house.Edition | None = None,
        botch: Literal["no-success", "outnumbered", "never"] | None = None,
        specialty: Literal["reroll", "double", "extra-die"] | None = None,
        multiple: Literal["penalty", "split"] | None = None,
        ones_cancel: bool | None = None,
        reroll_ones: bool | None = None,
        difficulty: Difficulty | None = None,
        setups: Literal["capped", "stack"] | None = None,
        stacking: Literal["add", "highest"] | None = None,
        explode: bool | None = None,
    ) -> None:
        """Show the house rules, or as GM set them

        Args:
            edition: Storyteller: sets all of its rules at once
            botch: Storyteller: a 1 and no success; more 1s than successes; or never
            specialty: Storyteller: a 10 adds a die; a 10 counts twice; or one extra die
            multiple: Storyteller: multiple actions lose dice, or split the smallest pool
            ones_cancel: Storyteller: each 1 cancels a success
            reroll_ones: Storyteller: 1s on added dice cancel too
            difficulty: Storyteller: the default difficulty
            setups: Keepers: whether a Setup may stack on an Outcome's one improvement
            stacking: Metaforce: several Complications add up, or only the highest counts
            explode: Metaforce: a natural 12 adds another d12
        """
        rules = {rule: value for rule, value in interaction.namespace if rule != "edition"}
        await play(interaction, house.set_rules, edition, rules)

    @app_commands.command()
    async def link(
        self, interaction: Interaction, channel: AppCommandChannel | AppCommandThread
    ) -> None:
        """GM of both: make this channel or post play at another's table

        Args:
            channel: The channel whose table to join
        """

        async def work(request: Request) -> Reply:
            desk = interaction.client
            if request.server != channel.guild_id or channel.type in NOT_TABLES:
                raise Refusal("Choose a channel, thread or forum post of this server.")
            played = await admin.link(desk.store, request, await home_of(desk, channel))
            return told(desk, request, played)

        await answer(interaction, work)

    @app_commands.command()
    async def unlink(self, interaction: Interaction) -> None:
        """GM: make this channel or post a table of its own again"""

        async def work(request: Request) -> Reply:
            desk = interaction.client
            played = await admin.unlink(desk.store, request)
            if (pin := played.after.ledger.pin) and pin.home == request.home:
                await desk.boards.retire(replace(request, home=played.after.id))
            return told(desk, request, played)

        await answer(interaction, work)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: save this table, secrets included, as one file"""

        async def work(request: Request) -> Reply:
            if request.server and not interaction.app_permissions.attach_files:
                raise Refusal("To send an export I need Attach Files in this channel.")
            claim = await as_gm(interaction, request, "export the table")
            store, limit = interaction.client.store, interaction.filesize_limit
            card = cards.exported(*await ownership.export(store, request, limit))
            return replace(claim, cards=[card, *claim.cards])

        await answer(interaction, work)

    @app_commands.command(name="import")
    async def bring_in(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: replace this table with an export

        Args:
            file: A file made by /table export
        """

        async def work(request: Request) -> Reply:
            (await interaction.client.store.look(request)).require_gm("import a table")
            archive.check_size(file.size)
            try:
                data = await file.read()
            except discord.HTTPException:
                raise Refusal("Discord would not give me that file. Attach it again.") from None
            return await _propose(interaction, request, await asyncio.to_thread(archive.read, data))

        await answer(interaction, work)

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """GM: erase everything that this table keeps"""
        await answer(interaction, lambda request: _propose(interaction, request, None))


async def _propose(
    interaction: Interaction, request: Request, replacement: archive.Archive | None
) -> Reply:
    claim = await as_gm(interaction, request, "erase or import a table")
    token = await ownership.propose(interaction.client.store, request, replacement)
    return replace(claim, cards=[cards.proposal(replacement, token), *claim.cards])


@buttons.handles("table.confirm")
async def _confirm(request: Request, press: Press) -> Reply:
    desk = press.interaction.client
    return told(desk, request, await ownership.confirm(desk.store, request, press.args[0]))
