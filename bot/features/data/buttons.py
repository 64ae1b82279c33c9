"""Confirming an import or an erase."""

from bot.features.data import cards, transfer
from bot.interactions.delivery import Reply
from bot.interactions.playing import reply_to
from bot.interactions.presses import Handler, Press
from bot.store.transaction import Request


async def _confirm(request: Request, press: Press) -> Reply:
    played = await transfer.confirm(press.bot.store, request, press.args[0])
    return reply_to(press.bot, request, played)


HANDLERS = [Handler(cards.CONFIRM, _confirm)]
