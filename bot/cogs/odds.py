"""`/odds`. Each question is read by the same code as the roll that it asks about."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards import heist, metaforce, storyteller_odds
from bot.cards.card import Card
from bot.cogs import check
from bot.cogs.options import Difficulty, Goal
from bot.play.house import house
from bot.play.keepers.crew import MAX_DOTS
from bot.play.keepers.heist import MAX_OUTCOMES
from bot.play.metaforce.circumstances import explain
from bot.play.people import playing
from bot.play.refusal import Refusal
from bot.play.storyteller import multiple
from bot.play.storyteller.pools import Declared, Typed, declare
from bot.play.storyteller.trackers import MAX_TEAM
from bot.play.table import Table
from bot.wire import completing
from bot.wire.desk import Interaction
from bot.wire.playing import ponder


def _declared(table: Table, interaction: Interaction, text: str) -> Declared:
    options = interaction.namespace
    typed = Typed(text=text, specialty=bool(options.specialty), willpower=bool(options.willpower))
    return declare(table, playing(table, options.character), typed, options.difficulty)


class Odds(commands.GroupCog, name="odds", description="Exact odds, under this table's rules"):
    @app_commands.command()
    async def wod(
        self,
        interaction: Interaction,
        pool: str,
        difficulty: Difficulty | None = None,
        specialty: bool = False,
        willpower: bool = False,
        character: str | None = None,
    ) -> None:
        """The odds of a Storyteller pool"""
        await ponder(
            interaction, lambda t: storyteller_odds.wod(_declared(t, interaction, pool), house(t))
        )

    @app_commands.command()
    async def extended(
        self,
        interaction: Interaction,
        pool: str,
        goal: Goal,
        difficulty: Difficulty | None = None,
        max_rolls: Goal | None = None,
        specialty: bool = False,
        character: str | None = None,
    ) -> None:
        """The chance to finish an extended action before a botch, and the rolls to expect

        Args:
            goal: The successes that it needs
        """

        def think(table: Table) -> Card:
            dice = _declared(table, interaction, pool).pool
            return storyteller_odds.extended(dice, house(table), goal, max_rolls)

        await ponder(interaction, think)

    @app_commands.command()
    async def resisted(
        self,
        interaction: Interaction,
        pool: str,
        against: str,
        goal: Goal | None = None,
        difficulty: Difficulty | None = None,
        character: str | None = None,
    ) -> None:
        """The chance to win a resisted action

        Args:
            against: The other side's pool, such as 5 or 5@7
            goal: For an extended contest: the successes that win it
        """

        def think(table: Table) -> Card:
            ours, theirs = (_declared(table, interaction, text).pool for text in (pool, against))
            return storyteller_odds.resisted(ours, theirs, house(table), goal)

        await ponder(interaction, think)

    @app_commands.command()
    async def teamwork(
        self, interaction: Interaction, pools: str, difficulty: Difficulty | None = None
    ) -> None:
        """The chance for a team to succeed

        Args:
            pools: One for each member, such as 5 4 7
        """

        def think(table: Table) -> Card:
            members = multiple.read_actions(table, playing(table, None), pools, difficulty)
            if not 1 <= len(members) <= MAX_TEAM:
                raise Refusal(f"Give 1 to {MAX_TEAM} pools, such as `5 4 7`.")
            return storyteller_odds.teamwork([m.declared.pool for m in members], house(table))

        await ponder(interaction, think)

    @app_commands.command(name="multiple")
    @app_commands.autocomplete(pools=completing.pool)
    async def several(
        self,
        interaction: Interaction,
        pools: str,
        difficulty: Difficulty | None = None,
        split: str | None = None,
        character: str | None = None,
    ) -> None:
        """The odds of each of several actions in a turn

        Args:
            pools: Such as 7 7 7, or: shoot 7, dodge 6@7
            split: Where the table splits pools: the dice for each action, such as 3 2
        """

        def think(table: Table) -> Card:
            actions = multiple.plan(table, playing(table, character), pools, difficulty, split)
            return storyteller_odds.multiple(actions, house(table))

        await ponder(interaction, think)

    @app_commands.command()
    async def heist(
        self,
        interaction: Interaction,
        dots: Range[int, 0, MAX_DOTS],
        outcomes: Range[int, 1, MAX_OUTCOMES] = 1,
        bonus: Range[int, -5, 6] = 0,
    ) -> None:
        """The odds of a Keepers in the Dark roll

        Args:
            dots: Dots in the Action
            outcomes: How many Outcomes the roll has
            bonus: Bonus dice; -1 if Stressed
        """
        await ponder(interaction, lambda _: heist.odds(dots, outcomes, bonus))

    @app_commands.command(name="check")
    @check.described
    @check.completed
    async def d12(
        self,
        interaction: Interaction,
        bonus: str,
        target: check.Target | None = None,
        proficient: bool | None = None,
        metaphor: str | None = None,
        complications: str | None = None,
        contingency: str | None = None,
        meta: str | None = None,
        distance: check.Distance | None = None,
        increment: check.Distance | None = None,
        against: str | None = None,
        ignore: str | None = None,
        character: str | None = None,
    ) -> None:
        """The odds of a Metaforce check"""

        def think(table: Table) -> Card:
            explained = explain(table, playing(table, character), check.asked(interaction))
            return metaforce.odds(explained, house(table), target)

        await ponder(interaction, think)
