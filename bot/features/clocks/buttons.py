"""Handle the buttons of the clocks' cards.

`press.args` are the arguments in the button's id, and `press.id` is the first: the id of a clock or
a draft. `press.fingerprint` is a hash of what the card showed, so that a press on an outdated card
can be refused. With `in_place`, the reply replaces the card that was pressed.

A GM reviews two kinds of draft before publishing them: a list of new clocks, and a faction turn,
which ticks several clocks at once.
"""

from functools import partial

from bot.cards.parts import Form
from bot.features.clocks import cards
from bot.features.clocks.moves import clock_ticks, faction_turn, list_drafts
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press, makes_move, opens_form
from bot.interactions.slash import overview
from bot.store.request import Request
from bot.table.rights import ANYONE, GmOnly
from bot.table.table import Table

ADDS_CLOCKS = GmOnly("add clocks")
RUNS_FACTION_TURN = GmOnly("run a faction turn")


def _tick(table: Table, press: Press) -> None:
    segments = int(press.args[1])  # The button carries the clock's id, and then the amount.
    clock_ticks.tick(table, press.id, segments)


def _post_waiting_effects(table: Table, press: Press) -> None:
    """Answer Post, which publishes a full clock's effects, such as a text written in advance."""
    clock_ticks.post(table, press.id)


async def _show_page(request: Request, press: Press) -> Reply:
    """Answer Previous and Next. They carry a page, and a group's id if the list is of one group."""
    page = int(press.args[0])
    group_id = None
    if len(press.args) > 1:
        group_id = press.args[1]
    render = partial(cards.clock_list, group_id=group_id)
    return await overview(press.interaction, request, render, page)


def _publish_list(table: Table, press: Press) -> None:
    list_drafts.publish(table, press.id, press.fingerprint)


def _open_list_form(table: Table, press: Press) -> Form:
    draft = list_drafts.find_draft(table, press.id)
    return cards.list_form(draft)


def _change_list(table: Table, press: Press) -> None:
    # A long list comes in the fields "clocks", "clocks2" and so on, which sort in the form's order.
    texts = [press.values[field] for field in sorted(press.values)]
    list_drafts.change(table, press.id, "\n".join(texts))


def _publish_turn(table: Table, press: Press) -> None:
    faction_turn.publish(table, press.id, press.fingerprint)


def _settle_tie(table: Table, press: Press) -> None:
    """Record which of two racing clocks wins, when the turn fills both."""
    draft_id, winner_id = press.args
    faction_turn.settle_tie(table, draft_id, winner_id)


def _open_turn_form(table: Table, press: Press) -> Form:
    draft = faction_turn.find_draft(table, press.id)
    return cards.turn_form(draft, table.seen)


def _change_turn(table: Table, press: Press) -> None:
    text = press.values.get("moves", "")
    # The second argument says whether the form had room for all the draft's clocks.
    form_showed_all = press.args[1] == cards.ALL_CLOCKS
    faction_turn.change(table, press.id, text, form_showed_all=form_showed_all)


def _cancel_turn(table: Table, press: Press) -> None:
    faction_turn.cancel(table, press.id)


HANDLERS = [
    makes_move(cards.TICK, ANYONE, _tick, in_place=True),
    Handler(cards.PAGE, ANYONE, _show_page),
    makes_move(cards.POST, GmOnly("post what a clock did"), _post_waiting_effects),
    makes_move(cards.PUBLISH_LIST, ADDS_CLOCKS, _publish_list),
    opens_form(cards.CHANGE_LIST, ADDS_CLOCKS, _open_list_form),
    makes_move(cards.CHANGE_LIST_FORM, ADDS_CLOCKS, _change_list, in_place=True),
    makes_move(cards.PUBLISH_TURN, RUNS_FACTION_TURN, _publish_turn),
    makes_move(cards.WINS_TIE, RUNS_FACTION_TURN, _settle_tie, in_place=True),
    opens_form(cards.CHANGE_TURN, RUNS_FACTION_TURN, _open_turn_form),
    makes_move(cards.CHANGE_TURN_FORM, RUNS_FACTION_TURN, _change_turn, in_place=True),
    makes_move(cards.CANCEL_TURN, RUNS_FACTION_TURN, _cancel_turn, in_place=True),
]
