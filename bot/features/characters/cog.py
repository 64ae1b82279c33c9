"""Define the `/character` commands and their autocomplete.

`play` runs the function that it is given on the channel's table, and replies with the result.
`look` does the same for a function that changes nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Namespace
from discord.ext import commands

from bot.cards.parts import Card
from bot.features.characters.buttons import reply_with_form
from bot.features.characters.cards import character_list
from bot.features.characters.moves import lifecycle, sheet_edits
from bot.features.characters.reader.sheets import check_file, read_sheet, text_of
from bot.features.characters.reader.values import Reading
from bot.interactions.autocomplete import best_matches, completer
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import CHARACTER, NAME, Option, options
from bot.interactions.requests import downloaded
from bot.interactions.slash import look, play, respond, show_card
from bot.interactions.work import run_move
from bot.store.request import Request
from bot.table.character import Character, characters_of
from bot.table.games import Games, trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import fold, join_words

TRAITS = "Such as Dexterity 3, Brawl 2, Willpower 6/6. A pasted sheet works too"
FILE = "A sheet as text, Markdown, JSON, YAML or CSV, or a Foundry WoD20 actor"
AS_YOURSELF = "me"
"""The name to give `/character use` in order to play with no character."""


@completer
def own_sheets(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    names = [sheet.name for sheet in table.all(Character) if sheet.holder.member == table.me.member]
    return best_matches(typed, [*names, AS_YOURSELF])


@completer
def readable_sheets(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    seen = table.seen
    sheets = [sheet for sheet in seen.all(Character) if seen.shows_sheet_of(sheet.holder)]
    return best_matches(typed, _spellings(sheets))


@completer
def deletable_sheets(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    sheets = table.seen.all(Character) if table.is_gm else characters_of(table, table.me.member)
    return best_matches(typed, _spellings(sheets))


def _spellings(sheets: Sequence[Character]) -> list[str]:
    """Write each sheet's name as it must be typed.

    If an NPC and a player's character are both called Vera, `"Vera"` is the NPC and `@Vera` is the
    player's character.
    """
    npc_names = {fold(sheet.name) for sheet in sheets if sheet.holder.is_npc}
    players_names = {fold(sheet.name) for sheet in sheets if not sheet.holder.is_npc}
    shared_names = npc_names & players_names
    spellings = []
    for sheet in sheets:
        if fold(sheet.name) not in shared_names:
            spellings.append(sheet.name)
        elif sheet.holder.is_npc:
            spellings.append(f'"{sheet.name}"')
        else:
            spellings.append(f"@{sheet.name}")
    return spellings


@completer
def game_names(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    return best_matches(typed, _games_with_blank_sheets(table.games))


def _games_with_blank_sheets(games: Games) -> list[str]:
    return [vocabulary.name for vocabulary in games.vocabularies if vocabulary.blank_sheet]


async def read_file_and_traits(
    bot: Bot, request: Request, *, file: discord.Attachment | None, traits: str | None
) -> list[Reading]:
    """Parse the file and the typed traits, if given, into a `Reading` each.

    The parsing runs in a thread, since a sheet can be long.
    """
    games = bot.store.loader.games
    readings = []
    async with bot.slow_jobs.long_job(request):
        if file:
            check_file(file.filename, file.size)
            data = await downloaded(file)
            text = await bot.slow_jobs.compute(text_of, data)
            from_file = await bot.slow_jobs.compute(read_sheet, text, games)
            # A file may be old, so it must not reset points that were spent or earned since.
            readings.append(replace(from_file, keeps_points=True))
        if traits is not None:
            from_traits = await bot.slow_jobs.compute(read_sheet, traits, games)
            readings.append(from_traits)
    return readings


async def _set_or_open_form(
    interaction: Interaction,
    request: Request,
    *,
    traits: str | None,
    file: discord.Attachment | None,
    remove: str | None,
    character: str | None,
    game: str | None,
) -> Reply:
    """Change the sheet, or open its form if the options say nothing to change."""
    bot = interaction.client
    has_changes = traits is not None or file is not None or remove is not None
    if game:
        choices = _games_with_blank_sheets(bot.store.loader.games)
        if trait_key(game) not in map(trait_key, choices):  # This ignores case, spaces and hyphens.
            raise Refusal(f"There are blank sheets for {join_words(choices)}.")
        if has_changes:
            raise Refusal("`game` opens a blank sheet. Leave it out: I read any game's traits.")
    if not has_changes:
        return await reply_with_form(bot, request, character=character, game=game)

    readings = await read_file_and_traits(bot, request, file=file, traits=traits)

    def move(table: Table) -> None:
        sheet_edits.set_traits(table, readings, remove=remove, character=character)

    return await run_move(bot, request, move)


def _list_card(table: Table) -> Card:
    return character_list(table.seen, table.members)


class Characters(commands.GroupCog, name="character", description="Character sheets"):
    @app_commands.command()
    @options(name=NAME)
    async def new(self, interaction: Interaction, name: str) -> None:
        """Make a character at this table, and play them"""
        await play(interaction, lifecycle.new, name)

    @app_commands.command()
    @options(name=Option("Its name; me to play as yourself", own_sheets))
    async def use(self, interaction: Interaction, name: str) -> None:
        """Switch to another of your characters"""
        await play(interaction, lifecycle.use, name)

    @app_commands.command(name="set")
    @options(
        traits=TRAITS,
        file=FILE,
        remove="Traits, tracks or details to take off the sheet, with commas",
        character=CHARACTER,
        game=Option("Opens the form with that game's blank sheet", game_names),
    )
    async def set_traits(
        self,
        interaction: Interaction,
        traits: str | None = None,
        file: discord.Attachment | None = None,
        remove: str | None = None,
        character: str | None = None,
        game: str | None = None,
    ) -> None:
        """Add to your sheet; with no option, paste or edit it in a form"""
        await respond(
            interaction,
            _set_or_open_form,
            traits=traits,
            file=file,
            remove=remove,
            character=character,
            game=game,
        )

    @app_commands.command()
    @options(name=Option("Whose; yours by default", readable_sheets))
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """Read a sheet in private: your own, or as GM anyone's"""
        await look(interaction, lifecycle.show, name)

    @app_commands.command(name="list")
    async def show_all(self, interaction: Interaction) -> None:
        """List the characters at this table"""
        await show_card(interaction, _list_card)

    @app_commands.command()
    @options(name=Option(NAME, deletable_sheets))
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete one of your characters, or as GM anyone's"""
        await play(interaction, lifecycle.delete, name)
