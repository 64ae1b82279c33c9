"""Add Metaforce, with its checks, Complications and Contingencies."""

from bot.cards.help_page import HelpPage
from bot.games.metaforce.buttons import HANDLERS
from bot.games.metaforce.cards import give_damage_button, hit_card, metaphor_buttons
from bot.games.metaforce.cog import check
from bot.games.metaforce.cog.complication import Complications
from bot.games.metaforce.cog.contingency import Contingencies
from bot.games.metaforce.house import HOUSE
from bot.games.metaforce.moves.checks import ROLLER
from bot.games.metaforce.moves.contingencies import WhichMetaphor, convert_sheet_traits
from bot.games.metaforce.moves.damage import GiveDamage
from bot.games.metaforce.trackers import Complication, Contingency, Hit
from bot.games.metaforce.vocabulary import VOCABULARY
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Checkboxes, Shortcut
from bot.table.character import TraitsChanged

MANIFEST = Manifest(
    order=30,  # Its place in `/help`, `/odds` and `/table`, lowest first.
    trackers=[Complication, Contingency, Hit],
    cards={Hit: hit_card},
    cogs=[check.Check, Complications, Contingencies],
    # The game's Roll button on the panel of `/play`. It asks for these options in a form.
    shortcuts=[
        Shortcut(
            label=HOUSE.title,
            command="check",
            fields=["bonus", "target", Checkboxes(("proficient",)), "complications", "against"],
            place="roll",
            game=HOUSE.key,
        )
    ],
    buttons=HANDLERS,
    # The buttons for each next step that a reply may offer.
    offers={WhichMetaphor: metaphor_buttons, GiveDamage: give_damage_button},
    reactions={TraitsChanged: convert_sheet_traits},
    odds=[check.odds],
    house_rules=HOUSE,
    rollers=[ROLLER],
    vocabulary=VOCABULARY,
    help=HelpPage.of(__name__, "metaforce"),
)
