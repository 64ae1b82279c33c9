"""The offer of the empty seat."""

from bot.cards.buttons import Button, Row
from bot.table.refusal import NoGm

BECOME_GM = Button("gm.claim", "Become GM", "primary")


def offer_seat(refusal: NoGm) -> Row:
    return (BECOME_GM(),)
