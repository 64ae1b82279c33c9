"""Define the `/contingency` commands.

A Contingency gives a character a bonus against one type of Complication, which is a hindrance such
as Cover. `play` answers with a move that is saved, and `look` with one that only reads.
"""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.games.metaforce.cog.autocomplete import one_complication, own_contingencies, own_metaphors
from bot.games.metaforce.moves import contingencies
from bot.games.metaforce.trackers import MAX_VALUE, Contingency
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, Option, options
from bot.interactions.slash import look, play
from bot.table.table import show_all

COMPLICATION_DESCRIPTION = "The Complication that it answers"


class Contingencies(commands.GroupCog, name="contingency", description="Metaforce Contingencies"):
    @app_commands.command(name="set")
    @options(
        complication=Option(COMPLICATION_DESCRIPTION, one_complication),
        value="Its value",
        metaphor=Option("The Metaphor that it belongs to", own_metaphors),
        character=CHARACTER,
    )
    async def store(
        self,
        interaction: Interaction,
        complication: str,
        value: Range[int, 1, MAX_VALUE],
        metaphor: str,
        character: str | None = None,
    ) -> None:
        """Give your character a Contingency"""
        await play(interaction, contingencies.store, complication, value, metaphor, character)

    @app_commands.command()
    @options(
        complication=Option(COMPLICATION_DESCRIPTION, own_contingencies),
        metaphor=Option("Only the one of this Metaphor", own_metaphors),
        character=CHARACTER,
    )
    async def remove(
        self,
        interaction: Interaction,
        complication: str,
        metaphor: str | None = None,
        character: str | None = None,
    ) -> None:
        """Remove a Contingency"""
        await play(interaction, contingencies.remove, complication, metaphor, character)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List the Contingencies at this table"""
        if_none = "No Contingency is stored here. Add one with `/contingency set`."
        await look(interaction, show_all, Contingency, "Contingencies", if_none)
