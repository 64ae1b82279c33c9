"""Handle Become GM, and Agree."""

from bot.features.gm import cards, moves
from bot.interactions.presses import makes_move
from bot.table import first_gm
from bot.table.rights import ANYONE

HANDLERS = [
    makes_move(cards.BECOME_GM, ANYONE, lambda table, _: moves.claim(table)),
    makes_move(cards.AGREE, ANYONE, lambda table, press: first_gm.agree(table, press.id)),
]
