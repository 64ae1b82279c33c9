"""The card of a heist roll, through its stages."""

from bot.cards.buttons import Button, Row
from bot.cards.parts import Card
from bot.cards.words import lines, waiting
from bot.games.keepers.cards.odds import chances_line
from bot.games.keepers.moves.bargains import BUYS
from bot.games.keepers.moves.improving import could_allow_setup
from bot.games.keepers.moves.placing import pushable
from bot.games.keepers.trackers.crew import peril_name, track_of
from bot.games.keepers.trackers.harm import DOES, injuries_of
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.text import count, escape, listed, shorten
from bot.table.view import View
from rules import keepers
from rules.keepers import Result

POTENCY = {"ordinary": "", "ideal": "Potency ideal", "bad": "bad Potency"}


ROLL = Button("heist.roll", "Roll", "primary")
ASSIST = Button("heist.assist", "Assist")
EDGE = Button("heist.edge", "Edge")
SETUP = Button("heist.setup", "Setup")
ADD_OUTCOME = Button("heist.add", "Add outcome")
IMPROVE = Button("heist.improve", "Improve")
CANCEL = Button("heist.cancel", "Cancel")
GM = Button("heist.gm", "GM")
WITHDRAW = Button("heist.withdraw", "Withdraw")
ALLOW_SETUP = Button("heist.allow", "Allow Setup")
PICK_ACTION = Button("heist.action", "Pick Action", "primary")
MOVE_HARM = Button("heist.harm", "Move Harm")
DECLINE_OUTCOME = Button("heist.decline")

BARGAIN = Button("heist.bargain", "Bargain")
ACCEPT_BARGAIN = Button("heist.accept", "Accept", "success")
DECLINE_BARGAIN = Button("heist.refuse", "Decline")

CONFIRM = Button("heist.confirm", "Confirm", "primary")
MOVE_DICE = Button("heist.move", "Move dice")
SPEND_CRIT = Button("heist.crit", "Spend crit")
PUSH = Button("heist.push", "Push")
BACK_OUT = Button("heist.back", "Back out")


def heist_card(heist: Heist, view: View) -> Card:
    action = heist.action if heist.holder.member else ""
    title = escape(f"{heist.holder.name or 'A player'}: {shorten(action, 30) or 'heist roll'}")
    if not heist.is_open:
        return Card(title, colour="grey")
    stage = _choosing if heist.awaits_action else _before if heist.stage == "before" else _placing
    parts, rows = stage(heist.with_harm(view), view)
    if (bargain := heist.bargain) and not heist.has_moot_bargain:
        outcome = heist.with_harm(view).outcome(bargain.outcome)
        causes = outcome.comes_to(bargain.buys, view) if outcome.clock(view) else ""
        deal = f"{BUYS[bargain.buys]} on {outcome}" + (f" ({causes})" if causes else "")
        if bargain.price:
            parts.append(f"Devil's Bargain: {deal}, for {bargain.price.describe(view)}.")
            rows.insert(
                0, tuple(b(heist.id, bargain.id) for b in (ACCEPT_BARGAIN, DECLINE_BARGAIN))
            )
        else:
            parts.append(f"Devil's Bargain: {deal}? A GM names the price with **Bargain**.")
    body = lines("\n\n".join(parts), waiting(heist.waits()[1:] or heist.waits()))
    return Card(title, body, tuple(rows), colour="purple")


def _heading(outcome: Outcome, view: View) -> str:
    helped = ["set by the GM"] if outcome.overruled else []
    helped += [*outcome.improvements[outcome.overruled :], *["crit"] * outcome.crits]
    helped += ["worse for Harm"] if outcome.is_hindered else []
    marks = [
        f"Effect {outcome.effect}" + (f" ({', '.join(helped)})" if helped else ""),
        POTENCY[outcome.potency],
        "Harm" if outcome.is_harm else "",
        "risky Setups" if outcome.risky_setup else "",
        f"bargained: {BUYS[outcome.bought or outcome.promised]}" if outcome.promised else "",
        _clock(outcome, view),
        f"added by {outcome.added_by}" if outcome.added_by else "",
    ]
    kind = f"optional {outcome.kind}" if outcome.optional else outcome.kind
    title = str(outcome) if outcome.words == f"The {kind}" else f"{outcome} ({kind})"
    return lines(title, " · ".join(filter(None, marks)))


