"""Handle the Nudge button."""

from bot.features.pace import cards
from bot.features.pace.moves import timing
from bot.interactions.presses import makes_move
from bot.table.rights import ANYONE

HANDLERS = [makes_move(cards.NUDGE, ANYONE, lambda table, press: timing.nudge(table, press.id))]
