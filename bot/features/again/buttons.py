"""Define the Roll again button, and handle it."""

from bot.cards.buttons import Button, ButtonRow
from bot.features.again import moves
from bot.features.again.moves import RollAgain
from bot.interactions.presses import makes_move
from bot.table.rights import HOLDER

ROLL_AGAIN = Button("roll.again", "Roll again")


def offer_button(offer: RollAgain) -> ButtonRow:
    return (ROLL_AGAIN(offer.again_id),)


HANDLERS = [makes_move(ROLL_AGAIN, HOLDER, lambda table, press: moves.roll_again(table, press.id))]
