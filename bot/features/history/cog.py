"""Define `/history`, `/undo` and `/stats`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.history import entry_search
from bot.features.history.buttons import page_of_history
from bot.features.history.cards import entries as cards
from bot.features.history.cards.stats import stats_card
from bot.features.history.undo_redo import undo_entry
from bot.interactions.autocomplete import completer_of_names
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import Option, options
from bot.interactions.requests import person
from bot.interactions.slash import respond
from bot.interactions.work import reply_to
from bot.store.request import Request
from bot.table.text import searchable
from bot.table.tracker import Tracker

# The searched words are stored in the page buttons' ids, which Discord limits to 100 characters.
# Those ids also hold the page and a member's id.
MAX_SEARCH_LENGTH = 28


class History(commands.Cog):
    @app_commands.command()
    @options(
        about=Option(
            "Only entries that hold this name or these words", completer_of_names(Tracker)
        ),
        member="Only entries by or about this member",
        entry="One entry in full, by its number",
    )
    async def history(
        self,
        interaction: Interaction,
        about: str | None = None,
        member: discord.User | None = None,
        entry: str | None = None,
    ) -> None:
        """Read what has happened at this table"""
        if entry is None:
            await respond(interaction, _show_first_page, about, member)
        else:
            await respond(interaction, _show_entry, entry)

    @app_commands.command()
    @options(entry="Its number, as under its card or in /history; the last by default")
    async def undo(self, interaction: Interaction, entry: str | None = None) -> None:
        """Reverse one entry of the history: a GM any, a player their own but no roll"""
        await respond(interaction, _undo, entry)

    @app_commands.command()
    @options(member="Only this member's dice")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """Compare the faces rolled here with what fair dice would give"""
        await respond(interaction, _show_stats, member)


async def _show_first_page(
    interaction: Interaction, request: Request, about: str | None, member: discord.User | None
) -> Reply:
    words = searchable(about or "")[:MAX_SEARCH_LENGTH]
    member_id = member.id if member else None
    return await page_of_history(interaction.client, request, page=0, member=member_id, words=words)


async def _show_entry(interaction: Interaction, request: Request, label: str) -> Reply:
    store = interaction.client.store
    table = await store.read_table(request)
    # An entry's label is the number that members see, such as "12".
    _revision, entry = await entry_search.find_by_label(store, table, label)
    where_it_is_read = cards.Here(request.server, request.channel)
    return Reply([cards.entry_card(entry, where_it_is_read)])


async def _undo(interaction: Interaction, request: Request, label: str | None) -> Reply:
    bot = interaction.client
    result = await undo_entry(bot.store, request, label=label)
    return reply_to(bot, request, result)


async def _show_stats(
    interaction: Interaction, request: Request, member: discord.User | None
) -> Reply:
    member_id = member.id if member else None
    faces_by_die = await entry_search.count_faces(interaction.client, request, member_id)
    who = person(member) if member else None
    return Reply([stats_card(faces_by_die, who)])
