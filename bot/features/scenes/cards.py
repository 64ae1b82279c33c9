"""The button that ends a scene."""

from bot.cards.buttons import Button, Row
from bot.features.scenes.moves import Ending

END = Button("scene.end", "Confirm", "danger")


def offer_end(offer: Ending) -> Row:
    return (END(offer.scene_id, offer.seal),)
