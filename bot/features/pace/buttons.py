"""What Nudge does."""

from bot.features.pace import cards, moves
from bot.interactions.presses import makes_move

HANDLERS = [makes_move(cards.NUDGE, lambda table, press: moves.nudge(table, press.id))]
