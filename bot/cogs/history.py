"""`/history`, `/recap`, `/undo` and `/stats`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import history as cards
from bot.play.tracker import Tracker
from bot.store import history
from bot.store.transaction import Request
from bot.wire import buttons, completing
from bot.wire.answering import answer
from bot.wire.buttons import Press
from bot.wire.delivery import Reply
from bot.wire.desk import Interaction
from bot.wire.origin import person
from bot.wire.playing import told

# The search travels in the page buttons' ids, which hold 100 characters.
MAX_SEARCH = 28


class History(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(about=completing.names(Tracker))
    async def history(
        self,
        interaction: Interaction,
        about: str | None = None,
        member: discord.User | None = None,
        entry: str | None = None,
    ) -> None:
        """Read what has happened at this table

        Args:
            about: Only entries that hold this name or these words
            member: Only entries by or about this member
            entry: One entry in full, by its number
        """

        async def work(request: Request) -> Reply:
            if entry is not None:
                found = await history.one(interaction.client.store, request, entry)
                return Reply([cards.one_entry(found, request.server)])
            search = history.searchable(about or "")[:MAX_SEARCH]
            return await _page(interaction, request, 0, member.id if member else None, search)

        await answer(interaction, work)

    @app_commands.command()
    async def recap(self, interaction: Interaction) -> None:
        """See what happened since you last acted, and what waits for you"""

        async def work(request: Request) -> Reply:
            store = interaction.client.store
            table, missed = await history.since_acting(store, request, cards.RECAPPED + 1)
            return Reply([cards.recap(missed, table.seen, table.audience, request.server)])

        await answer(interaction, work)

    @app_commands.command()
    async def undo(self, interaction: Interaction, entry: str | None = None) -> None:
        """Reverse one entry of the history: a GM any, a player their own but no roll

        Args:
            entry: Its number, as under its card or in /history; the last by default
        """

        async def work(request: Request) -> Reply:
            desk = interaction.client
            return told(desk, request, await history.undo(desk.store, request, entry))

        await answer(interaction, work)

    @app_commands.command()
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """Compare the faces rolled here with what fair dice would give

        Args:
            member: Only this member's dice
        """

        async def work(request: Request) -> Reply:
            store = interaction.client.store
            faces = await history.faces(store, request, member.id if member else None)
            return Reply([cards.stats(faces, person(member) if member else None)])

        await answer(interaction, work)


async def _page(
    interaction: Interaction, request: Request, page: int, member: int | None, search: str
) -> Reply:
    start = page * cards.PER_PAGE
    wanted = slice(start, start + cards.PER_PAGE + 1)
    entries = await history.search(interaction.client.store, request, member, search, wanted)
    return Reply([cards.history(entries, request.server, page, member, search)], in_place=True)


@buttons.handles("history")
async def _turn_page(request: Request, press: Press) -> Reply:
    page, member, search = press.args
    return await _page(press.interaction, request, int(page), int(member or 0) or None, search)
