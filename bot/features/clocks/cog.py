"""`/clock`."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.clocks import moves
from bot.features.clocks.cards import clock_list
from bot.features.clocks.trackers import MAX_SEGMENTS, MIN_SEGMENTS, Clock, Colour, Visibility
from bot.interactions import completing
from bot.interactions.bot import Interaction
from bot.interactions.options import NAME, Option, name_of, options
from bot.interactions.playing import look, play, show_overview

CLOCK = name_of(Clock)
SETTINGS = {
    "segments": "2 to 24; a new clock has 4",
    "filled": "How many segments are filled",
    "visibility": "open; veiled: players see only its name; hidden: they see nothing",
    "colour": "The colour of its dial",
    "shared": "Players may tick it too",
}
hidden_clocks = completing.names(Clock, lambda clock: clock.visibility == "hidden")


class Clocks(commands.GroupCog, name="clock", description="The GM's progress clocks"):
    @app_commands.command()
    @options(name=NAME, **SETTINGS)
    async def new(
        self,
        interaction: Interaction,
        name: str,
        segments: Range[int, MIN_SEGMENTS, MAX_SEGMENTS] = 4,
        filled: Range[int, 0, MAX_SEGMENTS] = 0,
        visibility: Visibility = "open",
        colour: Colour = "blue",
        shared: bool = False,
    ) -> None:
        """GM: start a clock"""
        await play(interaction, moves.new, name, segments, filled, visibility, colour, shared)

    @app_commands.command()
    @options(name=CLOCK, by="Segments, 1 by default; negative to empty them", reason="Why")
    async def tick(
        self, interaction: Interaction, name: str, by: int = 1, reason: str | None = None
    ) -> None:
        """Tick a clock: a GM, or anyone if it is shared"""
        await play(interaction, moves.tick, name, by, reason)

    @app_commands.command()
    @options(
        name=CLOCK,
        rename="Its new name",
        then=Option(
            "A hidden clock that opens when this one fills; none to remove the link", hidden_clocks
        ),
        **SETTINGS,
    )
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        rename: str | None = None,
        segments: Range[int, MIN_SEGMENTS, MAX_SEGMENTS] | None = None,
        filled: Range[int, 0, MAX_SEGMENTS] | None = None,
        visibility: Visibility | None = None,
        colour: Colour | None = None,
        shared: bool | None = None,
        then: str | None = None,
    ) -> None:
        """GM: change a clock"""
        await play(
            interaction,
            moves.edit,
            name,
            rename,
            segments,
            filled,
            visibility,
            colour,
            shared,
            then,
        )

    @app_commands.command()
    @options(name=CLOCK)
    async def show(self, interaction: Interaction, name: str) -> None:
        """Bring up a clock's card"""
        await look(interaction, moves.show, name)

    @app_commands.command(name="list")
    async def show_all(self, interaction: Interaction) -> None:
        """Show all the clocks at a glance"""
        await show_overview(interaction, clock_list)

    @app_commands.command()
    @options(name=CLOCK)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """GM: delete a clock"""
        await play(interaction, moves.delete, name)
