"""Add Keepers in the Dark, with its heist rolls, Stress and Peril."""

from bot.cards.help_page import HelpPage
from bot.features.clocks.trackers import Clock
from bot.features.tracks.trackers import TracksChanged
from bot.games.keepers import cog
from bot.games.keepers.buttons import HANDLERS
from bot.games.keepers.cards.heist import heist_card
from bot.games.keepers.cards.track import keeper_card, reset_peril_button
from bot.games.keepers.house import HOUSE
from bot.games.keepers.moves.crew import ResetPeril, update_stressed
from bot.games.keepers.trackers.crew import Crew, Keeper
from bot.games.keepers.trackers.harm import Harmed
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.vocabulary import VOCABULARY
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import NameOf, Shortcut

MANIFEST = Manifest(
    order=20,  # Its place in `/help`, `/odds` and `/table`, lowest first.
    trackers=[Heist, Keeper, Crew, Harmed],
    cards={Heist: heist_card, Keeper: keeper_card},
    buttons=HANDLERS,
    cogs=[cog.Heists],
    # The game's Roll button on the panel of `/play`. It asks for these options in a form, where
    # `NameOf` is a menu of the clocks' names.
    shortcuts=[
        Shortcut(
            label="Heist",
            command="heist roll",
            fields=["action", "dots", "goal", "consequence", NameOf("consequence_clock", Clock)],
            place="roll",
            game=HOUSE.key,
        )
    ],
    odds=[cog.odds],
    # By event, such as a change to a character's tracks: what the game does in the same move.
    reactions={TracksChanged: update_stressed},
    # By next step that a move may offer: the function that makes its button.
    offers={ResetPeril: reset_peril_button},
    house_rules=HOUSE,
    vocabulary=VOCABULARY,
    help=HelpPage.of(package=__name__, topic="heist"),
)
