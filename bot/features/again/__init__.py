"""Offer Roll again on the plain rolls of any game."""

from bot.features.again.buttons import HANDLERS, roll_again_button
from bot.features.again.moves import RepeatableRoll, RollAgain
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    trackers=[RepeatableRoll], offers={RollAgain: roll_again_button}, buttons=HANDLERS
)
