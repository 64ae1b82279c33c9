"""Manage who runs a table."""

from bot.cards.help_page import HelpPage
from bot.features.gm.buttons import HANDLERS
from bot.features.gm.cards import offer_agree, offer_seat
from bot.features.gm.cog import Gm
from bot.interactions.manifest import Manifest
from bot.table.first_gm import Agree
from bot.table.refusal import BecomeGm

MANIFEST = Manifest(
    order=80,
    offers={BecomeGm: offer_seat, Agree: offer_agree},
    buttons=HANDLERS,
    cogs=[Gm],
    help=HelpPage.of(__name__, "gm"),
)
