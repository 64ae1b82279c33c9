"""Define the Roll again button, and handle it."""

from bot.cards.buttons import Button, ButtonRow
from bot.features.again import moves
from bot.features.again.moves import RollAgain
from bot.interactions.presses import Press, makes_move
from bot.table.rights import HOLDER
from bot.table.table import Table

ROLL_AGAIN = Button(action="roll.again", label="Roll again")


def roll_again_button(offer: RollAgain) -> ButtonRow:
    """Return a row with the one button, which carries the id of the stored roll to repeat."""
    return (ROLL_AGAIN(offer.again_id),)


def _roll_again(table: Table, press: Press) -> None:
    moves.roll_again(table, press.id)


# With `HOLDER`, only someone who may act for the character who rolled can press the button.
HANDLERS = [makes_move(ROLL_AGAIN, HOLDER, _roll_again)]
