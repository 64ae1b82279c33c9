"""Define the `/macro` commands and their autocomplete.

`play` runs a function on the table and saves what it changes. `look` runs one that only reads.
"""

from collections.abc import Mapping

from discord import app_commands
from discord.app_commands import Namespace
from discord.ext import commands

from bot.features.macros import moves
from bot.features.macros.moves import Macros
from bot.interactions.autocomplete import best_matches, completer
from bot.interactions.bot import Interaction
from bot.interactions.options import CHARACTER, CHARACTERS, NAME, Option, options
from bot.interactions.slash import look, play
from bot.table import rights
from bot.table.table import Table


@completer
def macro_names(table: Table, typed: str, other_options: Namespace) -> Mapping[str, str]:
    """Suggest the macros of the first character that the command names."""
    characters = rights.acting_as_several(table, other_options.character or None)
    names: list[str] = []
    for macro_set in table.held_by(Macros, characters[0]):  # A character has one set, or none.
        names.extend(macro_set.rolls.keys())
    return best_matches(typed, names)


class Macro(commands.GroupCog, name="macro", description="Saved rolls"):
    @app_commands.command(name="set")
    @options(
        name="What you will type in any dice field, such as sword",
        roll="Such as dex+melee spec, or 1d20+5, or an attack: dex+firearms damage 4 bullets",
        character=CHARACTERS,
    )
    async def store(
        self, interaction: Interaction, name: str, roll: str, character: str | None = None
    ) -> None:
        """Save a roll under a name"""
        await play(interaction, moves.store, name, roll, character)

    @app_commands.command(name="list")
    @options(character=CHARACTER)
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        """List your macros"""
        await look(interaction, moves.show, character)

    @app_commands.command()
    @options(name=Option(NAME, macro_names), character=CHARACTERS)
    async def remove(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        """Remove a macro"""
        await play(interaction, moves.remove, name, character)
