"""Define the `/extended` commands.

`play` runs the function that it is given on the channel's table, and replies with the result.
`play_named` does the same for the action of that name, whether it is open or has ended.
"""

from typing import TypeAlias

from discord import app_commands
from discord.ext import commands

from bot.features.clocks.trackers import Clock
from bot.games.storyteller.cog.shared import (
    ADJUSTMENT,
    DIFFICULTY,
    GOAL,
    MAX_ROLLS,
    ON_BOTCH,
    SHARED_POOL,
    Adjustment,
    Difficulty,
    Goal,
    pool_options,
)
from bot.games.storyteller.moves import extended
from bot.games.storyteller.trackers.actions import OnBotch
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.pools import TypedPool
from bot.interactions.autocomplete import completer_of_names
from bot.interactions.bot import Interaction
from bot.interactions.options import NAME, NOTE, Option, name_of, options
from bot.interactions.slash import play, play_named, show_named

RollLimit: TypeAlias = Goal  # Both options take the same range of numbers.

ACTION_NAME = name_of(Extended)
"""The option that names an extended action, and suggests the open ones."""


class ExtendedActions(
    commands.GroupCog, name="extended", description="Gather successes over many rolls"
):
    @app_commands.command()
    @options(
        name=NAME,
        goal=GOAL,
        difficulty=DIFFICULTY,
        max_rolls=MAX_ROLLS,
        on_botch=ON_BOTCH,
        interval="Each character rolls once in this time, such as 1d",
        pool=SHARED_POOL,
        who="Mentions, or names with commas. Leave out to let anyone roll",
        clock=Option("A clock that each roll ticks by 1", completer_of_names(Clock)),
        visibility="GM: veiled keeps the goal and the tally from players until it ends",
    )
    async def start(
        self,
        interaction: Interaction,
        name: str,
        goal: Goal,
        difficulty: Difficulty | None = None,
        max_rolls: RollLimit | None = None,
        on_botch: OnBotch = "ask",
        interval: str | None = None,
        pool: str | None = None,
        who: str | None = None,
        clock: str | None = None,
        visibility: extended.Visibility = "open",
    ) -> None:
        """Start an extended action"""
        start_options = extended.StartOptions(
            difficulty=difficulty,
            max_rolls=max_rolls,
            on_botch=on_botch,
            interval=interval,
            pool=pool,
            who=who,
            clock=clock,
            visibility=visibility,
        )
        await play(interaction, extended.start, name, goal, start_options)

    @app_commands.command()
    @options(name=ACTION_NAME, by=ADJUSTMENT)
    async def adjust(self, interaction: Interaction, name: str, by: Adjustment) -> None:
        """GM: correct the tally"""
        await play_named(interaction, Extended, name, extended.adjust, by)

    @app_commands.command()
    @pool_options
    @options(name=ACTION_NAME, note=NOTE)
    async def roll(
        self,
        interaction: Interaction,
        name: str,
        pool: str,
        difficulty: Difficulty | None = None,
        specialty: bool = False,
        willpower: bool = False,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Make your roll in the extended action"""
        typed = TypedPool(
            text=pool, difficulty=difficulty, specialty=specialty, willpower=willpower
        )
        await play_named(
            interaction, Extended, name, extended.roll, typed, character=character, note=note
        )

    @app_commands.command()
    @options(name=ACTION_NAME)
    async def show(self, interaction: Interaction, name: str) -> None:
        """Bring up the card of the extended action"""
        await show_named(interaction, Extended, name)

    @app_commands.command()
    @options(name=ACTION_NAME)
    async def end(self, interaction: Interaction, name: str) -> None:
        """End it: a GM, its starter before the first roll, or whoever alone has rolled"""
        await play_named(interaction, Extended, name, extended.end)
