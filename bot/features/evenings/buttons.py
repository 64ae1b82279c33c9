"""Handle a wrap-up's Publish button."""

from bot.features.evenings import cards
from bot.features.evenings.moves import wrapping
from bot.features.evenings.reading import read_digest
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press
from bot.interactions.work import run_move
from bot.store.request import Request
from bot.table.rights import GmOnly


async def _publish(request: Request, press: Press) -> Reply:
    table = await press.bot.store.look(request)
    digest = await read_digest(press.bot, request, table, is_recap=False)
    return await run_move(
        press.bot, request, lambda it: wrapping.publish(it, digest, press.id, press.fingerprint)
    )


HANDLERS = [Handler(cards.PUBLISH, GmOnly("publish a wrap-up"), _publish)]
