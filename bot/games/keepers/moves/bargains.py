"""Strike Devil's Bargains: the player asks, the GM names a price, and the player answers.

A bargain buys a result for one Outcome of a roll, whatever its die shows. A `Heist` is one such
roll, and an Outcome is one thing at stake in it. In the stage "placing", the dice have fallen.
`Outdated` is a refusal that also shows the roll's card as it now stands.
"""

from bot.features.clocks.moves.clock_edits import find_or_start
from bot.features.clocks.moves.clock_ticks import advance, after_tick, take_back_ticks
from bot.features.clocks.moves.lookup import clocks_by_typed_name
from bot.features.clocks.trackers import Clock
from bot.games.keepers.moves import crew
from bot.games.keepers.moves.choices import worst_first
from bot.games.keepers.moves.confirmation import announce_change
from bot.games.keepers.moves.heist_text import BARGAIN_RESULTS
from bot.games.keepers.moves.lookup import find_heist, save_and_show
from bot.games.keepers.trackers.bargain import MAX_TICKS, Bargain, Payment, Price
from bot.games.keepers.trackers.crew import keeper_of, stress_of
from bot.games.keepers.trackers.heist import MAX_PAYMENTS, Heist
from bot.games.keepers.trackers.outcome import ClockLink, Outcome
from bot.table.refusal import Refusal
from bot.table.rights import shown_name
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.text import quote, read_name, read_number
from bot.table.typed import read_amount
from bot.table.values import PLAYERS, Person
from bot.table.view import View
from rules.keepers import STRESS_BOXES, Result


def suggested_stress(heist: Heist, result: Result) -> int:
    """Suggest a price: 1 Stress for a partial, 2 for a success, and 1 more after the dice fall."""
    stress = result.value  # PARTIAL is 1, and SUCCESS is 2.
    have_dice_fallen = heist.stage == "placing"
    if have_dice_fallen:
        stress += 1
    return stress


def results_worth_buying(view: View, heist: Heist, outcome: Outcome) -> list[Result]:
    """List the results, least first, for which a bargain would make the Outcome better."""
    return [result for result in BARGAIN_RESULTS if heist.is_worth_buying(view, outcome, result)]


def outcomes_to_bargain_for(view: View, heist: Heist) -> list[Outcome]:
    """List the Outcomes that a bargain could improve. After the dice, the worst is first."""
    outcomes = [outcome for outcome in heist.outcomes if results_worth_buying(view, heist, outcome)]
    if heist.stage == "placing":
        return worst_first(heist, outcomes)
    return outcomes


def require_outcomes_to_bargain_for(table: Table, heist: Heist) -> list[Outcome]:
    outcomes = outcomes_to_bargain_for(table, heist)
    if not outcomes:
        raise Outdated(
            "No result would be better, so there is nothing to bargain for.", heist, table.seen
        )
    return outcomes


def _require_worth_buying(view: View, heist: Heist, outcome: Outcome, result: Result) -> None:
    if not heist.is_worth_buying(view, outcome, result):
        raise Refusal(
            f"A bargain for {BARGAIN_RESULTS[result]} would change nothing on {outcome}. "
            "Choose another result or Outcome."
        )


def require_no_price_yet(table: Table, heist: Heist) -> None:
    """Refuse if the GM has named a price, which asking again would wipe."""
    bargain = heist.open_bargain(table)
    if bargain and bargain.price:
        raise Outdated(
            "The GM's offer stands. **Accept** or **Decline** it first.", heist, table.seen
        )


def ask(table: Table, heist_id: str, outcome_id: str, result: Result) -> None:
    """Ask the GM for a Devil's Bargain on an Outcome. A player's Bargain form calls this."""
    heist = find_heist(table, heist_id)
    require_no_price_yet(table, heist)
    outcome = heist.outcome(outcome_id)
    _require_worth_buying(table, heist, outcome, result)

    bargain = Bargain(outcome_id=outcome.id, guaranteed_result=result)
    save_and_show(table, heist.but(bargain=bargain))
    table.say.words(f"{shown_name(table, heist.holder)} asks for a Devil's Bargain.")
    table.to_history.words(f"It would buy {BARGAIN_RESULTS[result]} on {outcome}.")


def name_price(
    table: Table,
    heist_id: str,
    outcome_id: str,
    result: Result,
    *,
    stress: str | None,
    ticks: str | None,
    words: str | None,
) -> None:
    """Name the price of a Devil's Bargain, from what a GM typed in the Bargain form."""
    heist = find_heist(table, heist_id)
    table.entry.leave_undo_to_gms()  # A price is a GM's ruling.
    outcome = heist.outcome(outcome_id)
    _require_worth_buying(table, heist, outcome, result)

    stress_cost = read_number(stress or "0", "Stress", low=0, high=STRESS_BOXES)
    price_in_words = read_name(words, "price") if words else ""
    price = Price(stress=stress_cost, words=price_in_words)
    crew.require_room_for_stress(table, heist.holder, price.stress)
    if ticks:
        price = _with_ticks(table, price, ticks)

    bargain = Bargain(outcome_id=outcome.id, guaranteed_result=result, price=price)
    save_and_show(table, heist.but(bargain=bargain))

    public_price = price.describe(table.seen_by(PLAYERS))
    whole_price = price.describe(table)
    table.say.words(f"{table.me} offers a Devil's Bargain.")
    table.to_history.words(
        f"It buys {heist.holder} {BARGAIN_RESULTS[result]} on {outcome}, for {public_price}."
    )
    if whole_price != public_price:  # It ticks a clock that is hidden from the players.
        table.to_gms.verdict(f"The whole price is {whole_price}.")


