"""Handle the board's page buttons, and its menu that brings up a card."""

from bot.features.board import cards
from bot.interactions.presses import brings_up, turns_page
from bot.table.rights import ANYONE

HANDLERS = [turns_page(cards.PAGE, ANYONE, cards.board), brings_up(cards.BRING_UP, ANYONE)]
