"""Make, edit and show character sheets. The sheet's class is in `bot.table.character`."""

from bot.cards.help_page import HelpPage
from bot.features.characters.buttons import HANDLERS
from bot.features.characters.cards import (
    offer_blank,
    offer_edit,
    offer_hand_over,
    offer_keep,
    offer_post,
    offer_raise_or_boost,
    offer_rename_or_new,
    offer_sheet,
    sheet_card,
)
from bot.features.characters.cog import Characters
from bot.features.characters.moves.changes import RaiseOrBoost
from bot.features.characters.moves.lifecycle import PostSheet, ShowSheet
from bot.features.characters.moves.report import EditSheet, KeepRatings
from bot.features.characters.moves.sheet_edits import RenameOrNew
from bot.features.characters.reader.sheets import BlankSheet
from bot.features.characters.trackers import OfferedRatings, RenamedInForm
from bot.features.characters.vocabulary import ANY_GAME
from bot.interactions.manifest import Manifest
from bot.table.character import Character, MaybeMember, Npc
from bot.table.seen import SHEET_RULES

MANIFEST = Manifest(
    order=70,  # Its place in `/help`, `/odds` and `/table`, lowest first.
    trackers=[OfferedRatings, RenamedInForm],
    cards={Character: sheet_card, Npc: sheet_card},
    # A move may offer a next step. Each function here makes the buttons for one kind of offer.
    offers={
        MaybeMember: offer_hand_over,
        ShowSheet: offer_sheet,
        PostSheet: offer_post,
        BlankSheet: offer_blank,
        KeepRatings: offer_keep,
        RenameOrNew: offer_rename_or_new,
        EditSheet: offer_edit,
        RaiseOrBoost: offer_raise_or_boost,
    },
    vocabulary=ANY_GAME,  # The names and headings that a sheet of any game may have.
    house_rules=SHEET_RULES,  # The option of `/table rules` that says who may read a sheet.
    buttons=HANDLERS,
    cogs=[Characters],
    help=HelpPage.of(package=__name__, topic="characters"),
)