def _with_ticks(table: Table, price: Price, typed: str) -> Price:
    """Add a clock and its ticks to a price, from text such as `Alarm 2`. A bare name is 1 tick.

    If no clock has that name, one is started.
    """
    amount = read_amount(typed, clocks_by_typed_name(table), unit="tick")
    if not amount.name:
        raise Refusal("Name the clock with its ticks, as in `Alarm 2`.")
    clock = find_or_start(table, amount.name)
    ticks = read_number(amount.number or "1", "Ticks", low=-MAX_TICKS, high=MAX_TICKS)
    return price.but(clock_link=ClockLink.to(clock), ticks=ticks)


def _require_priced_bargain(table: Table, heist: Heist, bargain_id: str) -> tuple[Bargain, Price]:
    """Refuse if the bargain that a button answers has lapsed; else return it and its price."""
    bargain = heist.bargain
    if bargain is None or bargain.id != bargain_id or bargain.price is None:
        raise Outdated("That bargain has lapsed, and is no longer on offer.", heist, table.seen)
    return bargain, bargain.price


def decline(table: Table, heist_id: str, bargain_id: str) -> None:
    heist = find_heist(table, heist_id)
    _require_priced_bargain(table, heist, bargain_id)
    save_and_show(table, heist.but(bargain=None))
    table.say.words(f"{shown_name(table, heist.holder)} declines the bargain.")


def accept(table: Table, heist_id: str, bargain_id: str) -> None:
    """Pay the bargain's price, and promise its Outcome the result that it buys."""
    heist = find_heist(table, heist_id)
    bargain, price = _require_priced_bargain(table, heist, bargain_id)
    would_improve_outcome = heist.open_bargain(table) is not None
    if not would_improve_outcome:
        raise Outdated("That bargain has lapsed: it would buy nothing now.", heist, table.seen)
    outcome = heist.outcome(bargain.outcome_id)
    heist = heist.but(bargain=None)

    # These two steps are taken for every price. If they were taken only for a price that ticks a
    # hidden clock, players could tell which prices do.
    table.entry.leave_undo_to_gms()
    table.reply.send_as_new_message()

    public_price = price.describe(table.seen_by(PLAYERS))
    if price.words:
        table.say.change(f"Price: {quote(price.words)}")

    payment = _pay(table, heist.holder, outcome, price)
    payments = (*heist.payments, payment)
    latest_payments = payments[-MAX_PAYMENTS:]  # It has room for two bargains on each Outcome.
    heist = heist.but(payments=latest_payments)  # They are kept for `refund`.
    result = bargain.guaranteed_result
    # A Push may later raise `promised_result`, while `bought_result` keeps what was paid for here.
    outcome = outcome.but(promised_result=result, bought_result=result)
    news = f"{shown_name(table, heist.holder)} takes the bargain."
    announce_change(table, heist.with_outcome(outcome), news)
    table.to_history.words(f"It buys {BARGAIN_RESULTS[result]} on {outcome}, for {public_price}.")


def _pay(table: Table, who: Person, outcome: Outcome, price: Price) -> Payment:
    """Charge a price, and return what was really paid, which is less if Stress or a clock fills."""
    stress_before = stress_of(table, who).points
    was_stressed = keeper_of(table, who).stressed
    crew.charge_stress(table, who, price.stress)

    ticks_paid = 0
    clock = price.clock(table)
    if clock:
        ticks_paid = _ticks_that_fit(clock, price.ticks)
        advance(table, clock, price.ticks)

    stress_paid = stress_of(table, who).points - stress_before
    made_stressed = keeper_of(table, who).stressed and not was_stressed
    real_price = price.but(stress=stress_paid, ticks=ticks_paid)
    return Payment(outcome_id=outcome.id, price=real_price, made_stressed=made_stressed)


def _ticks_that_fit(clock: Clock, ticks: int) -> int:
    """Return how far the clock would move. One that fills and starts again takes all the ticks."""
    after = after_tick(clock, ticks)
    has_started_again = after.laps != clock.laps
    if has_started_again:
        return ticks
    return after.filled - clock.filled


def refund(table: Table, heist: Heist, outcome: Outcome) -> None:
    """Give back what was paid for an Outcome that is dropped before the dice fall."""
    if outcome.promised_result == Result.FAILURE:  # No bargain was struck on it.
        return
    table.entry.leave_undo_to_gms()
    table.say.words(f"The bargain on {outcome} is off.")

    payments = [payment for payment in heist.payments if payment.outcome_id == outcome.id]
    for payment in payments:
        price = payment.price
        crew.relieve_stress(
            table, heist.holder, price.stress, clears_stressed=payment.made_stressed
        )
        clock = price.clock(table)
        if clock and price.ticks:
            take_back_ticks(table, clock, price.ticks)
