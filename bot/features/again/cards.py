"""Define the Roll again button."""

from bot.cards.buttons import Button, ButtonRow
from bot.features.again.moves import RollAgain

ROLL_AGAIN = Button("roll.again", "Roll again")


def offer_button(offer: RollAgain) -> ButtonRow:
    return (ROLL_AGAIN(offer.again_id),)
