"""Define `/heist` and `/odds heist`, for the game Keepers in the Dark.

`play` calls a function with the `Table` and saves its changes, and `look` calls one that only
reads. `compute` calls one in a thread, and answers with the card that it returns.
"""

from collections.abc import Mapping
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from bot.features.clocks.trackers import Clock
from bot.games.keepers.cards.odds import odds_card
from bot.games.keepers.moves import crew, preparation, rulings
from bot.games.keepers.moves.harm import change_harm
from bot.games.keepers.moves.preparation import TypedOutcome
from bot.games.keepers.trackers.crew import MAX_EDGE
from bot.games.keepers.trackers.harm import Attribute
from bot.games.keepers.trackers.heist import MAX_OUTCOMES, Heist
from bot.games.keepers.vocabulary import ACTIONS, MAX_DOTS
from bot.interactions.autocomplete import (
    best_matches,
    complete_playable,
    completer,
    completer_of_names,
    people_among,
)
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, NOTE, Option, options
from bot.interactions.slash import compute, look, play
from bot.table.table import Table
from rules.keepers import STRESS_BOXES, Harm, Kind, Peril, Source

OutcomeKind = Literal["goal", "consequence"]
complete_clock = completer_of_names(Clock)

WORST_HARM = Harm.OUT.value  # Level 4, at which a character is out of action.
MIN_BONUS_DICE = -5
MAX_BONUS_DICE = 6


@completer
def complete_action(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    return best_matches(typed, ACTIONS)


@completer
def complete_roller(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Suggest those who have a heist roll open."""
    rollers = [heist.holder for heist in table.all(Heist)]
    return people_among(table, typed, rollers)


class Heists(commands.GroupCog, name="heist", description="Keepers in the Dark"):
    @app_commands.command()
    @options(
        dots="Your dots in the Action; from your sheet if left out",
        action=Option("Such as Grasp or Locate", complete_action),
        goal="What you want",
        consequence="What could go wrong",
        goal_clock=Option("The clock that the goal ticks", complete_clock),
        consequence_clock=Option("The clock that the consequence ticks", complete_clock),
        aptitude="The Outcome that your Aptitude improves",
        knowledge="The Outcome that your Knowledge improves, when gathering information",
        harm="The consequence is Harm, which Confirm records",
        gather="You are gathering information",
        character=CHARACTER,
        note=NOTE,
    )
    async def roll(
        self,
        interaction: Interaction,
        dots: Range[int, 0, MAX_DOTS] | None = None,
        action: str | None = None,
        goal: str | None = None,
        consequence: str | None = None,
        goal_clock: str | None = None,
        consequence_clock: str | None = None,
        aptitude: OutcomeKind | None = None,
        knowledge: OutcomeKind | None = None,
        gather: bool = False,
        harm: bool = False,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Open a heist roll, and see its odds before the dice fall"""
        improvements = {}
        if aptitude:
            improvements[Source.APTITUDE] = Kind(aptitude)
        if knowledge:
            improvements[Source.KNOWLEDGE] = Kind(knowledge)
        typed_goal = TypedOutcome(Kind.GOAL, words=goal, clock_name=goal_clock)
        typed_consequence = TypedOutcome(
            Kind.CONSEQUENCE, words=consequence, clock_name=consequence_clock
        )
        await play(
            interaction,
            preparation.open_roll,
            dots=dots,
            action=action,
            goal=typed_goal,
            consequence=typed_consequence,
            improvements=improvements,
            gather=gather,
            is_harm=harm,
            character=character,
            note=note,
        )

    @app_commands.command()
    @options(character=Option("Whose; yours by default", complete_roller))
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        """Bring up the card of an open roll"""
        await look(interaction, preparation.show_roll, character)

    @app_commands.command()
    @options(
        level="From None (Effect 0) to Extreme (Effect 4)",
        character=Option("Whose; the whole crew's by default", complete_playable),
    )
    async def peril(
        self,
        interaction: Interaction,
        level: Literal["None", "Lesser", "Standard", "Great", "Extreme"],
        character: str | None = None,
    ) -> None:
        """GM: set the Peril, at which each Outcome's Effect starts"""
        await play(interaction, rulings.set_peril, Peril[level.upper()], character)

    @app_commands.command()
    @options(
        stress="The cost that the GM names, often 0",
        note="What you did back then",
        character=CHARACTER,
    )
    async def flashback(
        self,
        interaction: Interaction,
        stress: Range[int, 0, STRESS_BOXES],
        note: str | None = None,
        character: str | None = None,
    ) -> None:
        """Have a Flashback, so that a Setup or an Assist can lie in the past"""
        await play(interaction, crew.flashback, stress, character=character, note=note)

    @app_commands.command()
    @options(
        stress="Set Stress to this; a GM who sets it below 6 also clears Stressed",
        edge="Set Edge to this",
        character=CHARACTER,
    )
    async def track(
        self,
        interaction: Interaction,
        stress: Range[int, 0, STRESS_BOXES] | None = None,
        edge: Range[int, 0, MAX_EDGE] | None = None,
        character: str | None = None,
    ) -> None:
        """Show or set Stress and Edge"""
        await play(
            interaction, crew.set_or_show_tracks, stress=stress, edge=edge, character=character
        )

    @app_commands.command()
    @options(
        level="1: an Effect worse. 2: −1 die. 3: needs help. 4: out",
        what="Such as a twisted ankle",
        attribute="Harm 1 or 2 that hinders only this Attribute's Actions",
        heal="Take away the Harm that matches; all of it if nothing else is given",
        character=CHARACTER,
    )
    async def harm(
        self,
        interaction: Interaction,
        level: Range[int, 1, WORST_HARM] | None = None,
        what: str | None = None,
        attribute: Attribute | None = None,
        heal: bool = False,
        character: str | None = None,
    ) -> None:
        """Show, suffer or heal Harm"""
        await play(
            interaction,
            change_harm,
            level=level,
            what=what,
            attribute=attribute,
            heal=heal,
            character=character,
        )

    @app_commands.command()
    async def episode(self, interaction: Interaction) -> None:
        """GM: start an episode, which resets the crew's Stress"""
        await play(interaction, crew.start_episode)


@app_commands.command(name="heist")
@options(
    dots="Dots in the Action",
    outcomes="How many Outcomes the roll has",
    bonus="Bonus dice; -1 if Stressed",
)
async def odds(
    interaction: Interaction,
    dots: Range[int, 0, MAX_DOTS],
    outcomes: Range[int, 1, MAX_OUTCOMES] = 1,
    bonus: Range[int, MIN_BONUS_DICE, MAX_BONUS_DICE] = 0,
) -> None:
    """The odds of a Keepers in the Dark roll"""
    await compute(interaction, lambda _table: odds_card(dots, outcomes, bonus))
