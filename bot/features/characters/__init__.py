"""Character sheets. The kernel keeps them, since they say who is who."""

from bot.cards.help_page import HelpPage
from bot.features.characters.cards import sheet_card
from bot.features.characters.cog import Characters
from bot.interactions.manifest import Manifest
from bot.table.people import Character

MANIFEST = Manifest(
    order=70,
    cards={Character: sheet_card},
    cogs=[Characters],
    help=HelpPage.of(__name__, "characters"),
)
