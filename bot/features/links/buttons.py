"""Handle a private thread's choice of table."""

from bot.features.links import cards, linking
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press
from bot.interactions.requests import channel_name, parent_of_private_thread
from bot.interactions.work import reply_to, run_move
from bot.store.request import Request
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE


async def _parent_if_undecided(request: Request, press: Press) -> int:
    parent = parent_of_private_thread(press.interaction)
    if parent is None or await press.bot.store.has_table(request.channel):
        raise Refusal("This thread has its table by now. Type your command again.")
    return parent


async def _play_as_scene(request: Request, press: Press) -> Reply:
    parent = await _parent_if_undecided(request, press)
    played = await linking.link(press.bot.store, request, parent, channel_name(press.interaction))
    return reply_to(press.bot, request, played)


async def _play_apart(request: Request, press: Press) -> Reply:
    await _parent_if_undecided(request, press)
    return await run_move(press.bot, request, linking.start_separate_table)


# There is no table here yet to check a right at. Linking asks for a GM of the other one.
HANDLERS = [
    Handler(cards.AS_SCENE, ANYONE, _play_as_scene, at_table=False),
    Handler(cards.SEPARATE, ANYONE, _play_apart, at_table=False),
]
