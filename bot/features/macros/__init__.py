"""Keep a character's saved rolls."""

from bot.features.macros.cog import Macro
from bot.features.macros.moves import Macros
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(trackers=[Macros], cogs=[Macro])
