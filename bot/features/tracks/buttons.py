"""Handle a track's −1 and +1 buttons."""

from bot.features.tracks import cards
from bot.features.tracks.moves import changing
from bot.interactions.presses import Press, makes_move
from bot.table.rights import HOLDER
from bot.table.table import Table


def _step(table: Table, press: Press) -> None:
    _, points_id, by = press.args
    changing.step(table, press.id, points_id, int(by))


HANDLERS = [makes_move(cards.STEP, HOLDER, _step)]
