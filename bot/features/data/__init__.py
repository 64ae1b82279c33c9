"""Export, import and erase a table, so that its members stay in control of their data."""

from bot.features.data import cog
from bot.features.data.buttons import HANDLERS
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    order=92,  # Its place among the subcommands of `/table`, lowest first.
    buttons=HANDLERS,
    table_commands=[cog.export, cog.import_table, cog.erase],
)
