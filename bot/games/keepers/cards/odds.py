"""Show the odds of a heist roll."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from bot.cards.charts import Bar, chart
from bot.cards.parts import Card
from bot.cards.words import lines, percent
from bot.games.keepers.trackers.outcome import TICKS, Outcome
from bot.table.seen import Seen
from bot.table.text import count, joined
from rules import keepers
from rules.keepers import Kind, Result


def stakes_line(outcome: Outcome, odds: Mapping[Result, Fraction], view: Seen) -> str:
    """Give the chance of each thing that an Outcome can come to, best first, in one short line."""
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for result in reversed(Result):
        chances[_worth(outcome, result, view)] += odds[result]
    return joined(*(f"{percent(float(p), whole=True)} {x}" for x, p in chances.items() if p))


def _worth(outcome: Outcome, result: Result, view: Seen) -> str:
    segments = keepers.segments(outcome.kind, outcome.effect, result)
    if outcome.is_harm:
        return f"Harm {segments}" if segments else "no Harm"
    if outcome.clock(view):
        return TICKS[segments]
    if outcome.kind is Kind.GOAL:
        return result.name.lower()
    return f"Effect {segments}" if segments else "avoided"


def _chances_line(odds: Mapping[Result, Fraction]) -> str:
    return joined(*(f"{percent(float(odds[x]))} {x.name.lower()}" for x in reversed(Result)))


def odds_card(dots: int, outcomes: int, bonus: int) -> Card:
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
        headline=f"Odds of {count(pool, 'die', 'dice')} on {count(outcomes, 'Outcome')}: "
        f"a partial or better **{percent(float(1 - each[0][Result.FAILURE]))}**"
        + (
            f" on the best die, and **{percent(float(1 - each[-1][Result.FAILURE]))}** on them all"
            if outcomes > 1
            else ""
        ),
        body=lines(
            *(f"**{rank}**\n{_chances_line(p)}" for rank, p in zip(ranks, each, strict=True)),
            f"A crit: {percent(float(keepers.crit_odds(pool, outcomes)))}",
        ),
        footer="Keepers in the Dark · exact",
        picture=chart(title, bars),
    )
