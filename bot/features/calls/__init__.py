"""Let a GM call for a roll, which each player makes by pressing one button."""

from collections.abc import Sequence

from bot.features.calls import moves
from bot.features.calls.cards import call_card
from bot.features.calls.cog import HANDLERS, call_cog
from bot.features.calls.trackers import Call
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Members, Shortcut
from bot.table.character import Deleted


def _manifest(others: Sequence[Manifest]) -> Manifest:
    """Build this package's manifest. `/call` offers each game that another package rolls for."""
    games = []
    for manifest in others:
        games += [roller.name for roller in manifest.rollers]
    return Manifest(
        trackers=[Call],
        cards={Call: call_card},
        buttons=HANDLERS,
        cogs=[call_cog(games)],
        shortcuts=[  # Buttons in `/play` that ask for these options and then run the command.
            Shortcut(
                label="Call",
                command="call",
                fields=["roll", Members("who"), "target", "game", "secret"],
                is_for_gms=True,
            )
        ],
        # When a character is deleted, no call waits for them any longer.
        reactions={Deleted: moves.drop_deleted},
        # A call closes when it is overdue, or waits only for players who are away.
        skip_absent={Call: moves.skip_absent},
    )


MANIFEST = _manifest  # The function itself, which is called once the other packages are loaded.
