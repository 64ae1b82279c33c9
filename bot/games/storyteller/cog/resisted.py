"""Define the `/resisted` commands.

`play` calls a function with the `Table` and saves its changes. `play_named` also passes it the name
of an open `Contest`, or the id of a closed one that has that name.
"""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Namespace
from discord.ext import commands

from bot.features.ratings.autocomplete import trait_sums
from bot.games.storyteller.cog.shared import (
    ADJUSTMENT,
    DIFFICULTY,
    ON_BOTCH,
    Adjustment,
    Difficulty,
    Goal,
    pool_options,
)
from bot.games.storyteller.moves import resisted
from bot.games.storyteller.trackers.actions import OnBotch
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.pools import TypedPool
from bot.interactions.autocomplete import completer, people_among
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, NAME, NOTE, Option, name_of, options
from bot.interactions.requests import require_human
from bot.interactions.slash import play, play_named, show_named
from bot.table.table import Table

CONTEST_NAME = name_of(Contest)
"""The option that names a resisted action, which is a `Contest`, and suggests the open ones."""


@completer
def complete_side(table: Table, typed: str, other_options: Namespace) -> Mapping[str, str]:
    """Offer the two sides of the resisted action that the `name` option gives."""
    contest_name = other_options.name or ""  # It is None until that option is filled in.
    contest = table.find(Contest, contest_name)
    return people_among(table, typed, contest.people())


class ResistedActions(
    commands.GroupCog, name="resisted", description="Two sides roll against each other"
):
    @app_commands.command()
    @options(
        name=NAME,
        opponent="The member on the other side",
        npc="Or the name of an NPC, whom a GM rolls for",
        pool=Option("The first side's pool, to enter it at once", trait_sums),
        goal="Makes it extended: the first to this many successes wins",
        difficulty=DIFFICULTY,
        on_botch=ON_BOTCH,
        side="GM: the member on the first side, in place of you",
        character=CHARACTER,
        note=NOTE,
    )
    async def start(
        self,
        interaction: Interaction,
        name: str,
        opponent: discord.User | None = None,
        npc: str | None = None,
        pool: str | None = None,
        goal: Goal | None = None,
        difficulty: Difficulty | None = None,
        on_botch: OnBotch = "ask",
        side: discord.User | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Start a resisted action against a member or an NPC"""

        def start_contest(table: Table) -> None:
            # `require_human` is called in here so that the refusal becomes a reply.
            opposing_player = require_human(opponent) if opponent else None
            first_player = require_human(side) if side else None
            resisted.start(
                table,
                name,
                opponent=opposing_player,
                npc=npc,
                pool=pool,
                goal=goal,
                difficulty=difficulty,
                on_botch=on_botch,
                first_player=first_player,
                character=character,
                note=note,
            )

        await play(interaction, start_contest)

    @app_commands.command()
    @options(name=CONTEST_NAME, side=Option("Whose tally", complete_side), by=ADJUSTMENT)
    async def adjust(self, interaction: Interaction, name: str, side: str, by: Adjustment) -> None:
        """GM: correct one side's tally"""
        await play_named(interaction, Contest, name, resisted.adjust, side, by)

    @app_commands.command()
    @pool_options
    @options(name=CONTEST_NAME, note=NOTE)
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
        """Make your roll in the resisted action"""
        typed = TypedPool(
            text=pool, difficulty=difficulty, specialty=specialty, willpower=willpower
        )
        await play_named(
            interaction, Contest, name, resisted.roll, typed, character=character, note=note
        )

    @app_commands.command()
    @options(name=CONTEST_NAME)
    async def show(self, interaction: Interaction, name: str) -> None:
        """Bring up the card of the resisted action"""
        await show_named(interaction, Contest, name)

    @app_commands.command()
    @options(name=CONTEST_NAME)
    async def end(self, interaction: Interaction, name: str) -> None:
        """End it: its starter before the first roll, or a GM"""
        await play_named(interaction, Contest, name, resisted.end)
