"""Confirm or cancel an import or an erase."""

from dataclasses import replace

from bot.cards.reply import notice
from bot.features.data import cards, transfer
from bot.features.data.confirmation import make_question, require_suitable_channel
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press
from bot.interactions.work import reply_to
from bot.store.request import Request
from bot.table.rights import GmOnly

REPLACES_TABLE = GmOnly("erase or import a table")


async def _confirm(request: Request, press: Press) -> Reply:
    """Carry out the import or erase, or ask again if the table has changed since the question.

    With `supersedes`, either reply takes the buttons off the card that was pressed.
    """
    bot = press.bot
    # The button is made as `CONFIRM(token, revision)`.
    token = press.args[0]  # It identifies the pending import or erase.
    revision_when_asked = press.args[-1]  # A table's revision goes up as people play.
    # Slow jobs queue here, and only one that `holds_file` in memory runs at a time. This one may
    # load an import, or export the table as a backup for a new question.
    async with bot.slow_jobs.long_job(request, holds_file=True):
        table = await bot.store.read_table(request)
        require_suitable_channel(press.interaction, table)
        try:
            result = await transfer.confirm(
                bot, request, token, revision_when_asked=revision_when_asked
            )
        except transfer.PlayedSince:
            new_question = await make_question(press.interaction, request, token)
            new_question = new_question.but(headline=cards.PLAYED_SINCE)
            return Reply([new_question], supersedes=True)
    reply = reply_to(bot, request, result)
    return replace(reply, supersedes=True)


async def _cancel(request: Request, press: Press) -> Reply:
    token = press.args[0]
    await transfer.cancel(press.bot, request, token)
    return Reply([notice("Cancelled. The table is as it was.")], in_place=True)


HANDLERS = [
    Handler(cards.CONFIRM, REPLACES_TABLE, _confirm),
    Handler(cards.CANCEL, REPLACES_TABLE, _cancel),
]
