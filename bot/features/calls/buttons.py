"""Handle a call's buttons, and its form."""

from bot.features.calls import cards, moves
from bot.interactions.presses import Press, makes_move, moves_or_asks
from bot.table.rights import ANYONE, GmOnly
from bot.table.table import Table


def _roll(table: Table, press: Press) -> None:
    whose = press.whose(argument=2)
    spends = press.args[1] == cards.SPENDING
    moves.answer(table, press.id, whose, press.values.get("number"), spends=spends)


HANDLERS = [
    moves_or_asks(
        cards.ROLL, ANYONE, _roll, lambda missing, press: cards.roll_form(missing, *press.args)
    ),
    makes_move(cards.ROLL_FORM, ANYONE, _roll),
    makes_move(
        cards.CLOSE,
        GmOnly("close a call"),
        lambda table, press: moves.close(table, press.id),
        in_place=True,
    ),
    makes_move(
        cards.RESULTS,
        GmOnly("see all the results of a secret call"),
        lambda table, press: moves.show_results(table, press.id),
    ),
]
