"""`/wod`, `/multiple` and `/retry`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Difficulty
from bot.play.listing import show_all
from bot.play.secret_rolls import Secrecy
from bot.play.storyteller import attempts, multiple
from bot.play.storyteller.pools import Typed
from bot.wire import buttons, completing
from bot.wire.desk import Interaction
from bot.wire.origin import person
from bot.wire.playing import peek, play


class Wod(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(task=completing.names(attempts.Task))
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
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Roll a Storyteller pool of d10s

        Args:
            no_botch: For damage and soak: 1s do nothing
            task: Name the attempt, to keep its +1 difficulty per failure for later tries
            combat: No Try again, and no retry penalty
        """
        typed = Typed(text=pool, difficulty=difficulty, specialty=specialty, willpower=willpower)
        await play(
            interaction, attempts.roll, typed, no_botch, task, combat, secret, character, note
        )

    @app_commands.command()
    @app_commands.autocomplete(pools=completing.pool)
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
        """Take several Storyteller actions in one turn

        Args:
            pools: Such as 7 7 7, or: shoot 7 spec, dodge 6@7 wp, run 5
            split: Where the table splits pools: the dice for each action, such as 3 2
            one_by_one: Roll only the first, and offer the next with a button
        """
        await play(
            interaction, multiple.declare, pools, difficulty, split, one_by_one, character, note
        )


class Retry(commands.GroupCog, name="retry", description="Difficulty gained by failing at a task"):
    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List the tasks whose failures are being counted"""
        if_none = "No retries are being counted. Name a `task` in `/wod` to keep the count."
        await peek(interaction, show_all, attempts.Task, if_none)

    @app_commands.command()
    @app_commands.autocomplete(task=completing.names(attempts.Task))
    async def clear(
        self, interaction: Interaction, task: str, member: discord.User | None = None
    ) -> None:
        """GM: clear a task's failures, or reopen it after a botch

        Args:
            task: The task
            member: Only for this member; otherwise for everyone
        """
        await play(interaction, attempts.clear, task, person(member) if member else None)


buttons.moves("wod.again", lambda table, press: attempts.try_again(table, press.id))
buttons.moves("multiple.next", lambda table, press: multiple.next_action(table, press.id))
buttons.moves("multiple.stop", lambda table, press: multiple.stop(table, press.id))
