"""Build the buttons for a character's Stress and Edge, and for resetting Peril."""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card
from bot.games.keepers.moves.crew import ResetPeril, status_line
from bot.games.keepers.trackers.crew import Keeper, edge_of, stress_of
from bot.table.seen import Seen

RELIEVE_STRESS = Button("heist.relief", "Spend an Edge on Stress")
RESET_PERIL = Button("heist.peril.reset", "Reset Peril")


def keeper_card(keeper: Keeper, view: Seen) -> Card:
    """Show a character's Stress and Edge, and if they have both, a button to spend an Edge."""
    who = keeper.holder
    card = Card()
    if view.shows_sheet_of(who):
        card = card.but(headline=status_line(view, keeper))
    # If the sheet is private, the view has only those of its tracks that were posted here.
    if edge_of(view, who).points > 0 and stress_of(view, who).points > 0:
        row = (RELIEVE_STRESS(keeper.id),)
        card = card.but(rows=(row,))
    return card


def reset_peril_button(_: ResetPeril) -> ButtonRow:
    """Make the button that lets a GM reset Peril after `/heist episode`."""
    return (RESET_PERIL(),)
