"""Change traits for a while, in any game, as Blood in Dexterity or a werewolf's form does."""

from bot.features.boosts.cog import HANDLERS, Boosting, end_boosts_button
from bot.features.boosts.moves import EndBoosts, offer_to_end
from bot.features.boosts.trackers import Boosts
from bot.features.fights.trackers import FightOver
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    trackers=[Boosts],
    offers={
        EndBoosts: end_boosts_button
    },  # This makes the buttons when a reply offers to end boosts.
    buttons=HANDLERS,
    cogs=[Boosting],
    reactions={FightOver: offer_to_end},  # When a fight ends, its reply makes that offer.
)
