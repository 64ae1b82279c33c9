"""Define the `/complication` commands.

A Complication is a hindrance, such as Cover. Each of its stages makes a check one step worse.

`play` calls a function with the channel's table and the other arguments, and sends the reply.
`look` does the same for a function that changes nothing.
"""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.games.metaforce.cog.autocomplete import one_complication
from bot.games.metaforce.moves import complications
from bot.games.metaforce.trackers import MAX_STAGES, Complication, Hinders
from bot.interactions.autocomplete import complete_playable, playable_or_several
from bot.interactions.bot import Interaction
from bot.interactions.options import Option, name_of, options
from bot.interactions.slash import look, play
from bot.table.table import show_all


class Complications(
    commands.GroupCog, name="complication", description="Metaforce Complications that last"
):
    @app_commands.command()
    @options(
        name=Option("One of the eight types, or any other", one_complication),
        stages="1 by default; 2 for exhausted or crippled",
        character=Option(
            "Whom it is on: me, several names, a band or everyone; the whole scene if left out",
            playable_or_several,
        ),
        hinders="Their own checks, or checks against them; by default as the type suggests",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        stages: Range[int, 1, MAX_STAGES] | None = None,
        character: str | None = None,
        hinders: Hinders | None = None,
    ) -> None:
        """Put a Complication on a character, or as GM on the whole scene"""
        await play(interaction, complications.add, name, stages, character, hinders)

    @app_commands.command()
    @options(
        name=name_of(Complication),
        character=Option("Whom it is on, if that is not plain", complete_playable),
    )
    async def remove(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        """Remove a Complication; only a GM removes a GM's"""
        await play(interaction, complications.remove, name, character)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List the Complications at this table"""
        if_none = "No Complication is stored here. Add one with `/complication add`."
        await look(interaction, show_all, Complication, title="Complications", if_none=if_none)

    @app_commands.command()
    @options(character=Option("Only this character's", complete_playable))
    async def clear(self, interaction: Interaction, character: str | None = None) -> None:
        """Clear your own Complications, or as GM the whole table's"""
        await play(interaction, complications.clear, character)
