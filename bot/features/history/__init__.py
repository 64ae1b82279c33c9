"""Show what happened at a table, and undo it."""

from bot.features.history.buttons import HANDLERS
from bot.features.history.cards.entries import offer_redo, offer_undo
from bot.features.history.cog import History
from bot.interactions.manifest import Manifest
from bot.table.undo import Redoable, Undoable

MANIFEST = Manifest(
    buttons=HANDLERS, cogs=[History], offers={Undoable: offer_undo, Redoable: offer_redo}
)
