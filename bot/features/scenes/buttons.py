"""Handle the two buttons that end a scene."""

from bot.features.scenes import cards, moves
from bot.interactions.presses import makes_move
from bot.table.rights import GmOnly

ENDS_SCENE = GmOnly("end a scene")

HANDLERS = [
    makes_move(
        cards.END, ENDS_SCENE, lambda table, press: moves.end(table, press.id, press.fingerprint)
    ),
    makes_move(
        cards.CLOSE,
        ENDS_SCENE,
        lambda table, press: moves.close(table, press.id, press.fingerprint),
    ),
]
