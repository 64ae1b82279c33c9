"""Define `/check` and `/odds check`.

`options` gives each option its description, and an `Option` adds a function to autocomplete it.
"""

from functools import partial

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.parts import Card
from bot.features.ratings.autocomplete import trait_sums
from bot.features.secret_rolls import SECRET_DESCRIPTION
from bot.features.secret_rolls.moves import Secrecy
from bot.games.metaforce import cards
from bot.games.metaforce.cog.autocomplete import (
    complication_list,
    ignorable_complications,
    own_metaphors,
)
from bot.games.metaforce.moves import checks
from bot.games.metaforce.moves.check_options import CheckOptions
from bot.interactions.autocomplete import complete_anybody
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, NOTE, Option, options
from bot.interactions.slash import compute, play
from bot.table.rights import acting_as
from bot.table.table import Table

Target = Range[int, 0, 1000]
Distance = Range[float, 0, 10**9]

# The options that both commands have.
common_options = options(
    bonus=Option("A number, or traits such as agility+2", trait_sums),
    target="The target number",
    proficient="You are proficient in the Metaphor, which gives Advantage",
    metaphor=Option(
        "The Metaphor used; it means proficient, and lets its Contingencies fire", own_metaphors
    ),
    complications=Option("Such as: cover 2, moving. Or just a number of stages", complication_list),
    contingency="A Contingency for this check only, such as: cover 3",
    meta="Meta Dice, as values or dice: 3, d6/2",
    distance="How far away the target is",
    increment="The weapon's range increment",
    against=Option(
        "The target: brings in their Cover and movement, and Active Defense", complete_anybody
    ),
    ignore=Option("Stored Complications to leave out this once", ignorable_complications),
    character=CHARACTER,
    ranged="It is a shot, not melee; by default yes if a distance is given",
)


class Check(commands.Cog):
    @app_commands.command()
    @common_options
    @options(
        secret=SECRET_DESCRIPTION,
        note=NOTE,
        damage="On a hit, these dice come off their HP, such as 2d6+3",
    )
    async def check(
        self,
        interaction: Interaction,
        bonus: str,
        target: Target | None = None,
        proficient: bool | None = None,
        metaphor: str | None = None,
        complications: str | None = None,
        contingency: str | None = None,
        meta: str | None = None,
        distance: Distance | None = None,
        increment: Distance | None = None,
        against: str | None = None,
        ignore: str | None = None,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
        damage: str | None = None,
        ranged: bool | None = None,
    ) -> None:
        """Roll a Metaforce check"""
        check_options = CheckOptions(
            bonus=bonus,
            target=target,
            proficient=proficient,
            metaphor=metaphor,
            complications=complications,
            contingency=contingency,
            meta=meta,
            distance=distance,
            increment=increment,
            against=against,
            ignore=ignore,
            damage=damage,
            ranged=ranged,
        )
        await play(interaction, checks.roll, check_options, secret, character, note)


@app_commands.command(name="check")  # A subcommand of `/odds`.
@common_options
async def odds(
    interaction: Interaction,
    bonus: str,
    target: Target | None = None,
    proficient: bool | None = None,
    metaphor: str | None = None,
    complications: str | None = None,
    contingency: str | None = None,
    meta: str | None = None,
    distance: Distance | None = None,
    increment: Distance | None = None,
    against: str | None = None,
    ignore: str | None = None,
    character: str | None = None,
    ranged: bool | None = None,
) -> None:
    """The odds of a Metaforce check"""
    check_options = CheckOptions(
        bonus=bonus,
        target=target,
        proficient=proficient,
        metaphor=metaphor,
        complications=complications,
        contingency=contingency,
        meta=meta,
        distance=distance,
        increment=increment,
        against=against,
        ignore=ignore,
        ranged=ranged,
    )
    make_card = partial(_odds_card, check_options=check_options, character=character)
    await compute(interaction, make_card)  # In a thread, since odds can take long to work out.


def _odds_card(table: Table, check_options: CheckOptions, character: str | None) -> Card:
    who = acting_as(table, character)
    explained_check, target_number = checks.explain_for_odds(table, who, check_options)
    return cards.odds_card(explained_check, table.seen, target_number)
