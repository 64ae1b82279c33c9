"""Handle the buttons on Metaforce's replies."""

from bot.games.metaforce.cards import PICK_METAPHOR
from bot.games.metaforce.moves.contingencies import pick_metaphor
from bot.interactions.presses import makes_move
from bot.table.rights import HOLDER

HANDLERS = [
    makes_move(PICK_METAPHOR, HOLDER, lambda table, press: pick_metaphor(table, *press.args))
]
