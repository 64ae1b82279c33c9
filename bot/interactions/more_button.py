"""Answer the button More, which stores nothing and only shows a card's hidden buttons."""

from bot.cards.more_button import BROUGHT_UP, MORE, buttons_fingerprint
from bot.interactions.delivery import Reply
from bot.interactions.presses import CARD_IS_OUT_OF_DATE, Handler, Press
from bot.store.request import Request
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE
from bot.table.seen import OUT_OF_DATE, Outdated
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS

FINGERPRINT_ARGUMENT = 1  # Its index among the button's arguments.


async def _expand(request: Request, press: Press) -> Reply:
    """Show all the buttons of a tracker's public card, or refuse if the card is out of date.

    The button's arguments are the tracker's id, a fingerprint (a hash) of the buttons that the card
    had, and `BROUGHT_UP` if somebody asked to see the card, rather than a move showing it.
    """
    table = await press.bot.store.read_table(request)
    public = table.seen_by(PLAYERS)
    tracker = public.get(Tracker, press.id)
    if tracker is None or not tracker.is_open:
        raise Refusal(CARD_IS_OUT_OF_DATE)
    is_brought_up = BROUGHT_UP in press.args
    card = press.bot.replies.card_of(tracker, public, is_brought_up=is_brought_up)
    present_fingerprint = buttons_fingerprint(card.rows)
    pressed_fingerprint = press.args[FINGERPRINT_ARGUMENT]
    # If they differ, this refuses and shows the present card.
    table.require_as_shown(tracker, pressed=pressed_fingerprint, present=present_fingerprint)

    # An earlier press may have removed the card's buttons, while a slow app still showed them.
    message = press.interaction.message
    if message is None or not message.components:
        raise Outdated(OUT_OF_DATE, tracker, table.seen)
    return Reply(cards=[], expanded_card=card)  # The pressed message gains this card's buttons.


EXPAND = Handler(MORE, ANYONE, _expand)
