"""What the buttons of the clocks' cards do."""

from bot.features.clocks import cards, moves
from bot.interactions.presses import makes_move, turns_page

HANDLERS = [
    makes_move(
        cards.TICK,
        lambda table, press: moves.tick(table, press.id, int(press.args[1])),
        in_place=True,
    ),
    turns_page(cards.PAGE, cards.clock_list),
]
