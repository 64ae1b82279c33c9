"""`/character`."""

from collections.abc import Mapping

from discord import app_commands
from discord.app_commands import Namespace
from discord.ext import commands

from bot.features.characters import moves
from bot.features.characters.cards import character_list
from bot.interactions.bot import Interaction
from bot.interactions.completing import best, completer, names
from bot.interactions.options import CHARACTER, NAME, Option, options
from bot.interactions.playing import look, play, show_card
from bot.table.character import Character, characters_of
from bot.table.table import Table


@completer
def own_sheets(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    own = (sheet for sheet in table.all(Character) if sheet.holder.member == table.me.member)
    return best(typed, [sheet.name for sheet in own])


@completer
def deletable(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    sheets = table.all(Character) if table.is_gm else characters_of(table, table.me.member)
    return best(typed, [sheet.name for sheet in sheets])


class Characters(commands.GroupCog, name="character", description="Light character sheets"):
    @app_commands.command()
    @options(name=NAME)
    async def new(self, interaction: Interaction, name: str) -> None:
        """Make a character at this table, and play them"""
        await play(interaction, moves.new, name)

    @app_commands.command()
    @options(name=Option(NAME, own_sheets))
    async def use(self, interaction: Interaction, name: str) -> None:
        """Switch to another of your characters"""
        await play(interaction, moves.use, name)

    @app_commands.command(name="set")
    @options(
        traits="Such as Dexterity 3, Brawl 2. A pasted sheet works too",
        remove="Traits to take off the sheet, with commas",
        character=CHARACTER,
    )
    async def set_traits(
        self,
        interaction: Interaction,
        traits: str | None = None,
        remove: str | None = None,
        character: str | None = None,
    ) -> None:
        """Set your character's traits"""
        await play(interaction, moves.set_traits, traits, remove, character)

    @app_commands.command()
    @options(name=Option("Whose; yours by default", names(Character)))
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """Show a sheet"""
        await look(interaction, moves.show, name)

    @app_commands.command(name="list")
    async def show_all(self, interaction: Interaction) -> None:
        """List the characters at this table"""
        await show_card(interaction, character_list)

    @app_commands.command()
    @options(name=Option(NAME, deletable))
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete one of your characters, or as GM anyone's"""
        await play(interaction, moves.delete, name)
