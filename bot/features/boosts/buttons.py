"""Handle the End boosts button."""

from bot.features.boosts import cards, moves
from bot.interactions.presses import makes_move
from bot.table.rights import ANYONE

HANDLERS = [makes_move(cards.END, ANYONE, lambda table, press: moves.end_after(table, press.id))]
