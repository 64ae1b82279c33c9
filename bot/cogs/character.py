"""`/character`."""

from discord import app_commands
from discord.ext import commands

from bot.cards.characters import character_list
from bot.play import characters
from bot.play.people import Character
from bot.wire import completing
from bot.wire.desk import Interaction
from bot.wire.playing import peek, play, ponder

own = app_commands.autocomplete(
    name=completing.completer(
        lambda table, typed, _: completing.best(
            typed, [c.name for c in table.all(Character) if c.holder.member == table.me.member]
        )
    )
)
any_sheet = app_commands.autocomplete(name=completing.names(Character))


class Characters(commands.GroupCog, name="character", description="Light character sheets"):
    @app_commands.command()
    async def new(self, interaction: Interaction, name: str) -> None:
        """Make a character at this table, and play them"""
        await play(interaction, characters.new, name)

    @app_commands.command()
    @own
    async def use(self, interaction: Interaction, name: str) -> None:
        """Switch to another of your characters"""
        await play(interaction, characters.use, name)

    @app_commands.command(name="set")
    async def set_traits(
        self,
        interaction: Interaction,
        traits: str | None = None,
        remove: str | None = None,
        character: str | None = None,
    ) -> None:
        """Set your character's traits

        Args:
            traits: Such as Dexterity 3, Brawl 2. A pasted sheet works too
            remove: Traits to take off the sheet, with commas
        """
        await play(interaction, characters.set_traits, traits, remove, character)

    @app_commands.command()
    @any_sheet
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """Show a sheet

        Args:
            name: Whose; yours by default
        """
        await peek(interaction, characters.show, name)

    @app_commands.command(name="list")
    async def show_all(self, interaction: Interaction) -> None:
        """List the characters at this table"""
        await ponder(interaction, lambda table: character_list(table.seen))

    @app_commands.command()
    @any_sheet
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete one of your characters, or as GM anyone's"""
        await play(interaction, characters.delete, name)
