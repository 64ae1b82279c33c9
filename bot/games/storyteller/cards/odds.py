"""Storyteller's odds, as cards. These compute, so they are called off the event loop."""

from collections.abc import Sequence
from math import ceil, log10

from bot.cards.charts import Bar, chart, spread
from bot.cards.parts import Card
from bot.cards.words import lines, percent
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.pools import successes
from bot.games.storyteller.trackers.pools import Declared
from bot.games.storyteller.trackers.turns import TurnAction
from bot.table.text import bold, count, escape, listed
from bot.table.tracker import View
from rules import storyteller
from rules.storyteller import Pool, PoolOdds


def _pool(pool: Pool) -> str:
    extras = {
        "specialty": pool.specialty,
        "Willpower": pool.willpower,
        f"{pool.auto} automatic": pool.auto,
        "no botch": pool.no_botch,
    }
    dice = f"{count(pool.dice, 'die', 'dice')} at difficulty {pool.difficulty}"
    return ", ".join([dice, *(extra for extra, applies in extras.items() if applies)])


def _footer(view: View, error: float) -> str:
    exact = "exact"
    if error:
        exact = f"tens can add dice for ever: the error is under 1e{ceil(log10(error))}"
    return f"{HOUSE.describe(view)} · {exact}"


def _verdicts(odds: PoolOdds) -> str:
    return (
        f"**Success {percent(odds.at_least(1))}**\nFailure {percent(odds.exactly[0])} · "
        f"Botch {percent(odds.botch)}"
    )


def _bars(odds: PoolOdds) -> list[Bar]:
    telling = [n for n in range(2, len(odds.exactly)) if 0.001 < odds.at_least(n) < 0.999]
    return [
        Bar("Botch", odds.botch, "red"),
        Bar("Failure", odds.exactly[0], "yellow"),
        *(Bar(f"{n} or more", odds.at_least(n), "green") for n in [1, *spread(telling, 9)]),
    ]


def wod(declared: Declared, view: View) -> Card:
    odds = storyteller.pool_odds(declared.pool, HOUSE.at(view))
    return Card(
        headline=f"Odds of {_pool(declared.pool)}: success **{percent(odds.at_least(1))}**",
        body=lines(
            f"Pool: {escape(declared.working)}" if declared.working else "",
            _verdicts(odds),
            *(f"{n} or more: {percent(odds.at_least(n))}" for n in (3, 5)),
            f"Mean: {odds.mean:.2f} successes",
        ),
        footer=_footer(view, odds.error),
        picture=chart("Successes", _bars(odds)),
    )


def extended(pool: Pool, view: View, goal: int, max_rolls: int | None) -> Card:
    odds = storyteller.extended_odds(pool, HOUSE.at(view), goal, max_rolls)
    by = odds.finished_by
    telling = [n for n, p in enumerate(by) if p > 0.001 and (not n or by[n - 1] < 0.99 * by[-1])]
    bars = [Bar(count(n + 1, "roll"), by[n], "green") for n in spread(telling or [len(by) - 1])]
    out_of_rolls = max(0.0, round(1 - odds.finish - odds.botch, 12))
    return Card(
        headline=f"Odds of {successes(goal)} with {_pool(pool)}: **{percent(odds.finish)}**",
        body=lines(
            f"**Finished before a botch: {percent(odds.finish)}**",
            f"A botch comes first: {percent(odds.botch)}",
            f"Out of rolls after {max_rolls}: {percent(out_of_rolls)}" if max_rolls else "",
            f"Expect {odds.rolls:,.1f} rolls, when it is finished." if odds.finish else "",
        ),
        footer=_footer(view, odds.error),
        picture=chart("Finished, with no botch, within", bars),
    )


def resisted(pool: Pool, against: Pool, view: View, goal: int | None) -> Card:
    odds = storyteller.contest_odds(pool, against, HOUSE.at(view), goal)
    bars = [
        Bar("Win", odds.win, "green"),
        Bar("Tie", odds.tie, "yellow"),
        Bar("Lose", odds.lose, "red"),
    ]
    if goal:
        del bars[1]
    win, *rest = (f"{bar.label} {percent(bar.chance)}" for bar in bars)
    return Card(
        headline=f"Odds of winning a resisted action: **{percent(odds.win)}**",
        body=lines(
            f"{_pool(pool)}, against {_pool(against)}",
            " · ".join([f"**{win}**", *rest]),
            f"First to {goal}: expect {odds.rounds:,.1f} rounds." if goal else "",
            "A botch counts as 0 here; what a GM would rule is left out." if goal else "",
        ),
        footer=_footer(view, odds.error),
        picture=chart("The contest", bars),
    )


def teamwork(pools: Sequence[Pool], view: View) -> Card:
    odds = storyteller.team_odds(pools, HOUSE.at(view))
    spared = storyteller.team_odds(pools, HOUSE.at(view), taken_on=True)
    return Card(
        headline=f"Odds of a team of {len(pools)}: success **{percent(odds.at_least(1))}**",
        body=lines(
            listed(map(_pool, pools)),
            _verdicts(odds),
            f"Mean: {odds.mean:.2f} successes",
            f"If each botcher takes it on: success {percent(spared.at_least(1))}, "
            f"mean {spared.mean:.2f}.",
        ),
        footer=_footer(view, odds.error),
        picture=chart("Successes together, when any botch ruins it", _bars(odds)),
    )


def multiple(actions: Sequence[TurnAction], view: View) -> Card:
    each = [storyteller.pool_odds(action.declared.pool, HOUSE.at(view)) for action in actions]
    every = 1.0
    parts = []
    for action, odds in zip(actions, each, strict=True):
        every *= odds.at_least(1)
        parts += [f"{bold(action.name)}: {_pool(action.declared.pool)}", _verdicts(odds)]
    bars = [Bar(f"Action {n}", odds.at_least(1), "green") for n, odds in enumerate(each, 1)]
    return Card(
        headline=f"Odds of {len(actions)} actions. All succeed: **{percent(every)}**",
        body=lines(*parts),
        footer=_footer(view, sum(odds.error for odds in each)),
        picture=chart("Chance of success", [*bars, Bar("All", every)]),
    )
