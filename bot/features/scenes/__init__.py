"""Give a thread or a linked channel its own part of the table. The kernel keeps these scenes."""

from bot.features.scenes.cog import HANDLERS, Scenes, offer_end
from bot.features.scenes.moves import Ending
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(offers={Ending: offer_end}, buttons=HANDLERS, cogs=[Scenes])
