"""Build the card of a secret roll."""

from bot.cards.buttons import Button
from bot.cards.parts import Card
from bot.features.secret_rolls.moves import SecretRoll
from bot.table.seen import Seen

SHOW = Button("secret.show", "Show")
REVEAL = Button("secret.reveal", "Reveal")


def secret_roll_card(roll: SecretRoll, view: Seen) -> Card:
    if roll.revealed:
        return Card()
    button = REVEAL if roll.lines else SHOW
    return Card(colour="grey", rows=((button(roll.id),),))
