"""Show the odds of a heist roll.

Each Outcome (a goal or a consequence) takes one die, which is a success, a partial or a failure.
Its Effect is how much it gains or costs. `dots` are the roller's rating in the Action.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from bot.cards.charts import Bar, chart
from bot.cards.parts import Card, Picture
from bot.cards.words import join_lines, percent
from bot.games.keepers.trackers.outcome import TICKS_IN_WORDS, Outcome
from bot.table.seen import Seen
from bot.table.text import count, join_with_dots
from rules import keepers
from rules.keepers import Kind, Peril, Result, Stake

Odds: TypeAlias = Mapping[Result, Fraction]
"""One die's chance of each result."""

BEST_FIRST = (Result.SUCCESS, Result.PARTIAL, Result.FAILURE)
COLOURS = {Result.SUCCESS: "green", Result.PARTIAL: "yellow", Result.FAILURE: "red"}
RANKS = ("Best die", "2nd best", "3rd best", "4th best", "5th best", "6th best")
USUAL_EFFECT = int(Peril.STANDARD)
"""What a goal can gain, unless the crew is in more or less danger (Peril) than usual."""
PLAIN_GOAL = Stake(Kind.GOAL, effect=USUAL_EFFECT)
"""A goal that gains more from each better result, and so always takes the best die that is left."""


def outcome_odds_line(outcome: Outcome, odds: Odds, view: Seen) -> str:
    """Write an Outcome's odds, best first, as in "42% success · 45% partial · 13% failure"."""
    # Two results may have the same label, such as "no tick". Their chances are then added up.
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for result in BEST_FIRST:
        label = result_label(outcome, result, view)
        chances[label] += odds[result]

    pieces = []
    for label, chance in chances.items():
        if chance > 0:
            pieces.append(f"{percent(float(chance), whole=True)} {label}")
    return join_with_dots(*pieces)


def result_label(outcome: Outcome, result: Result, view: Seen) -> str:
    """Label what a result would gain or cost on this Outcome, such as "Harm 2" or "avoided"."""
    # How much it would gain or inflict: ticks on its clock, a level of Harm, or plain Effect.
    amount = outcome.segments_for(result)
    labels = []
    if outcome.clock(view):
        labels.append(TICKS_IN_WORDS[amount])
    if outcome.is_harm:
        labels.append(f"Harm {amount}" if amount else "no Harm")
    if labels:
        return " and ".join(labels)
    if outcome.kind is Kind.GOAL:
        return result.name.lower()
    return f"Effect {amount}" if amount else "avoided"


def odds_card(dots: int, outcome_count: int, bonus: int) -> Card:
    """Build the card of `/odds heist`, with the odds of the best die, the second best and so on."""
    pool = keepers.pool_size(dots, outcome_count, bonus)
    # Goals take the dice from the best down, so the first goal's odds are those of the best die.
    goals = [PLAIN_GOAL] * outcome_count
    odds_by_rank = keepers.outcome_odds(pool, goals)

    rows = []
    for rank, odds in enumerate(odds_by_rank):
        rows.append(f"**{RANKS[rank]}**")
        rows.append(_die_odds_line(odds))
    crit_chance = float(keepers.crit_odds(pool, outcome_count))
    rows.append(f"A crit: {percent(crit_chance)}")

    return Card(
        headline=_headline(pool, odds_by_rank),
        body=join_lines(*rows),
        footer="Keepers in the Dark · exact",
        picture=_chart(odds_by_rank),
    )


def _die_odds_line(odds: Odds) -> str:
    pieces = [f"{percent(float(odds[result]))} {result.name.lower()}" for result in BEST_FIRST]
    return join_with_dots(*pieces)


def _partial_or_better(odds: Odds) -> float:
    return float(1 - odds[Result.FAILURE])


def _headline(pool: int, odds_by_rank: Sequence[Odds]) -> str:
    dice = count(pool, "die", "dice")
    outcomes = count(len(odds_by_rank), "Outcome")
    on_best_die = percent(_partial_or_better(odds_by_rank[0]))
    text = f"Odds of {dice} on {outcomes}: a partial or better **{on_best_die}**"
    if len(odds_by_rank) > 1:
        on_worst_die = percent(_partial_or_better(odds_by_rank[-1]))
        text += f" on the best die, and **{on_worst_die}** on them all"
    return text


def _chart(odds_by_rank: Sequence[Odds]) -> Picture:
    """Chart a single die's three results, or else each die's chance of a partial or better."""
    bars = []
    if len(odds_by_rank) == 1:
        odds = odds_by_rank[0]
        for result in BEST_FIRST:
            bars.append(Bar(result.name.title(), float(odds[result]), COLOURS[result]))
        return chart("The best die", bars)

    for rank, odds in enumerate(odds_by_rank):
        bars.append(Bar(RANKS[rank], _partial_or_better(odds), "green"))
    return chart("A partial or better", bars)
