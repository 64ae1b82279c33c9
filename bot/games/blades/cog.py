"""Define the `/blades` commands.

`play(interaction, roll, ...)` calls `roll` with the channel's table and the remaining arguments,
saves what it changes, and replies. An `Option` is a description with its autocomplete.
"""

from discord import app_commands
from discord.ext import commands

from bot.features.clocks.trackers import Clock
from bot.features.ratings.autocomplete import trait_sums
from bot.features.secret_rolls import SECRET_DESCRIPTION
from bot.features.secret_rolls.moves import Secrecy
from bot.games.blades.moves import EffectName, Position, RollOptions, roll
from bot.interactions.autocomplete import completer_of_names
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, NOTE, Option, options
from bot.interactions.slash import play

roll_options = options(
    dice=Option("How many d6, such as 2 or prowl+1", trait_sums),
    secret=SECRET_DESCRIPTION,
    character=CHARACTER,
    note=NOTE,
)


class Blades(commands.GroupCog, name="blades", description="Blades in the Dark rolls"):
    @app_commands.command()
    @roll_options
    @options(
        position="How dangerous it is",
        effect="limited ticks 1, standard 2 (the default), great 3",
        clock=Option("A clock that a 4 or better ticks by the effect", completer_of_names(Clock)),
        push="Push yourself: +1 die for 2 Stress",
    )
    async def action(
        self,
        interaction: Interaction,
        dice: str,
        position: Position | None = None,
        effect: EffectName | None = None,
        clock: str | None = None,
        push: bool = False,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Make an action roll"""
        choices = RollOptions(kind="action", dice=dice, position=position, effect=effect)
        await play(interaction, roll, choices, secret, character, note, clock=clock, push=push)

    @app_commands.command()
    @roll_options
    async def resist(
        self,
        interaction: Interaction,
        dice: str,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Make a resistance roll, and see the Stress that it costs"""
        choices = RollOptions(kind="resistance", dice=dice)
        await play(interaction, roll, choices, secret, character, note)

    @app_commands.command()
    @roll_options
    @options(
        clock=Option("A long-term project, to tick by 1, 2, 3 or 5", completer_of_names(Clock))
    )
    async def fortune(
        self,
        interaction: Interaction,
        dice: str,
        clock: str | None = None,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Make a fortune roll"""
        choices = RollOptions(kind="fortune", dice=dice)
        await play(interaction, roll, choices, secret, character, note, clock=clock)
