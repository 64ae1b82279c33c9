"""Keep points that are spent and regained, for any game: Blood, Willpower, HP, Stress, Coin."""

from bot.features.secret_rolls.moves import Revealed
from bot.features.tracks.cards import tracks_card
from bot.features.tracks.cog import HANDLERS, Tracking
from bot.features.tracks.moves.setbacks import reveal_tracks
from bot.features.tracks.trackers import TrackSet
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(
    trackers=[TrackSet],
    cards={TrackSet: tracks_card},
    buttons=HANDLERS,
    cogs=[Tracking],
    # When a secret roll is revealed, the players also learn what it did to any track.
    reactions={Revealed: reveal_tracks},
)
