"""Handle the heist card's buttons, and the forms that they open.

`press.id` is the id of the roll (or the Keeper) that a button belongs to. `press.args` is that id
and any others in the button, and `press.values` is what was filled in on a form.
`press.fingerprint` is a hash of what the card showed, by which a move refuses an outdated press.
`table.seen` is the part of the table that the member who pressed may see.

A heist is one roll, with a die for each Outcome (a goal or a consequence). Its stage is "before"
until the dice fall, and then "placing", while the roller chooses which Outcome gets which die.
`find_heist` refuses if the roll is at another stage. An Outcome's Effect is how much it gains or
costs. A handler named `..._or_ask` acts at once if only one Outcome fits, or else returns a form.
"""

from bot.cards.parts import Form
from bot.games.keepers.cards import forms
from bot.games.keepers.cards import heist as card
from bot.games.keepers.cards.track import RELIEVE_STRESS, RESET_PERIL
from bot.games.keepers.moves import (
    aptitudes,
    bargains,
    confirmation,
    crew,
    crew_help,
    placement,
    preparation,
    rulings,
    setups,
)
from bot.games.keepers.moves.improvements import require_outcomes_to_improve
from bot.games.keepers.moves.lookup import find_heist
from bot.games.keepers.moves.preparation import TypedOutcome
from bot.games.keepers.trackers.heist import Heist
from bot.interactions.presses import Press, makes_move, moves_or_opens_form, opens_form
from bot.table.rights import ANYONE, HOLDER, GmOnly, require_player
from bot.table.table import Table
from rules.keepers import Kind, Result, Source

GM_PANEL_RIGHT = GmOnly("set Effects, Potency and extra dice")
APTITUDE_RIGHT = GmOnly("apply an Aptitude after the dice fall")


def _optional_number(press: Press, field: str) -> int | None:
    """Return the number that was picked in a form's menu, or None if it was left empty."""
    if field not in press.values:
        return None
    return int(press.values[field])


# The roller, before the dice fall


def _pick_action_form(table: Table, press: Press) -> Form:
    heist = find_heist(table, press.id, stage="before")
    return forms.pick_action(heist, table.seen)


def _pick_action(table: Table, press: Press) -> None:
    preparation.pick_action(table, press.id, press.values["action"], press.values.get("dots"))


def _add_outcome_form(table: Table, press: Press) -> Form:
    heist = find_heist(table, press.id, stage="before")
    preparation.require_room_for_outcome(heist)
    return forms.add_outcome(heist, is_gm=table.is_gm)


def _add_outcome(table: Table, press: Press) -> None:
    choice = press.values["kind"]  # "goal", "consequence" or "harm consequence"
    is_harm = choice.startswith("harm ")
    kind = choice.removeprefix("harm ")
    typed = TypedOutcome(
        Kind(kind), words=press.values.get("words"), clock_name=press.values.get("clock")
    )
    preparation.add_outcome(
        table,
        press.id,
        typed,
        effect=_optional_number(press, "effect"),
        is_optional="optional" in press.values,
        is_harm=is_harm,
    )


def _decline_outcome(table: Table, press: Press) -> None:
    heist_id, outcome_id = press.args
    preparation.decline_outcome(table, heist_id, outcome_id)


def _improve_form(table: Table, press: Press) -> Form:
    heist = find_heist(table, press.id, stage="before")
    outcomes = require_outcomes_to_improve(table, heist)
    return forms.improve(heist, outcomes, table.seen)


def _improve(table: Table, press: Press) -> None:
    """Use an Ability for one more die, or improve the Effect of the Outcome that was picked."""
    choice = press.values["source"]
    if choice == forms.ABILITY_DIE:
        preparation.use_ability_die(table, press.id)
        return
    source, _, name_on_sheet = choice.partition(":")  # Such as "Aptitude", or "Aptitude:Locks".
    preparation.improve(table, press.id, press.values["outcome"], Source(source), name_on_sheet)


def _use_ability_die(table: Table, press: Press) -> None:
    preparation.use_ability_die(table, press.id)


def _move_harm_or_ask(table: Table, press: Press) -> Form | None:
    """Let an injured roller change which Outcome's Effect their Harm makes worse."""
    heist = find_heist(table, press.id, stage="before")
    outcomes = preparation.outcomes_to_move_harm_to(table, heist)
    if len(outcomes) > 1:
        return forms.move_harm(heist, outcomes)
    preparation.move_harm(table, heist.id, outcomes[0].id)
    return None


def _move_harm(table: Table, press: Press) -> None:
    preparation.move_harm(table, press.id, press.values["outcome"])


def _cancel(table: Table, press: Press) -> None:
    preparation.cancel(table, press.id, stage="before")


def _roll(table: Table, press: Press) -> None:
    placement.roll(table, press.id, press.fingerprint)


# Help from the crew


def _assist(table: Table, press: Press) -> None:
    """Give another player's roll its one bonus die, which may cost the helper Stress."""
    crew_help.assist(table, press.id)


