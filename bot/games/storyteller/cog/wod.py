"""Define `/wod`, `/multiple` and `/retry`.

`play` answers a command by calling a move with the table and the other arguments, and saves what
the move changed. `look` does the same for a move that changes nothing.
"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.clocks.trackers import Clock
from bot.features.ratings.autocomplete import trait_sums
from bot.features.secret_rolls import SECRET_DESCRIPTION
from bot.features.secret_rolls.moves import Secrecy
from bot.games.storyteller.cog.shared import (
    AUTO,
    DIFFICULTY,
    SPLIT,
    WOUNDS,
    Auto,
    Difficulty,
    pool_options,
)
from bot.games.storyteller.moves import attempts, multiple
from bot.games.storyteller.trackers.attempts import Attempt, Task
from bot.games.storyteller.trackers.pools import TypedPool
from bot.interactions.autocomplete import completer_of_names
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, NOTE, Option, options
from bot.interactions.requests import person
from bot.interactions.slash import look, play
from bot.table.table import show_all


class Wod(commands.Cog):
    @app_commands.command()
    @pool_options
    @options(
        no_botch="For damage and soak: 1s do nothing",
        task=Option(
            "Name the attempt, to keep its +1 difficulty per failure for later tries",
            completer_of_names(Task),
        ),
        combat="No Try again, and no retry penalty",
        auto=AUTO,
        wounds=WOUNDS,
        secret=SECRET_DESCRIPTION,
        note=NOTE,
        clock=Option("A clock that each success ticks", completer_of_names(Clock)),
    )
    async def wod(
        self,
        interaction: Interaction,
        pool: str,
        difficulty: Difficulty | None = None,
        specialty: bool = False,
        willpower: bool = False,
        no_botch: bool = False,
        task: str | None = None,
        combat: bool = False,
        auto: Auto = 0,
        wounds: bool = True,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
        clock: str | None = None,
    ) -> None:
        """Roll a Storyteller pool of d10s"""
        typed = TypedPool(
            text=pool,
            difficulty=difficulty,
            specialty=specialty,
            willpower=willpower,
            auto=auto,
            no_botch=no_botch,
            ignores_wounds=not wounds,
        )
        attempt = Attempt(typed=typed, task=task, combat=combat)
        await play(
            interaction,
            attempts.roll,
            attempt,
            secret,
            clock_name=clock,
            character=character,
            note=note,
        )

    @app_commands.command()
    @options(
        pools=Option("Such as 7 7 7, or: shoot 7 spec, dodge 6@7 wp, run 5", completer=trait_sums),
        difficulty=DIFFICULTY,
        split=SPLIT,
        one_by_one="Roll only the first, and offer the next with a button",
        character=CHARACTER,
        note=NOTE,
    )
    async def multiple(
        self,
        interaction: Interaction,
        pools: str,
        difficulty: Difficulty | None = None,
        split: str | None = None,
        one_by_one: bool = False,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Take several Storyteller actions in one turn"""
        await play(
            interaction,
            multiple.declare,
            pools,
            difficulty=difficulty,
            split=split,
            one_by_one=one_by_one,
            character=character,
            note=note,
        )


class Retries(
    commands.GroupCog, name="retry", description="Difficulty gained by failing at a task"
):
    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List the tasks whose failures are being counted"""
        if_none = "No retries are being counted. Name a `task` in `/wod` to keep the count."
        await look(interaction, show_all, Task, title="Tasks being counted", if_none=if_none)

    @app_commands.command()
    @options(
        task=Option("The task", completer_of_names(Task)),
        member="Only for this member; otherwise for everyone",
    )
    async def clear(
        self, interaction: Interaction, task: str, member: discord.User | None = None
    ) -> None:
        """GM: clear a task's failures, or reopen it after a botch"""
        only_for = person(member) if member else None
        await play(interaction, attempts.clear, task, only_for)
