"""`/teamwork`."""

from discord import app_commands

from bot.cogs.actions import ActionCog, roll_button
from bot.cogs.options import Difficulty
from bot.play.storyteller import teamwork
from bot.play.storyteller.trackers import Extended, Team
from bot.wire import buttons, completing
from bot.wire.desk import Interaction
from bot.wire.playing import play


class Teamwork(ActionCog, name="teamwork", description="Several characters combine their rolls"):
    def __init__(self) -> None:
        super().__init__(Team, teamwork.roll, teamwork.end)

    @app_commands.command()
    @app_commands.autocomplete(toward=completing.names(Extended))
    async def start(
        self,
        interaction: Interaction,
        name: str,
        members: str | None = None,
        difficulty: Difficulty | None = None,
        toward: str | None = None,
    ) -> None:
        """Start a teamwork action

        Args:
            members: Mentions, or names with commas. Leave out to let anyone join
            toward: An extended action that each round counts toward
        """
        await play(interaction, teamwork.start, name, members, difficulty, toward)

    @app_commands.command()
    @app_commands.autocomplete(name=completing.names(Team))
    async def resolve(self, interaction: Interaction, name: str) -> None:
        """Combine this round's rolls, without those absent: its starter or a GM"""
        await play(interaction, teamwork.resolve, name)

    @app_commands.command()
    @app_commands.autocomplete(name=completing.names(Team))
    async def members(
        self, interaction: Interaction, name: str, add: str | None = None, remove: str | None = None
    ) -> None:
        """Change who is in the team: its starter or a GM

        Args:
            add: Mentions, or names with commas
            remove: Mentions, or names with commas
        """
        await play(interaction, teamwork.set_members, name, add, remove)


roll_button(Team, teamwork.roll)
buttons.moves("teamwork.resolve", lambda table, press: teamwork.resolve(table, press.id))
buttons.moves(
    "teamwork.rule",
    lambda table, press: teamwork.rule(
        table, press.id, press.args[1], ruined=press.args[2] == "ruined"
    ),
)
