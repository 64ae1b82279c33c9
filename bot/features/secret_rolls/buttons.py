"""Handle a secret roll's Show and Reveal buttons."""

from bot.features.secret_rolls import cards, moves
from bot.interactions.presses import Press, makes_move
from bot.table.rights import ANYONE
from bot.table.table import Table


def _show(table: Table, press: Press) -> None:
    moves.show(table, roll_id=press.id)


def _reveal(table: Table, press: Press) -> None:
    moves.reveal(table, roll_id=press.id)


# Anyone may press these. Each move refuses a member who may not read the roll.
HANDLERS = [
    makes_move(cards.SHOW, ANYONE, _show),
    makes_move(cards.REVEAL, ANYONE, _reveal),
]
