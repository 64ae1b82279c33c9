"""Provide `/play`, a private panel from which a whole evening can be played."""

from bot.features.play.buttons import HANDLERS
from bot.features.play.cards import Reopen, reopen_button
from bot.features.play.cog import Play
from bot.interactions.manifest import Manifest

# When a form is refused, the reply offers to `Reopen` it, and `reopen_button` makes that button.
MANIFEST = Manifest(buttons=HANDLERS, cogs=[Play], offers={Reopen: reopen_button})
