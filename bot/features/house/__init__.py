"""Keep the house rules of every game, in one tracker and one command."""

from collections.abc import Sequence

from bot.features.house.cog import rules_command
from bot.interactions.manifest import Manifest
from bot.table.house import House


def _manifest(other_manifests: Sequence[Manifest]) -> Manifest:
    """Build this package's manifest, once the games and their house rules are loaded."""
    rule_sets = [manifest.house_rules for manifest in other_manifests if manifest.house_rules]
    house_class = House.subclass_for(rule_sets)  # The tracker that stores all their settings.
    return Manifest(
        order=90,  # The place of its subcommand in `/table`, lowest first.
        trackers=[house_class],
        table_commands=[rules_command(house_class)],
    )


MANIFEST = _manifest  # The loader calls this function with the other packages' manifests.
