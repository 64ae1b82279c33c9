"""Keep the GM's progress clocks."""

from bot.cards.help_page import HelpPage
from bot.features.clocks.buttons import HANDLERS
from bot.features.clocks.cards import clock_card, list_draft_card, turn_draft_card
from bot.features.clocks.cog import Clocks
from bot.features.clocks.moves.clock_ticks import tick_when_due
from bot.features.clocks.trackers import Clock, ListDraft, TurnDraft
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import Shortcut
from bot.table.timers import FallsDue

MANIFEST = Manifest(
    order=50,  # Its place in `/help`, lowest first.
    trackers=[Clock, TurnDraft, ListDraft],
    cards={Clock: clock_card, TurnDraft: turn_draft_card, ListDraft: list_draft_card},
    reactions={FallsDue: tick_when_due},  # A timer ticks a clock that has `every`, such as 1d.
    buttons=HANDLERS,
    cogs=[Clocks],
    # Its button for `/play`, which asks for these options in a form.
    shortcuts=[
        Shortcut(
            label="Clock", command="clock new", fields=["name", "segments", "visibility", "shared"]
        )
    ],
    help=HelpPage.of(__name__, "clocks"),
)
