"""Change traits for a while, in any game: a vampire raises Dexterity, or a werewolf shifts form."""

from bot.features.boosts.cog import HANDLERS, Boosting, end_boosts_button
from bot.features.boosts.moves import EndBoosts, offer_to_end
from bot.features.boosts.trackers import Boosts
from bot.features.fights.trackers import FightOver
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    trackers=[Boosts],
    offers={EndBoosts: end_boosts_button},  # An offer is a next step, shown as a button.
    buttons=HANDLERS,
    cogs=[Boosting],
    reactions={FightOver: offer_to_end},  # When a fight ends, its reply offers to end the boosts.
)
