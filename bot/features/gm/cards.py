"""The offer of the empty seat."""

from bot.cards.buttons import Button, Row
from bot.table.refusal import EmptySeat

BECOME_GM = Button("gm.claim", "Become GM", "primary")


def offer_seat(offer: EmptySeat) -> Row:
    return (BECOME_GM(),)
