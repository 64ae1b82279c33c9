"""Character sheets. The kernel keeps them, since they say who is who."""

from bot.cards.help_page import HelpPage
from bot.features.characters.buttons import HANDLERS
from bot.features.characters.cards import offer_hand_over, sheet_card
from bot.features.characters.cog import Characters
from bot.interactions.manifest import Manifest
from bot.table.character import Character
from bot.table.npcs import MaybeMember

MANIFEST = Manifest(
    order=70,
    cards={Character: sheet_card},
    offers={MaybeMember: offer_hand_over},
    buttons=HANDLERS,
    cogs=[Characters],
    help=HelpPage.of(__name__, "characters"),
)
