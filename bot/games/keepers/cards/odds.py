"""The odds of a heist roll."""

from collections.abc import Mapping
from fractions import Fraction

from bot.cards.charts import Bar, chart
from bot.cards.parts import Card
from bot.cards.words import lines, percent
from bot.table.text import count
from rules import keepers
from rules.keepers import Kind, Result


def chances_line(odds: Mapping[Result, Fraction], kind: Kind = Kind.GOAL) -> str:
    """Short enough for one line of a phone."""
    failure, partial, success = (percent(float(odds[result])) for result in Result)
    best, worst = ("Success", "Fail") if kind is Kind.GOAL else ("Avoided", "Full")
    return f"{best} {success} · Partial {partial} · {worst} {failure}"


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
        f"a partial or better **{percent(float(1 - each[0][Result.FAILURE]))}**",
        body=lines(
            *(f"**{rank}**\n{chances_line(p)}" for rank, p in zip(ranks, each, strict=True)),
            f"A crit: {percent(float(keepers.crit_odds(pool, outcomes)))}",
        ),
        footer="Keepers in the Dark · exact",
        picture=chart(title, bars),
    )
