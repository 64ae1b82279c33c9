"""Define the buttons that end a scene."""

from bot.cards.buttons import Button, ButtonRow
from bot.features.scenes.moves import Ending

END = Button("scene.end", "Confirm", "danger")
CLOSE = Button("scene.close", "Close them", "danger")


def offer_end(offer: Ending) -> ButtonRow:
    buttons = []
    if offer.can_pass:
        buttons.append(END(offer.scene_id, offer.fingerprint))
    if offer.has_open_things:
        buttons.append(CLOSE(offer.scene_id, offer.fingerprint))
    return tuple(buttons)
