"""What the board's buttons do."""

from bot.features.board import cards
from bot.interactions.presses import brings_up, turns_page

HANDLERS = [turns_page(cards.PAGE, cards.board), brings_up(cards.BRING_UP)]
