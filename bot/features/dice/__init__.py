"""Roll dice that belong to no game."""

from bot.cards.dice import CARD_STYLE
from bot.cards.help_page import HelpPage
from bot.features.dice.cog import Roll
from bot.features.dice.moves import ROLLER
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Shortcut

MANIFEST = Manifest(
    order=60,  # Its place in `/help` and `/table`, lowest first.
    cogs=[Roll],
    # A choice behind Roll on the panel of `/play`. It asks for these options of `/roll` in a form.
    shortcuts=[
        Shortcut(
            label="Any dice",
            command="roll",
            fields=["dice", "secret", "note"],
            place="roll",
            game=ROLLER.name,
        )
    ],
    rollers=[ROLLER],  # How `/call`, macros and Roll again roll plain dice.
    house_rules=CARD_STYLE,  # Whether a table's cards show dice as pictures or as text.
    help=HelpPage.of(package=__name__, topic="dice"),
)
