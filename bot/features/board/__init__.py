"""Show everything that is open at a table, at a glance."""

from bot.features.board.cog import HANDLERS, Board
from bot.features.board.pinned import BoardKeeper
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    buttons=HANDLERS,
    cogs=[Board],
    listeners=[BoardKeeper],  # Called after each saved change, to update the pinned boards.
)
