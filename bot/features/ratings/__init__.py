"""Look up the ratings that a character's rolls may use, and add up sums such as `dex+brawl`."""

from bot.features.ratings.unrated import Numbers
from bot.interactions.manifest import Manifest

MANIFEST = Manifest(trackers=[Numbers])
