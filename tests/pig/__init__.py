"""Pig: the smallest whole game. docs/extending.md walks through it."""

from bot.cards.help_page import HelpPage
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Shortcut
from tests.pig import buttons, cards, cog, moves
from tests.pig.house import HOUSE
from tests.pig.trackers import Pot

MANIFEST = Manifest(
    trackers=[Pot],
    cards={Pot: cards.pot_card},
    offers={moves.PractiseAgain: cards.practice_buttons},
    buttons=buttons.HANDLERS,
    cogs=[cog.Pig],
    shortcuts=[
        Shortcut("Pig", "pig", place="roll", game=HOUSE.key),
        Shortcut("Practice", "practise", fields=["dice"]),
    ],
    odds=[cog.odds],
    house_rules=HOUSE,
    help=HelpPage.of(__name__, "pig"),
)
