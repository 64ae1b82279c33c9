"""`/extended`."""

from discord import app_commands
from discord.app_commands import Range

from bot.cogs.actions import ActionCog, roll_button
from bot.cogs.options import Difficulty, Goal
from bot.play.storyteller import extended
from bot.play.storyteller.trackers import MAX_GOAL, Extended, OnBotch
from bot.wire import buttons, completing
from bot.wire.desk import Interaction
from bot.wire.playing import play
from rules.storyteller import Ruling


class ExtendedCog(ActionCog, name="extended", description="Gather successes over many rolls"):
    def __init__(self) -> None:
        super().__init__(Extended, extended.roll, extended.end)

    @app_commands.command()
    async def start(
        self,
        interaction: Interaction,
        name: str,
        goal: Goal,
        difficulty: Difficulty | None = None,
        max_rolls: Goal | None = None,
        on_botch: OnBotch = "ask",
    ) -> None:
        """Start an extended action

        Args:
            goal: The successes that it needs
        """
        await play(interaction, extended.start, name, goal, difficulty, max_rolls, on_botch)

    @app_commands.command()
    @app_commands.autocomplete(name=completing.names(Extended))
    async def adjust(
        self, interaction: Interaction, name: str, by: Range[int, -MAX_GOAL, MAX_GOAL]
    ) -> None:
        """GM: correct the tally

        Args:
            by: Successes to add; negative to take away
        """
        await play(interaction, extended.adjust, name, by)


roll_button(Extended, extended.roll)
buttons.moves(
    "extended.rule",
    lambda table, press: extended.rule(table, press.id, press.args[1], Ruling(press.args[2])),
)
