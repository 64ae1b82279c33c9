"""`/roll` and `/blades`, and the buttons of any secret roll."""

from discord import app_commands
from discord.ext import commands

from bot.play import blades, plain_dice, secret_rolls
from bot.play.clocks import Clock
from bot.play.secret_rolls import Secrecy
from bot.wire import buttons, completing
from bot.wire.desk import Interaction
from bot.wire.playing import play

described = app_commands.describe(dice="How many d6, such as 2 or prowl+1")
completed = app_commands.autocomplete(dice=completing.pool)


class Roll(commands.Cog):
    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Roll any dice

        Args:
            dice: Such as 2d6+3, 4d6k3, d20 adv or 6d10>7
        """
        await play(interaction, plain_dice.roll, dice, secret, character, note)


class Blades(commands.GroupCog, name="blades", description="Blades in the Dark rolls"):
    @app_commands.command()
    @described
    @completed
    async def action(
        self,
        interaction: Interaction,
        dice: str,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Make an action roll"""
        await play(interaction, blades.roll, "action", dice, secret, character, note)

    @app_commands.command()
    @described
    @completed
    async def resist(
        self,
        interaction: Interaction,
        dice: str,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Make a resistance roll, and see the Stress that it costs"""
        await play(interaction, blades.roll, "resistance", dice, secret, character, note)

    @app_commands.command()
    @described
    @completed
    @app_commands.autocomplete(clock=completing.names(Clock))
    async def fortune(
        self,
        interaction: Interaction,
        dice: str,
        clock: str | None = None,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Make a fortune roll

        Args:
            clock: A long-term project, to tick by 1, 2, 3 or 5
        """
        await play(interaction, blades.roll, "fortune", dice, secret, character, note, clock)


buttons.moves("secret.show", lambda table, press: secret_rolls.show(table, press.id))
buttons.moves("secret.reveal", lambda table, press: secret_rolls.reveal(table, press.id))
