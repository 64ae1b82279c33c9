"""Let several channels play at one table."""

from bot.features.links import cog
from bot.features.links.cog import HANDLERS, choose_table_buttons
from bot.interactions.manifest import Manifest
from bot.table.refusal import ChooseTable

MANIFEST = Manifest(
    order=91,  # Its place among the subcommands of `/table`, lowest first.
    # A private thread is asked whether it plays at its channel's table, or at one of its own.
    offers={ChooseTable: choose_table_buttons},
    buttons=HANDLERS,
    table_commands=[cog.link, cog.unlink],
)
