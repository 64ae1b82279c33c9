"""The heist card through its stages, a character's track, and the odds of a roll."""

from collections.abc import Mapping
from fractions import Fraction

from bot.cards.card import Button, Card, custom_id, face, lines, percent, waiting
from bot.cards.charts import Bar, chart
from bot.play.keepers.bargains import BUYS
from bot.play.keepers.crew import Track, peril_name, track_of
from bot.play.keepers.heist import Heist, Outcome
from bot.play.keepers.placing import pushable
from bot.play.text import count, escape, shorten
from bot.play.view import View
from rules import keepers
from rules.keepers import Kind, Result

POTENCY = {"ordinary": "", "ideal": "Potency ideal", "bad": "bad Potency"}


@face.register
def _track(track: Track, view: View) -> Card:
    spend = Button("Spend an Edge on Stress", custom_id("heist.relief", track.id))
    return Card(body=track.summary(view), rows=((spend,),) if track.edge and track.stress else ())


@face.register
def _heist(heist: Heist, view: View) -> Card:
    title = escape(
        f"{heist.holder.name or 'A player'}: {shorten(heist.action, 30) or 'heist roll'}"
    )
    if not heist.is_open:
        return Card(title, colour="grey")
    parts, rows = (_before if heist.stage == "before" else _placing)(heist, view)
    if bargain := heist.bargain:
        deal = f"{BUYS[bargain.buys]} on {heist.outcome(bargain.outcome)}"
        if bargain.price:
            parts.append(f"Devil's Bargain: {deal}, for {bargain.price.describe(view)}.")
            accept = Button("Accept", custom_id("heist.accept", heist.id, bargain.id), "success")
            rows.append(
                (accept, Button("Decline", custom_id("heist.refuse", heist.id, bargain.id)))
            )
        else:
            parts.append(f"Devil's Bargain: {deal}? A GM names the price with **Bargain**.")
    body = lines("\n\n".join(parts), waiting(heist.waits()[-1:]))
    return Card(title, body, tuple(rows), colour="purple")


def _heading(outcome: Outcome, view: View) -> str:
    helped = [*outcome.improvements, *["crit"] * outcome.crits]
    marks = [
        f"Effect {outcome.effect}" + (f" ({', '.join(helped)})" if helped else ""),
        POTENCY[outcome.potency],
        "risky Setups" * outcome.risky_setup,
        f"bargained: {BUYS[outcome.promised]}" if outcome.promised else "",
        _clock(outcome, view),
        f"added by {outcome.added_by}" if outcome.added_by else "",
    ]
    kind = f"{'optional ' * outcome.optional}{outcome.kind}"
    title = str(outcome) if outcome.words == f"The {kind}" else f"{outcome} ({kind})"
    return lines(title, " · ".join(filter(None, marks)))


def _clock(outcome: Outcome, view: View) -> str:
    if clock := outcome.clock(view):
        name = "clock" if clock.name == outcome.words else str(clock)
        return f"{name} {clock.figures}" + ", full" * clock.is_full
    return "its clock is gone" * outcome.lost_its_clock(view)


def _chances(odds: Mapping[Result, Fraction]) -> str:
    """Short enough for one line of a phone."""
    failure, partial, success = (percent(float(odds[result])) for result in Result)
    return f"Success {success} · Partial {partial} · Fail {failure}"


def _button(heist: Heist, label: str, action: str) -> Button:
    return Button(label, custom_id(f"heist.{action}", heist.id))


def _before(heist: Heist, view: View) -> tuple[list[str], list[tuple[Button, ...]]]:
    pool = heist.pool(view)
    odds = keepers.outcome_odds(pool, heist.needs)
    parts = [
        lines(_heading(o, view), _chances(p)) for o, p in zip(heist.outcomes, odds, strict=True)
    ]
    missing = len(heist.outcomes) - pool
    peril = peril_name(track_of(view, heist.holder).peril(view))
    parts.append(
        lines(
            f"**{count(pool, 'die', 'dice')}**: {heist.pool_working(view)}",
            f"{count(missing, 'missing die is', 'missing dice are each')} the lower of two."
            if missing > 0
            else "",
            peril + " · gathering information" * heist.gather,
        )
    )
    crew = {"Assist": "assist", "Edge": "edge", "Setup": "setup"}
    own = {"Add outcome": "add", "Improve": "improve", "Bargain": "bargain"}
    declines = tuple(
        Button(f"Decline {shorten(o.words, 20)}", custom_id("heist.decline", heist.id, o.id))
        for o in heist.outcomes
        if o.optional
    )
    return parts, [
        (
            Button("Roll", custom_id("heist.roll", heist.id), "primary"),
            *(_button(heist, *named) for named in crew.items()),
        ),
        tuple(_button(heist, *named) for named in own.items()),
        (_button(heist, "Cancel", "cancel"), _button(heist, "GM", "gm"), *declines[:1]),
        declines[1:],
    ]


def _placing(heist: Heist, view: View) -> tuple[list[str], list[tuple[Button, ...]]]:
    parts = [lines(_heading(o, view), f"Die {heist.reading(o, view)}") for o in heist.outcomes]
    placed = {outcome.die for outcome in heist.outcomes}
    spare = ", ".join(str(die.face) for index, die in enumerate(heist.dice) if index not in placed)
    crits = f"{count(heist.unspent_crits, 'crit')} to spend." if heist.unspent_crits > 0 else ""
    if spare or crits:
        parts.append(lines(f"Dropped: {spare}" if spare else "", crits))
    may_back_out = track_of(view, heist.holder).peril(view).allows_backing_out
    offered = {
        ("Move dice", "move"): len({die.face for die in heist.dice}) > 1,
        ("Spend crit", "crit"): bool(crits),
        ("Push", "push"): bool(pushable(heist)),
        ("Bargain", "bargain"): min(map(heist.result, heist.outcomes)) < Result.SUCCESS,
        ("Back out" if may_back_out else "Cancel", "back"): True,
    }
    buttons = [_button(heist, *named) for named, applies in offered.items() if applies]
    confirm = Button("Confirm", custom_id("heist.confirm", heist.id), "primary")
    return parts, [(confirm, *buttons[:2]), tuple(buttons[2:])]


def odds(dots: int, outcomes: int, bonus: int) -> Card:
    pool = keepers.pool_size(dots, outcomes, bonus)
    each = keepers.outcome_odds(pool, [(Kind.GOAL, Result.FAILURE)] * outcomes)
    ranks = ["Best die", "2nd best", "3rd best", "4th best", "5th best", "6th best"][:outcomes]
    colours = {Result.SUCCESS: "green", Result.PARTIAL: "yellow", Result.FAILURE: "red"}
    if outcomes == 1:
        title, bars = (
            "The best die",
            [Bar(r.name.title(), float(each[0][r]), c) for r, c in colours.items()],
        )
    else:
        good = (float(1 - chances[Result.FAILURE]) for chances in each)
        title, bars = (
            "A partial or better",
            [Bar(*bar, "green") for bar in zip(ranks, good, strict=True)],
        )
    return Card(
        f"Odds of {count(pool, 'die', 'dice')} on {count(outcomes, 'Outcome')}",
        lines(
            *(f"**{rank}**\n{_chances(p)}" for rank, p in zip(ranks, each, strict=True)),
            f"A crit: {percent(float(keepers.crit_odds(pool, outcomes)))}",
        ),
        footer="Keepers in the Dark · exact",
        picture=chart(title, bars),
    )
