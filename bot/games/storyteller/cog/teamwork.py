"""Define the `/teamwork` commands.

`play` calls a function with the channel's table, and sends the reply. `play_named` also passes it
the typed name of an action. For one that has ended, it loads the action and passes its id instead.
"""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.games.storyteller.cog.shared import DIFFICULTY, SHARED_POOL, Difficulty, pool_options
from bot.games.storyteller.moves import team_members, teamwork
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.pools import TypedPool
from bot.games.storyteller.trackers.team import Team
from bot.interactions.autocomplete import completer_of_names
from bot.interactions.bot import Interaction
from bot.interactions.options import NAME, NOTE, Option, name_of, options
from bot.interactions.slash import play, play_named, show_named

ACTION = name_of(Team)
actions_without_team = completer_of_names(Extended, lambda action: not action.team_id)


class Teamwork(
    commands.GroupCog, name="teamwork", description="Several characters combine their rolls"
):
    @app_commands.command()
    @options(
        name=NAME,
        members="Mentions, or names with commas. Leave out to let anyone join",
        difficulty=DIFFICULTY,
        toward=Option("An extended action that each round counts toward", actions_without_team),
        pool=SHARED_POOL,
    )
    async def start(
        self,
        interaction: Interaction,
        name: str,
        members: str | None = None,
        difficulty: Difficulty | None = None,
        toward: str | None = None,
        pool: str | None = None,
    ) -> None:
        """Start a teamwork action"""
        start_team = partial(
            teamwork.start, name=name, members=members, difficulty=difficulty, pool=pool
        )
        if toward is None:
            await play(interaction, start_team, toward=None)
        else:
            # The extended action reaches `teamwork.start` as its `toward` argument.
            await play_named(interaction, Extended, toward, start_team)

    @app_commands.command()
    @options(name=ACTION)
    async def resolve(self, interaction: Interaction, name: str) -> None:
        """Combine this round's rolls, without the missing: its starter or a GM"""
        await play_named(interaction, Team, name, teamwork.resolve)

    @app_commands.command()
    @options(
        name=ACTION,
        add="Mentions, or names with commas",
        remove="Mentions, or names with commas",
    )
    async def members(
        self, interaction: Interaction, name: str, add: str | None = None, remove: str | None = None
    ) -> None:
        """Change who is in the team: its starter or a GM"""
        await play_named(interaction, Team, name, team_members.set_members, add=add, remove=remove)

    @app_commands.command()
    @pool_options
    @options(name=ACTION, note=NOTE)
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
        """Make your roll in the teamwork action"""
        typed = TypedPool(
            text=pool, difficulty=difficulty, specialty=specialty, willpower=willpower
        )
        await play_named(
            interaction, Team, name, teamwork.roll, typed, character=character, note=note
        )

    @app_commands.command()
    @options(name=ACTION)
    async def show(self, interaction: Interaction, name: str) -> None:
        """Bring up the card of the teamwork action"""
        await show_named(interaction, Team, name)

    @app_commands.command()
    @options(name=ACTION)
    async def end(self, interaction: Interaction, name: str) -> None:
        """End it: a GM, its starter before the first roll, or whoever alone has rolled"""
        await play_named(interaction, Team, name, teamwork.end)
