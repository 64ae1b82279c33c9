"""Build the buttons for a character's Stress and Edge, and for resetting Peril."""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card
from bot.games.keepers.moves.crew import ResetPeril
from bot.games.keepers.trackers.crew import Track
from bot.table.seen import Seen

RELIEF = Button("heist.relief", "Spend an Edge on Stress")
RESET_PERIL = Button("heist.peril.reset", "Reset Peril")


def track_card(track: Track, view: Seen) -> Card:
    rows = ((RELIEF(track.id),),) if track.edge and track.stress else ()
    return Card(rows=rows)


def offer_reset(_: ResetPeril) -> ButtonRow:
    return (RESET_PERIL(),)
