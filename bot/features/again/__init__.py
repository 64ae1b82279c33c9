"""Offer Roll again on the plain rolls of any game."""

from bot.features.again.buttons import HANDLERS, offer_button
from bot.features.again.moves import Again, RollAgain
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(trackers=[Again], offers={RollAgain: offer_button}, buttons=HANDLERS)