def _clock(outcome: Outcome, view: View) -> str:
    if clock := outcome.clock(view):
        name = "clock" if clock.name == outcome.words else str(clock)
        return f"{name} {clock.figures}" + (", full" if clock.is_full else "")
    return "its clock is gone" if outcome.lost_its_clock(view) else ""


def _choosing(heist: Heist, view: View) -> tuple[list[str], list[Row]]:
    buttons = tuple(button(heist.id) for button in (PICK_ACTION, ADD_OUTCOME))
    parts = [_heading(outcome, view) for outcome in heist.outcomes]
    return parts, [buttons, (CANCEL(heist.id), GM(heist.id))]


def _harm(heist: Heist, view: View) -> str:
    if injury := heist.injury(view):
        does = "" if injury.level is keepers.Harm.LOSES_DIE else f"{injury}: {DOES[injury.level]}."
        is_one_of_many = len(injuries_of(view, heist.holder)) > 1
        return (
            f"{does} Only the worst Harm that applies counts.".strip() if is_one_of_many else does
        )
    tied = [] if heist.action else injuries_of(view, heist.holder)
    return f"{listed(tied)} counts only on a roll that names its `action`." if tied else ""


def _before(heist: Heist, view: View) -> tuple[list[str], list[Row]]:
    pool = heist.pool(view)
    odds = keepers.outcome_odds(pool, heist.needs)
    parts = [
        lines(_heading(o, view), chances_line(p, o.kind))
        for o, p in zip(heist.outcomes, odds, strict=True)
    ]
    missing = len(heist.outcomes) - pool
    peril = peril_name(track_of(view, heist.holder).peril(view))
    parts.append(
        lines(
            f"**{count(pool, 'die', 'dice')}**: {heist.pool_working(view)}",
            f"{count(missing, 'missing die is', 'missing dice are each')} the lower of two."
            if missing > 0
            else "",
            _harm(heist, view),
            f"{peril} · gathering information" if heist.gather else peril,
        )
    )
    declines = tuple(
        DECLINE_OUTCOME(heist.id, o.id, label=f"Decline {shorten(o.words, 20)}")
        for o in heist.outcomes
        if o.optional
    )
    withdraw = [WITHDRAW] if heist.help else []
    allow = [ALLOW_SETUP] if could_allow_setup(view, heist) else []
    can_move = len(heist.outcomes) > 1 and any(each.is_hindered for each in heist.outcomes)
    allow += [MOVE_HARM] if can_move else []
    return parts, [
        tuple(button(heist.id) for button in (ROLL, ASSIST, EDGE, SETUP)),
        tuple(button(heist.id) for button in (ADD_OUTCOME, IMPROVE, BARGAIN, *withdraw)),
        (*(button(heist.id) for button in (CANCEL, GM, *allow)), *declines[:1]),
        declines[1:],
    ]


def _placing(heist: Heist, view: View) -> tuple[list[str], list[Row]]:
    parts = [lines(_heading(o, view), f"Die {heist.reading(o, view)}") for o in heist.outcomes]
    placed = {outcome.die for outcome in heist.outcomes}
    spare = ", ".join(str(die.face) for index, die in enumerate(heist.dice) if index not in placed)
    can_spend = heist.unspent_crits > 0 and any(each.can_get_better for each in heist.outcomes)
    crits = f"{count(heist.unspent_crits, 'crit')} to spend." if can_spend else ""
    if spare or crits:
        parts.append(lines(f"Dropped: {spare}" if spare else "", crits))
    may_back_out = track_of(view, heist.holder).peril(view).allows_backing_out
    applies = {
        MOVE_DICE: len({die.face for die in heist.dice}) > 1,
        SPEND_CRIT: bool(crits),
        PUSH: bool(pushable(heist)),
        BARGAIN: min(map(heist.result, heist.outcomes)) < Result.SUCCESS,
    }
    buttons = [button(heist.id) for button in applies if applies[button]]
    buttons.append(BACK_OUT(heist.id) if may_back_out else BACK_OUT(heist.id, label="Cancel"))
    return parts, [(CONFIRM(heist.id, heist.seal(view)), *buttons[:2]), tuple(buttons[2:])]
