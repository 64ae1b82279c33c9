"""Handle a secret roll's Show and Reveal buttons."""

from bot.features.secret_rolls import cards, moves
from bot.interactions.presses import makes_move
from bot.table.rights import ANYONE

HANDLERS = [
    makes_move(cards.SHOW, ANYONE, lambda table, press: moves.show(table, press.id)),
    makes_move(cards.REVEAL, ANYONE, lambda table, press: moves.reveal(table, press.id)),
]
