"""Define the `/fight` commands."""

from discord import app_commands
from discord.ext import commands

from bot.cards.parts import Form
from bot.features.fights import cards
from bot.features.fights.moves import lineup, turns
from bot.interactions.bot import Interaction
from bot.interactions.options import options
from bot.interactions.presses import play_or_ask
from bot.interactions.slash import look, play
from bot.table.table import Table

WHO_DESCRIPTION = "Mentions, or names with commas. Ghoul names every Ghoul"


class Fights(commands.GroupCog, name="fight", description="Turn order, for any game"):
    @app_commands.command()
    @options(
        who=WHO_DESCRIPTION,
        initiative="Plain dice; by default as last time, and in Storyteller 1d10+dex+wits",
        reroll="Roll initiative anew each round; yes by default",
    )
    async def start(
        self,
        interaction: Interaction,
        who: str | None = None,
        initiative: str | None = None,
        reroll: bool = True,
    ) -> None:
        """Start a fight. Those named roll initiative, and others press Join"""

        def start_or_ask(table: Table) -> Form | None:
            """Start the fight, or return a form that asks for the initiative dice."""
            try:
                lineup.start(table, names=who, typed_dice=initiative, reroll=reroll)
            except lineup.UnknownInitiative:
                return cards.start_form(who, reroll=reroll)
            return None

        await play_or_ask(interaction, start_or_ask)

    @app_commands.command()
    @options(who=WHO_DESCRIPTION)
    async def add(self, interaction: Interaction, who: str) -> None:
        """GM: bring others into the fight"""
        await play(interaction, lineup.add, who)

    @app_commands.command()
    @options(who=WHO_DESCRIPTION)
    async def remove(self, interaction: Interaction, who: str) -> None:
        """Leave the fight, or as GM take anyone out"""
        await play(interaction, lineup.remove, who)

    @app_commands.command(name="next")
    async def next_turn(self, interaction: Interaction) -> None:
        """End the present turn: whoever is up, or a GM"""
        await play(interaction, turns.next_turn)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Bring up the fight's card"""
        await look(interaction, lineup.show)  # Like `play`, for a move that changes nothing.

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """End the fight: a GM, or its starter in the first round"""
        await play(interaction, lineup.end)
