"""The GM's progress clocks."""

from bot.cards.help_page import HelpPage
from bot.features.clocks.buttons import HANDLERS
from bot.features.clocks.cards import clock_card
from bot.features.clocks.cog import Clocks
from bot.features.clocks.trackers import Clock
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    order=50,
    trackers=[Clock],
    cards={Clock: clock_card},
    buttons=HANDLERS,
    cogs=[Clocks],
    help=HelpPage.of(__name__, "clocks"),
)
