"""Answer the button More. That is no move: it only adds buttons to the card that was pressed."""

from bot.cards.collapsing import BROUGHT_UP, MORE
from bot.cards.reply import fingerprint
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press
from bot.store.request import Request
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE
from bot.table.seen import Outdated
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS


async def _expand(request: Request, press: Press) -> Reply:
    table, pressed = await press.bot.store.look(request), press.interaction.message
    public = table.seen_by(PLAYERS)
    tracker = public.get(Tracker, press.id)
    if tracker is None or not tracker.is_open:
        raise Refusal("That card is out of date. `/board` has all that is still open.")
    card = press.bot.replies.card_of(tracker, public, is_brought_up=BROUGHT_UP in press.args)
    # A card that a press has superseded has lost its buttons, though a slow screen may show them.
    if fingerprint(card) != press.args[1] or not (pressed and pressed.components):
        raise Outdated("That card is out of date. This is how it stands.", tracker, table.seen)
    return Reply([], expands=card)


EXPAND = Handler(MORE, ANYONE, _expand)
