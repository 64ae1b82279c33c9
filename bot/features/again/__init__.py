"""Offer Roll again on the plain rolls of any game."""

from bot.features.again.buttons import HANDLERS
from bot.features.again.cards import offer_button
from bot.features.again.moves import RollAgain
from bot.features.again.trackers import Again
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(trackers=[Again], offers={RollAgain: offer_button}, buttons=HANDLERS)
