"""Keep slow games moving, with reminders (nudges), deadlines, absences and scheduled events."""

from bot.features.pace import cog
from bot.features.pace.cards import nudge_button
from bot.features.pace.cog import HANDLERS
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    order=92,  # The place of its subcommands in `/table`, lowest first.
    on_any_card=nudge_button,  # Adds Nudge to other packages' cards.
    buttons=HANDLERS,
    table_commands=[cog.pace, cog.away],
)
