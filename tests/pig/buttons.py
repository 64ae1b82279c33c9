from bot.interactions.presses import makes_move
from bot.table.rights import HOLDER
from tests.pig import cards, moves

HANDLERS = [makes_move(cards.AGAIN, HOLDER, lambda table, press: moves.roll_again(table, press.id))]