def _spend_edge(table: Table, press: Press) -> None:
    """Buy the bonus die with an Edge, which is a point that a character can spend."""
    crew_help.spend_edge(table, press.id)


def _withdraw_help(table: Table, press: Press) -> None:
    crew_help.withdraw(table, press.id)


def _setup_form(table: Table, press: Press) -> Form:
    """Ask for a Setup, which is a roll that another player makes to improve one Outcome."""
    heist = find_heist(table, press.id, stage="before")
    outcomes = setups.outcomes_to_set_up(table, heist)
    return forms.setup(heist, outcomes)


def _roll_setup(table: Table, press: Press) -> None:
    """Roll a Setup. If the form gives an amount of Stress, it is a Flashback that costs that."""
    setups.roll_setup(
        table,
        press.id,
        press.values["outcome"],
        action_or_dots=press.values.get("action", ""),
        flashback_stress=press.values.get("flashback"),
        note=press.values.get("note"),
    )


# A GM's rulings


def _gm_panel_form(table: Table, press: Press) -> Form:
    heist = find_heist(table, press.id, stage="before")
    return forms.gm_panel(heist)


def _apply_gm_panel(table: Table, press: Press) -> None:
    rulings.apply_gm_panel(
        table,
        press.id,
        press.values["outcome"],
        effect=_optional_number(press, "effect"),
        ruling=press.values.get("ruling"),
        clock_name=press.values.get("clock"),
        extra_dice=_optional_number(press, "extra"),
    )


def _allow_setup(table: Table, press: Press) -> None:
    rulings.allow_setup(table, press.id)


def _reset_peril(table: Table, press: Press) -> None:
    """Put the whole crew back in Standard Peril. Peril is what each Effect starts at."""
    rulings.reset_peril(table)


# Devil's Bargains


def _price_or_request_bargain(table: Table, press: Press) -> Form | None:
    """Let a GM name a price, or the roller ask for a bargain, which guarantees a result."""
    heist = find_heist(table, press.id)
    # If a bargain is asked for at a table that has never had a GM, nobody could name its price.
    # `require_gm` then refuses, with a button for becoming the GM.
    needs_first_gm = heist.bargain is not None and table.never_had_gm
    if table.is_gm or needs_first_gm:
        table.require_gm("name the price of a bargain")
        outcomes = bargains.require_outcomes_to_bargain_for(table, heist)
        return forms.price_bargain(heist, outcomes, table.seen)
    return _request_bargain_or_ask(table, heist)


def _request_bargain_or_ask(table: Table, heist: Heist) -> Form | None:
    """Request a bargain, or return a form if there is a choice of Outcomes or of results."""
    require_player(table, heist.holder)  # Only the roller may ask.
    bargains.require_no_price_yet(table, heist)
    outcomes = bargains.require_outcomes_to_bargain_for(table, heist)
    results = bargains.results_worth_buying(table, heist, outcomes[0])
    if len(outcomes) > 1 or len(results) > 1:
        return forms.ask_bargain(heist, outcomes, table.seen)
    bargains.ask(table, heist.id, outcomes[0].id, results[0])
    return None


def _guaranteed_result(press: Press) -> Result:
    """Return the result, such as a partial success, that the form's bargain would guarantee."""
    return Result(int(press.values["buys"]))


def _ask_bargain(table: Table, press: Press) -> None:
    bargains.ask(table, press.id, press.values["outcome"], _guaranteed_result(press))


def _price_bargain(table: Table, press: Press) -> None:
    bargains.name_price(
        table,
        press.id,
        press.values["outcome"],
        _guaranteed_result(press),
        stress=press.values.get("stress"),
        ticks=press.values.get("ticks"),
        words=press.values.get("words"),
    )


def _accept_bargain(table: Table, press: Press) -> None:
    heist_id, bargain_id = press.args
    bargains.accept(table, heist_id, bargain_id)


def _decline_bargain(table: Table, press: Press) -> None:
    heist_id, bargain_id = press.args
    bargains.decline(table, heist_id, bargain_id)


# The roller, after the dice fall


def _move_die_form(table: Table, press: Press) -> Form:
    heist = find_heist(table, press.id, stage="placing")
    return forms.move_die(heist)


def _move_die(table: Table, press: Press) -> None:
    placement.move_die(table, press.id, press.values["outcome"], int(press.values["die"]))


def _swap(table: Table, press: Press) -> None:
    placement.swap_dice(table, press.id)


def _spend_crit_or_ask(table: Table, press: Press) -> Form | None:
    """Spend a crit, which is each 6 after the first, to improve one Outcome's Effect."""
    heist = find_heist(table, press.id, stage="placing")
    outcomes = placement.require_outcomes_for_crit(table, heist)
    if len(outcomes) > 1:
        return forms.spend_crit(heist, outcomes)
    placement.spend_crit(table, heist.id, outcomes[0].id)
    return None


def _spend_crit(table: Table, press: Press) -> None:
    placement.spend_crit(table, press.id, press.values["outcome"])


