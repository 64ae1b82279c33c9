"""`/resisted`."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.cogs.actions import ActionCog, roll_button
from bot.cogs.options import Difficulty, Goal
from bot.play.storyteller import resisted
from bot.play.storyteller.trackers import MAX_GOAL, Contest, OnBotch
from bot.play.table import Table
from bot.wire import buttons, completing
from bot.wire.desk import Interaction
from bot.wire.origin import player
from bot.wire.playing import play
from rules.storyteller import Ruling


@completing.completer
def sides(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    contest = table.find(Contest, options.name or "")
    return completing.best(typed, [side.who.name for side in contest.sides])


class Resisted(ActionCog, name="resisted", description="Two sides roll against each other"):
    def __init__(self) -> None:
        super().__init__(Contest, resisted.roll, resisted.end)

    @app_commands.command()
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
        """Start a resisted action against a member or an NPC

        Args:
            opponent: The member on the other side
            npc: Or the name of an NPC, whom a GM rolls for
            pool: The first side's pool, to enter it at once
            goal: Makes it extended: the first to this many successes wins
            side: GM: the member on the first side, in place of you
        """
        await play(
            interaction,
            lambda table: resisted.start(
                table,
                name,
                opponent=player(opponent) if opponent else None,
                npc=npc,
                pool=pool,
                goal=goal,
                difficulty=difficulty,
                on_botch=on_botch,
                side=player(side) if side else None,
                character=character,
                note=note,
            ),
        )

    @app_commands.command()
    @app_commands.autocomplete(name=completing.names(Contest), side=sides)
    async def adjust(
        self, interaction: Interaction, name: str, side: str, by: Range[int, -MAX_GOAL, MAX_GOAL]
    ) -> None:
        """GM: correct one side's tally

        Args:
            side: Whose tally
            by: Successes to add; negative to take away
        """
        await play(interaction, resisted.adjust, name, side, by)


roll_button(Contest, resisted.roll)
buttons.moves(
    "resisted.rule",
    lambda table, press: resisted.rule(table, press.id, press.args[1], Ruling(press.args[2])),
)
