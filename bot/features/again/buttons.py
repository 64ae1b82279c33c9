"""Handle the Roll again button."""

from bot.features.again import cards, moves
from bot.interactions.presses import makes_move
from bot.table.rights import HOLDER

HANDLERS = [
    makes_move(cards.ROLL_AGAIN, HOLDER, lambda table, press: moves.roll_again(table, press.id))
]