def _apply_aptitude_or_ask(table: Table, press: Press) -> Form | None:
    """Let a GM improve an Outcome's Effect for an Aptitude that the roller forgot to use."""
    # Unlike `find_heist`, this also finds a roll that closed by itself, having only successes.
    heist = aptitudes.find_roll(table, press.id)
    outcomes = aptitudes.require_outcomes(table, heist)
    if len(outcomes) > 1:
        return forms.forgotten_aptitude(heist, outcomes)
    aptitudes.apply(table, heist.id, outcomes[0].id)
    return None


def _apply_aptitude(table: Table, press: Press) -> None:
    aptitudes.apply(table, press.id, press.values["outcome"])


def _push_form(table: Table, press: Press) -> Form:
    """Ask which result to raise a step. Even with no choice, the roller must agree to the price."""
    heist = find_heist(table, press.id, stage="placing")
    outcomes = placement.require_pushable_outcomes(table, heist)
    return forms.push(heist, outcomes, table.seen)


def _push(table: Table, press: Press) -> None:
    placement.push(table, press.id, press.values["outcome"], payment=press.values["pay"])


def _back_out(table: Table, press: Press) -> None:
    preparation.cancel(table, press.id, stage="placing")


def _confirm(table: Table, press: Press) -> None:
    confirmation.confirm(table, press.id, press.fingerprint)


# The card of a Keeper, which is a character in the crew


def _spend_edge_on_stress(table: Table, press: Press) -> None:
    crew.spend_edge_on_stress(table, press.id)


# Each line gives a button, who may press it, and its handler. `HOLDER` is the card's own player.
HANDLERS = [
    makes_move(card.ROLL, HOLDER, _roll),
    makes_move(card.CONFIRM, HOLDER, _confirm),
    makes_move(RESET_PERIL, GmOnly("set Peril"), _reset_peril),
    makes_move(RELIEVE_STRESS, HOLDER, _spend_edge_on_stress),
    # With `in_place`, a move updates the card that was pressed.
    makes_move(card.ASSIST, ANYONE, _assist, in_place=True),
    makes_move(card.EDGE, ANYONE, _spend_edge, in_place=True),
    makes_move(card.WITHDRAW, ANYONE, _withdraw_help, in_place=True),
    makes_move(card.ALLOW_SETUP, GmOnly("allow a further Setup"), _allow_setup, in_place=True),
    makes_move(card.ABILITY_DIE, HOLDER, _use_ability_die, in_place=True),
    makes_move(card.SWAP, HOLDER, _swap, in_place=True),
    makes_move(card.CANCEL, HOLDER, _cancel, in_place=True),
    makes_move(card.BACK_OUT, HOLDER, _back_out, in_place=True),
    makes_move(card.DECLINE_OUTCOME, HOLDER, _decline_outcome, in_place=True),
    makes_move(card.ACCEPT_BARGAIN, HOLDER, _accept_bargain, in_place=True),
    makes_move(card.DECLINE_BARGAIN, HOLDER, _decline_bargain, in_place=True),
    # Each `card.` button below may open a form. The `forms.` lines after it handle the answer.
    opens_form(card.ADD_OUTCOME, HOLDER, _add_outcome_form),
    makes_move(forms.ADD_OUTCOME, HOLDER, _add_outcome, in_place=True),
    opens_form(card.IMPROVE, HOLDER, _improve_form),
    makes_move(forms.IMPROVE, HOLDER, _improve, in_place=True),
    opens_form(card.PICK_ACTION, HOLDER, _pick_action_form),
    makes_move(forms.PICK_ACTION, HOLDER, _pick_action, in_place=True),
    moves_or_opens_form(card.MOVE_HARM, HOLDER, _move_harm_or_ask),
    makes_move(forms.MOVE_HARM, HOLDER, _move_harm, in_place=True),
    opens_form(card.SETUP, ANYONE, _setup_form),
    makes_move(forms.SETUP, ANYONE, _roll_setup, in_place=True),
    opens_form(card.GM, GM_PANEL_RIGHT, _gm_panel_form),
    makes_move(forms.GM, GM_PANEL_RIGHT, _apply_gm_panel, in_place=True),
    moves_or_opens_form(card.BARGAIN, ANYONE, _price_or_request_bargain),
    makes_move(forms.ASK_BARGAIN, HOLDER, _ask_bargain, in_place=True),
    makes_move(
        forms.PRICE_BARGAIN, GmOnly("name the price of a bargain"), _price_bargain, in_place=True
    ),
    opens_form(card.MOVE_DICE, HOLDER, _move_die_form),
    makes_move(forms.MOVE_DICE, HOLDER, _move_die, in_place=True),
    moves_or_opens_form(card.SPEND_CRIT, HOLDER, _spend_crit_or_ask),
    makes_move(forms.SPEND_CRIT, HOLDER, _spend_crit, in_place=True),
    moves_or_opens_form(card.APTITUDE, APTITUDE_RIGHT, _apply_aptitude_or_ask),
    makes_move(forms.APTITUDE, APTITUDE_RIGHT, _apply_aptitude, in_place=True),
    opens_form(card.PUSH, HOLDER, _push_form),
    makes_move(forms.PUSH, HOLDER, _push, in_place=True),
]
