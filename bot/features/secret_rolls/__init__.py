"""Make private and blind rolls, for any game."""

from bot.features.secret_rolls.buttons import HANDLERS
from bot.features.secret_rolls.cards import secret_roll_card
from bot.features.secret_rolls.moves import SecretRoll
from bot.interactions.manifest import Manifest

SECRET_DESCRIPTION = "private: you and the GMs see it. blind: only the GMs do"
"""The description of a roll's `secret` option."""

MANIFEST = Manifest(trackers=[SecretRoll], cards={SecretRoll: secret_roll_card}, buttons=HANDLERS)
