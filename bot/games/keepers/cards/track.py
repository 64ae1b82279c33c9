"""Build the buttons for a character's Stress and Edge, and for resetting Peril."""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card
from bot.games.keepers.moves.crew import ResetPeril, status_line
from bot.games.keepers.trackers.crew import Keeper, edge_of, stress_of
from bot.table.seen import Seen

RELIEVE_STRESS = Button("heist.relief", "Spend an Edge on Stress")
RESET_PERIL = Button("heist.peril.reset", "Reset Peril")


def keeper_card(keeper: Keeper, view: Seen) -> Card:
    """Show a character's Stress and Edge, with a button to trade them if they have some of each."""
    who = keeper.holder
    card = Card()
    if view.shows_sheet_of(who):
        card = card.but(headline=status_line(view, keeper))
    has_edge = edge_of(view, who).points > 0  # `left` is the points that a track has now.
    if has_edge and stress_of(view, who).points > 0:
        row = (RELIEVE_STRESS(keeper.id),)
        card = card.but(rows=(row,))
    return card


def reset_peril_button(_: ResetPeril) -> ButtonRow:
    """Make the button that lets a GM reset Peril after `/heist episode`."""
    return (RESET_PERIL(),)
