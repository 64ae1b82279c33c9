from bot.interactions.presses import makes_move
from tests.pig import cards, moves

HANDLERS = [makes_move(cards.AGAIN, lambda table, press: moves.roll_again(table, press.id))]
