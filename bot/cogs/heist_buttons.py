"""The buttons of the heist card, and the forms behind them."""

from collections.abc import Callable

from bot.cards import heist_forms as forms
from bot.cards.card import Form
from bot.play.keepers import bargains, building, crew, helping, placing, rulings
from bot.play.keepers.heist import at_stage, own
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.wire.buttons import Press, moves, opens
from rules.keepers import Kind, Result, Source


def updates(action: str) -> Callable[[Callable[[Table, Press], None]], None]:
    return lambda move: moves(f"heist.{action}", move, in_place=True)


def _number(press: Press, field: str) -> int | None:
    return int(press.values[field]) if field in press.values else None


moves("heist.roll", lambda table, press: placing.roll(table, press.id))
moves("heist.confirm", lambda table, press: placing.confirm(table, press.id))
moves("heist.relief", lambda table, press: crew.spend_edge_on_stress(table, press.id))
updates("assist")(lambda table, press: helping.assist(table, press.id))
updates("edge")(lambda table, press: helping.spend_edge(table, press.id))
updates("cancel")(lambda table, press: building.cancel(table, press.id, "before"))
updates("back")(lambda table, press: building.cancel(table, press.id, "placing"))
updates("decline")(lambda table, press: building.decline(table, press.id, press.args[1]))
updates("accept")(lambda table, press: bargains.answer(table, press.id, press.args[1], accept=True))
updates("refuse")(
    lambda table, press: bargains.answer(table, press.id, press.args[1], accept=False)
)

opens("heist.add", lambda t, press: forms.add_outcome(building.with_room(t, press.id), gm=t.is_gm))
opens("heist.improve", lambda table, press: forms.improve(own(table, press.id, "before")))
opens("heist.setup", lambda table, press: forms.setup(helping.for_setup(table, press.id)[0]))
opens("heist.gm", lambda table, press: forms.gm_panel(rulings.for_gm(table, press.id)))
opens("heist.move", lambda table, press: forms.move_die(own(table, press.id, "placing")))
opens("heist.crit", lambda table, press: forms.spend_crit(placing.with_crit(table, press.id)))


def _bargain_form(table: Table, press: Press) -> Form:
    heist = at_stage(table, press.id)
    if table.is_gm or (heist.bargain and table.never_had_gm):
        table.require_gm("name the price of a bargain", claim=False)
        return forms.price_bargain(heist)
    return forms.ask_bargain(own(table, press.id))


def _push_form(table: Table, press: Press) -> Form:
    heist = own(table, press.id, "placing")
    if not placing.pushable(heist):
        raise Refusal("Every Outcome is a success, or has been pushed once already.")
    return forms.push(heist, table.seen)


opens("heist.bargain", _bargain_form)
opens("heist.push", _push_form)


@updates("add.form")
def _add(table: Table, press: Press) -> None:
    *optional, kind = press.values["kind"].split()
    words, clock = press.values.get("words"), press.values.get("clock")
    building.add_outcome(
        table, press.id, Kind(kind), words, clock, _number(press, "effect"), bool(optional)
    )


@updates("improve.form")
def _improve(table: Table, press: Press) -> None:
    if press.values["source"] == forms.ABILITY_DIE:
        building.use_ability_die(table, press.id)
    else:
        building.improve(table, press.id, press.values["outcome"], Source(press.values["source"]))


@updates("setup.form")
def _setup(table: Table, press: Press) -> None:
    get = press.values.get
    helping.roll_setup(
        table, press.id, press.values["outcome"], get("action", ""), get("flashback"), get("note")
    )


@updates("gm.form")
def _rule(table: Table, press: Press) -> None:
    rulings.rule(
        table,
        press.id,
        press.values["outcome"],
        effect=_number(press, "effect"),
        ruling=press.values.get("ruling"),
        clock=press.values.get("clock"),
        extra=_number(press, "extra"),
    )


@updates("ask.form")
def _ask(table: Table, press: Press) -> None:
    bargains.ask(table, press.id, press.values["outcome"], Result(int(press.values["buys"])))


@updates("price.form")
def _price(table: Table, press: Press) -> None:
    price = {part: press.values.get(part) for part in ("stress", "ticks", "words")}
    buys = Result(int(press.values["buys"]))
    bargains.offer(table, press.id, press.values["outcome"], buys, **price)


@updates("move.form")
def _move(table: Table, press: Press) -> None:
    placing.move_die(table, press.id, press.values["outcome"], int(press.values["die"]))


@updates("crit.form")
def _crit(table: Table, press: Press) -> None:
    placing.spend_crit(table, press.id, press.values["outcome"])


@updates("push.form")
def _push(table: Table, press: Press) -> None:
    placing.push(table, press.id, press.values["outcome"], press.values["pay"])
