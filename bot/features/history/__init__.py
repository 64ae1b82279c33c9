"""Reading what happened at a table, and undoing it."""

from bot.features.history.buttons import HANDLERS
from bot.features.history.cog import History
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(buttons=HANDLERS, cogs=[History])
