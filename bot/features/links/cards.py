"""Define the buttons with which a private thread chooses its table."""

from bot.cards.buttons import Button, ButtonRow
from bot.table.refusal import ChooseTable

AS_SCENE = Button("thread.scene", "Play as a scene", "primary")
SEPARATE = Button("thread.separate", "Separate table")


def offer_tables(_: ChooseTable) -> ButtonRow:
    return AS_SCENE(), SEPARATE()
