"""`/clock`."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.clocks import clock_list
from bot.play import clocks
from bot.play.clocks import MAX_SEGMENTS, MIN_SEGMENTS, Clock, Colour, Visibility
from bot.wire import buttons, completing
from bot.wire.answering import answer
from bot.wire.desk import Interaction
from bot.wire.playing import peek, play, survey

named = app_commands.autocomplete(name=completing.names(Clock))
described = app_commands.describe(
    segments="2 to 24; a new clock has 4",
    filled="How many segments are filled",
    visibility="open; veiled: players see only its name; hidden: they see nothing",
    colour="The colour of its dial",
    shared="Players may tick it too",
)


class Clocks(commands.GroupCog, name="clock", description="The GM's progress clocks"):
    @app_commands.command()
    @described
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
        await play(interaction, clocks.new, name, segments, filled, visibility, colour, shared)

    @app_commands.command()
    @named
    async def tick(
        self, interaction: Interaction, name: str, by: int = 1, reason: str | None = None
    ) -> None:
        """Tick a clock: a GM, or anyone if it is shared

        Args:
            by: Segments, 1 by default; negative to empty them
            reason: Why
        """
        await play(interaction, clocks.tick, name, by, reason)

    @app_commands.command()
    @named
    @described
    @app_commands.autocomplete(then=completing.names(Clock, lambda c: c.visibility == "hidden"))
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
        """GM: change a clock

        Args:
            rename: Its new name
            then: A hidden clock that opens when this one fills; none to remove the link
        """
        await play(
            interaction,
            clocks.edit,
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
    @named
    async def show(self, interaction: Interaction, name: str) -> None:
        """Bring up a clock's card"""
        await peek(interaction, clocks.show, name)

    @app_commands.command(name="list")
    async def show_all(self, interaction: Interaction) -> None:
        """Show all the clocks at a glance"""
        await answer(interaction, lambda request: survey(interaction, request, clock_list))

    @app_commands.command()
    @named
    async def delete(self, interaction: Interaction, name: str) -> None:
        """GM: delete a clock"""
        await play(interaction, clocks.delete, name)


buttons.moves(
    "clock.tick",
    lambda table, press: clocks.tick(table, press.id, int(press.args[1])),
    in_place=True,
)
buttons.turns_pages("clock.list", clock_list)
