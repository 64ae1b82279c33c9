"""Define `/wrapup` and `/recap`, and handle Publish.

Each first reads a digest of what has changed lately, according to the table's journal. That must be
awaited, so it is done before `run_move`, which calls a function with the table and saves it.

With `is_recap`, the digest has what the actor may know, back to their own last move. Without, it is
for a wrap-up, and has what all players may know, back to the last wrap-up.
"""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.cards.parts import Card
from bot.features.evenings import cards
from bot.features.evenings.digest import Digest
from bot.features.evenings.journal_reader import read_digest
from bot.features.evenings.moves import wrapup_drafts
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import options
from bot.interactions.presses import Handler, Press
from bot.interactions.slash import respond
from bot.interactions.work import run_move
from bot.store.request import Request
from bot.table.rights import GmOnly
from bot.table.table import Table
from bot.table.waits import overdue_tracker_ids


class Evenings(commands.Cog):
    @app_commands.command()
    @options(
        changes="For each player's character, such as XP +3, Willpower +1, Blood -1",
        note="Your own words about the evening",
    )
    async def wrapup(
        self, interaction: Interaction, changes: str | None = None, note: str | None = None
    ) -> None:
        """GM: draft one card of what the evening changed, and hand out XP"""
        await respond(interaction, _draft_wrap_up, changes=changes, note=note)

    @app_commands.command()
    async def recap(self, interaction: Interaction) -> None:
        """See what waits for you, and what has changed since you last acted"""
        await respond(interaction, _recap)


async def _draft_wrap_up(
    interaction: Interaction, request: Request, changes: str | None, note: str | None
) -> Reply:
    bot = interaction.client
    table = await bot.store.read_table(request)
    digest = await read_digest(bot, request, table, is_recap=False)
    move = partial(wrapup_drafts.make_draft, digest=digest, changes=changes, note=note)
    return await run_move(bot, request, move)


async def _recap(interaction: Interaction, request: Request) -> Reply:
    bot = interaction.client
    table = await bot.store.read_table(request)
    digest = await read_digest(bot, request, table, is_recap=True)
    # `lay_out` calls `_recap_card` in a thread, since that goes through all the table's trackers.
    card = await bot.slow_jobs.lay_out(interaction.user.id, _recap_card, table, digest)
    return Reply([card])


def _recap_card(table: Table, digest: Digest) -> Card:
    ids_past_deadline = overdue_tracker_ids(table)
    return cards.recap(digest, view=table.seen, table_id=table.state.id, overdue=ids_past_deadline)


async def _publish(request: Request, press: Press) -> Reply:
    table = await press.bot.store.read_table(request)
    digest = await read_digest(press.bot, request, table, is_recap=False)
    move = partial(
        wrapup_drafts.publish,
        digest=digest,
        draft_id=press.id,
        draft_fingerprint=press.fingerprint,
    )
    return await run_move(press.bot, request, move)


HANDLERS = [Handler(cards.PUBLISH, GmOnly("publish a wrap-up"), _publish)]
