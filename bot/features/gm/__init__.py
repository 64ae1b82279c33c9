"""Manage who runs a table."""

from bot.cards.help_page import HelpPage
from bot.features.gm.cog import HANDLERS, Gm, offer_agree, offer_seat
from bot.interactions.manifest import Manifest
from bot.table.refusal import BecomeGm
from bot.table.rights import Agree

MANIFEST = Manifest(
    order=80,
    offers={BecomeGm: offer_seat, Agree: offer_agree},
    buttons=HANDLERS,
    cogs=[Gm],
    help=HelpPage.of(__name__, "gm"),
)
