"""The Roll again button."""

from bot.cards.buttons import Button, Row
from bot.features.again.trackers import Again

ROLL_AGAIN = Button("roll.again", "Roll again")


def offer_button(again: Again) -> Row:
    return (ROLL_AGAIN(again.id),)
