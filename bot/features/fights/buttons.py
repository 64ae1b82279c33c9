"""What the buttons of a fight do."""

from bot.cards.parts import Form
from bot.features.fights import cards, moves
from bot.interactions.presses import Press, makes_move, moves_or_asks, opens_form
from bot.table.table import Table


def _join(table: Table, press: Press) -> None:
    moves.join(table, press.id, press.values.get("number"))


def _ask_declaration(table: Table, press: Press) -> Form:
    fight = moves.present(table, press.id)
    return cards.declare_form(fight, moves.declarers(table, fight))


def _declare(table: Table, press: Press) -> None:
    whose = press.values.get("who") or press.args[1]
    moves.declare(table, press.id, whose, press.values.get("words", ""))


HANDLERS = [
    moves_or_asks(cards.JOIN, _join, lambda missing, press: cards.join_form(missing, press.id)),
    makes_move(cards.JOIN_FORM, _join),
    opens_form(cards.DECLARE, _ask_declaration),
    makes_move(cards.DECLARE_FORM, _declare, in_place=True),
    makes_move(cards.NEXT, lambda table, press: moves.next_turn(table, *press.args)),
]
