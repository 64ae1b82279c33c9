"""Build the card of a secret roll."""

from bot.cards.buttons import Button
from bot.cards.parts import Card
from bot.features.secret_rolls.moves import SecretRoll
from bot.table.seen import Seen

SHOW = Button("secret.show", "Show")
REVEAL = Button("secret.reveal", "Reveal")


def secret_roll_card(roll: SecretRoll, view: Seen) -> Card:
    """Give the card one button: Reveal if its audience can read the roll, or else Show.

    Reveal makes the roll public. Show repeats it in private, if whoever presses may read it.
    The card has no text of its own, since the move says the roll's lines.
    """
    if roll.revealed:
        return Card()  # No button is left to press.
    is_readable = bool(roll.lines)  # A card gets only the lines that its audience may read.
    button = REVEAL if is_readable else SHOW
    row = (button(roll.id),)
    return Card(colour="grey", rows=(row,))
