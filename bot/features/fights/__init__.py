"""Turn order, for any game."""

from bot.cards.help_page import HelpPage
from bot.features.fights import moves
from bot.features.fights.buttons import HANDLERS
from bot.features.fights.cards import fight_card, offer_next
from bot.features.fights.cog import Fights
from bot.features.fights.trackers import Fight, NextTurn
from bot.interactions.manifest import Manifest
from bot.table.character import Deleted
from bot.table.timers import Overdue

MANIFEST = Manifest(
    order=45,
    trackers=[Fight],
    cards={Fight: fight_card},
    offers={NextTurn: offer_next},
    buttons=HANDLERS,
    cogs=[Fights],
    reactions={Deleted: moves.drop_deleted, Overdue: moves.pass_overdue},
    help=HelpPage.of(__name__, "fights"),
)
