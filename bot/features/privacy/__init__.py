"""Tell a member what is stored about them, and offer Forget me."""

from bot.features.privacy.cog import HANDLERS, Privacy
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(buttons=HANDLERS, cogs=[Privacy])
