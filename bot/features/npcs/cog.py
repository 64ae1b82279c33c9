"""Define the `/npc` commands and their autocomplete.

`play` calls a move with the `Table` and saves its changes, and `look` calls one that changes
nothing. `respond` answers with the `Reply` that a coroutine returns.
"""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from bot.features.characters.cog import FILE, TRAITS, read_file_and_traits
from bot.features.npcs import moves
from bot.interactions.autocomplete import best_matches, completer
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import NAME, Option, options
from bot.interactions.slash import look, play, respond
from bot.interactions.work import run_move
from bot.store.request import Request
from bot.table.character import Npc
from bot.table.table import Table


@completer
def npc_names(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Suggest each NPC's name, and each band's. The NPCs Ghoul 1 to 3 are the band Ghoul."""
    names = []
    for npc in table.seen.all(Npc):
        if npc.band:
            names.append(npc.band)
        names.append(npc.name)
    return best_matches(typed, names)


async def _read_sheet_and_add(
    interaction: Interaction,
    request: Request,
    *,
    name: str,
    count: int | None,
    traits: str | None,
    file: discord.Attachment | None,
) -> Reply:
    """Parse the sheet in `file` and in `traits`, and make the NPCs with what was read."""
    bot = interaction.client
    readings = await read_file_and_traits(bot, request, file=file, traits=traits)

    def move(table: Table) -> None:
        moves.add(table, name, count, readings)

    return await run_move(bot, request, move)


class Npcs(commands.GroupCog, name="npc", description="The GM's NPCs, whose sheets are secret"):
    @app_commands.command()
    @options(name=NAME, count="3 makes Ghoul 1 to 3", traits=TRAITS, file=FILE)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: Range[int, 1, moves.MAX_AT_ONCE] | None = None,
        traits: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """GM: make an NPC, or several alike"""
        await respond(
            interaction, _read_sheet_and_add, name=name, count=count, traits=traits, file=file
        )

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """GM: list the NPCs, with their tracks"""
        await look(interaction, moves.show)

    @app_commands.command()
    @options(name=Option("Its name; Ghoul removes every Ghoul", npc_names))
    async def remove(self, interaction: Interaction, name: str) -> None:
        """GM: remove an NPC, and all that it holds"""
        await play(interaction, moves.remove, name)
