"""Build the buttons for a character's Stress and Edge, and for resetting Peril."""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card
from bot.games.keepers.moves.crew import ResetPeril, standing
from bot.games.keepers.trackers.crew import Keeper, edge_of, stress_of
from bot.table.seen import Seen

RELIEF = Button("heist.relief", "Spend an Edge on Stress")
RESET_PERIL = Button("heist.peril.reset", "Reset Peril")


def keeper_card(keeper: Keeper, view: Seen) -> Card:
    who = keeper.holder
    card = Card()
    if view.shows_sheet_of(who):
        card = card.but(headline=standing(view, keeper))
    if edge_of(view, who).left and stress_of(view, who).left:
        card = card.but(rows=((RELIEF(keeper.id),),))
    return card


def offer_reset(_: ResetPeril) -> ButtonRow:
    return (RESET_PERIL(),)
