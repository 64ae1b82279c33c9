"""Manage who runs a table."""

from bot.cards.help_page import HelpPage
from bot.features.gm.cog import HANDLERS, Gm, agree_buttons, become_gm_buttons
from bot.interactions.manifest import Manifest
from bot.table.first_gm import Agree
from bot.table.refusal import BecomeGm

MANIFEST = Manifest(
    order=80,  # Its place in `/help`, lowest first.
    # A reply may offer a next step, such as Become GM. These functions make the buttons for it.
    offers={BecomeGm: become_gm_buttons, Agree: agree_buttons},
    buttons=HANDLERS,
    cogs=[Gm],
    help=HelpPage.of(package=__name__, topic="gm"),
)
