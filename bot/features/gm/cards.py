"""Define the buttons that give a table its first GM."""

from bot.cards.buttons import Button, ButtonRow
from bot.table.first_gm import Agree
from bot.table.refusal import BecomeGm

BECOME_GM = Button("gm.claim", "Become GM", "primary")
AGREE = Button("gm.agree", "Agree", "primary")


def offer_seat(offer: BecomeGm) -> ButtonRow:
    return (BECOME_GM(),)


def offer_agree(offer: Agree) -> ButtonRow:
    return (AGREE(offer.request_id),)
