"""`/heist`."""

from collections.abc import Mapping
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from bot.play.clocks import Clock
from bot.play.keepers import building, crew, rulings
from bot.play.table import Table
from bot.wire import completing
from bot.wire.desk import Interaction
from bot.wire.playing import peek, play
from rules.keepers import STRESS_BOXES, Kind, Peril, Source

Side = Literal["goal", "consequence"]
clock_names = completing.names(Clock)


@completing.completer
def actions(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    return completing.best(typed, crew.ACTIONS)


class Heist(commands.GroupCog, name="heist", description="Keepers in the Dark"):
    @app_commands.command()
    @app_commands.autocomplete(
        action=actions, goal_clock=clock_names, consequence_clock=clock_names
    )
    async def roll(
        self,
        interaction: Interaction,
        dots: Range[int, 0, crew.MAX_DOTS] | None = None,
        action: str | None = None,
        goal: str | None = None,
        consequence: str | None = None,
        goal_clock: str | None = None,
        consequence_clock: str | None = None,
        aptitude: Side | None = None,
        knowledge: Side | None = None,
        gather: bool = False,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Open a heist roll, and see its odds before the dice fall

        Args:
            dots: Your dots in the Action; from your sheet if left out
            action: Such as Grasp or Locate
            goal: What you want
            consequence: What could go wrong
            goal_clock: The clock that the goal ticks
            consequence_clock: The clock that the consequence ticks
            aptitude: The Outcome that your Aptitude improves
            knowledge: The Outcome that your Knowledge improves, when gathering information
            gather: You are gathering information
        """
        sources = {Source.APTITUDE: aptitude, Source.KNOWLEDGE: knowledge}
        await play(
            interaction,
            building.open_roll,
            dots=dots,
            action=action,
            outcomes={
                Kind.GOAL: (goal, goal_clock),
                Kind.CONSEQUENCE: (consequence, consequence_clock),
            },
            improvements={source: Kind(side) for source, side in sources.items() if side},
            gather=gather,
            character=character,
            note=note,
        )

    @app_commands.command()
    @app_commands.autocomplete(character=completing.anybody)
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        """Bring up the card of an open roll

        Args:
            character: Whose; yours by default
        """
        await peek(interaction, building.show, character)

    @app_commands.command()
    async def peril(
        self,
        interaction: Interaction,
        level: Literal["None", "Lesser", "Standard", "Great", "Extreme"],
        character: str | None = None,
    ) -> None:
        """GM: set the Peril, at which each Outcome's Effect starts

        Args:
            level: From None (Effect 0) to Extreme (Effect 4)
            character: Whose; the whole crew's by default
        """
        await play(interaction, rulings.set_peril, Peril[level.upper()], character)

    @app_commands.command()
    async def flashback(
        self,
        interaction: Interaction,
        stress: Range[int, 0, STRESS_BOXES],
        note: str | None = None,
        character: str | None = None,
    ) -> None:
        """Have a Flashback, so that a Setup or an Assist can lie in the past

        Args:
            stress: The cost that the GM names, often 0
            note: What you did back then
        """
        await play(interaction, crew.flashback, stress, character, note)

    @app_commands.command()
    async def track(
        self,
        interaction: Interaction,
        stress: Range[int, 0, STRESS_BOXES] | None = None,
        edge: Range[int, 0, crew.MAX_EDGE] | None = None,
        character: str | None = None,
    ) -> None:
        """Show or set Stress and Edge

        Args:
            stress: Set Stress to this; a GM who sets it below 6 also clears Stressed
            edge: Set Edge to this
        """
        await play(interaction, crew.set_track, stress, edge, character)

    @app_commands.command()
    async def episode(self, interaction: Interaction) -> None:
        """GM: start an episode, which resets the crew's Stress"""
        await play(interaction, crew.episode)
