"""What the board's buttons do."""

from bot.features.board import cards
from bot.interactions.presses import turns_page

HANDLERS = [turns_page(cards.PAGE, cards.board)]
