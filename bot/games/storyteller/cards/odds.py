"""Build Storyteller's odds cards. These compute, so they are called off the event loop."""

from collections.abc import Sequence
from math import ceil, log10

from bot.cards.charts import Bar, chart, spread
from bot.cards.parts import Card
from bot.cards.words import lines, percent
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.pools import described, successes, wounds_line
from bot.games.storyteller.trackers.pools import Declared
from bot.games.storyteller.trackers.turns import TurnAction
from bot.table.seen import Seen
from bot.table.text import bold, count, escape, joined, listed
from bot.table.values import Person
from rules import storyteller
from rules.storyteller import Pool, PoolOdds


def _footer(view: Seen, error: float) -> str:
    exact = "exact"
    if error:
        exact = f"tens can add dice for ever: the error is under 1e{ceil(log10(error))}"
    return f"{HOUSE.describe(view)} · {exact}"


def _mishaps(odds: PoolOdds) -> str:
    return f"Failure {percent(odds.exactly[0])} · Botch {percent(odds.botch)}"


def _bars(odds: PoolOdds) -> list[Bar]:
    telling = [n for n in range(2, len(odds.exactly)) if 0.001 < odds.at_least(n) < 0.999]
    return [
        Bar("Botch", odds.botch, "red"),
        Bar("Failure", odds.exactly[0], "yellow"),
        *(Bar(f"{n} or more", odds.at_least(n), "green") for n in [1, *spread(telling, 9)]),
    ]


def wod(declared: Declared, view: Seen) -> Card:
    odds = storyteller.pool_odds(declared.pool, HOUSE.at(view))
    return Card(
        headline=f"Odds of {described(declared.pool)}: success **{percent(odds.at_least(1))}**",
        body=lines(
            _mishaps(odds),
            *(f"{n} or more: {percent(odds.at_least(n))}" for n in (3, 5)),
            f"Mean: {odds.mean:.2f} successes",
        ),
        footer=joined(escape(declared.working), _footer(view, odds.error)),
        picture=chart("Successes", _bars(odds)),
    )


def extended(pool: Pool, view: Seen, goal: int, max_rolls: int | None) -> Card:
    odds = storyteller.extended_odds(pool, HOUSE.at(view), goal, max_rolls)
    by = odds.finished_by
    telling = [n for n, p in enumerate(by) if p > 0.001 and (not n or by[n - 1] < 0.99 * by[-1])]
    bars = [Bar(count(n + 1, "roll"), by[n], "green") for n in spread(telling or [len(by) - 1])]
    out_of_rolls = max(0.0, round(1 - odds.finish - odds.botch, 12))
    return Card(
        headline=f"Odds of {successes(goal)} with {described(pool)}: **{percent(odds.finish)}**",
        body=lines(
            f"A botch comes first: {percent(odds.botch)}",
            f"Out of rolls after {max_rolls}: {percent(out_of_rolls)}" if max_rolls else "",
            f"Expect {odds.rolls:,.1f} rolls, when it is finished." if odds.finish else "",
        ),
        footer=_footer(view, odds.error),
        picture=chart("Finished, with no botch, within", bars),
    )


def resisted(pool: Pool, against: Pool, view: Seen, goal: int | None) -> Card:
    odds = storyteller.contest_odds(pool, against, HOUSE.at(view), goal)
    bars = [
        Bar("Win", odds.win, "green"),
        Bar("Tie", odds.tie, "yellow"),
        Bar("Lose", odds.lose, "red"),
    ]
    if goal:
        del bars[1]

    return Card(
        headline=f"Odds of winning a resisted action: **{percent(odds.win)}**",
        body=lines(
            f"{described(pool)}, against {described(against)}",
            joined(*(f"{bar.label} {percent(bar.chance)}" for bar in bars[1:])),
            f"First to {goal}: expect {odds.rounds:,.1f} rounds." if goal else "",
            "A botch counts as 0 here; what a GM would rule is left out." if goal else "",
        ),
        footer=_footer(view, odds.error),
        picture=chart("The contest", bars),
    )


def teamwork(pools: Sequence[Pool], view: Seen) -> Card:
    odds = storyteller.team_odds(pools, HOUSE.at(view))
    spared = storyteller.team_odds(pools, HOUSE.at(view), taken_on=True)
    return Card(
        headline=f"Odds of a team of {len(pools)}: success **{percent(odds.at_least(1))}**",
        body=lines(
            listed(map(described, pools)),
            _mishaps(odds),
            f"Mean: {odds.mean:.2f} successes",
            f"If each botcher takes it on: success {percent(spared.at_least(1))}, "
            f"mean {spared.mean:.2f}.",
        ),
        footer=_footer(view, odds.error),
        picture=chart("Successes together, when any botch ruins it", _bars(odds)),
    )


def multiple(actions: Sequence[TurnAction], view: Seen) -> Card:
    each = [storyteller.pool_odds(action.declared.pool, HOUSE.at(view)) for action in actions]
    every = 1.0
    parts = []
    for action, odds in zip(actions, each, strict=True):
        every *= odds.at_least(1)
        chances = joined(f"Success {percent(odds.at_least(1))}", _mishaps(odds))
        parts += [f"{bold(action.name)}: {described(action.declared.pool)}", chances]
    bars = [Bar(f"Action {n}", odds.at_least(1), "green") for n, odds in enumerate(each, 1)]
    return Card(
        headline=f"Odds of {len(actions)} actions. All succeed: **{percent(every)}**",
        body=lines(*parts),
        footer=_footer(view, sum(odds.error for odds in each)),
        picture=chart("Chance of success", [*bars, Bar("All", every)]),
    )


def attack(hit: float, levels: PoolOdds, terms: Sequence[str], view: Seen) -> Card:
    telling = [n for n in range(1, len(levels.exactly)) if levels.at_least(n) > 0.001] or [1]
    bars = [Bar(f"{n} or more", levels.at_least(n), "red") for n in spread(telling, 10)]
    return Card(
        headline=f"Odds of an attack: it wounds **{percent(levels.at_least(1))}**",
        body=lines(
            *terms,
            f"**Hits {percent(hit)}**",
            *(f"{count(n, 'level')} or more: {percent(levels.at_least(n))}" for n in (3, 7)),
            f"Mean: {levels.mean:.2f} levels",
        ),
        footer=_footer(view, levels.error),
        picture=chart("Health levels after soak", [Bar("A hit", hit), *bars]),
    )


def naming_wounds(card: Card, view: Seen, who: Person, declared: Declared) -> Card:
    return card.but(body=lines(wounds_line(view, who, declared), card.body))
