"""Build Storyteller's odds cards. These functions are slow, so they run off the event loop.

`HOUSE.at(view)` is the table's house rules. The `error` of some odds is the most that any of their
figures can be off by. It is 0 unless 10s can go on adding dice.
"""

from collections.abc import Sequence
from math import ceil, log10

from bot.cards.charts import Bar, chart, evenly_spaced
from bot.cards.parts import Card
from bot.cards.words import join_lines, percent
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.pools import describe_pool, successes_text, wounds_line
from bot.games.storyteller.trackers.pools import PreparedPool
from bot.games.storyteller.trackers.turns import TurnAction
from bot.table.seen import Seen
from bot.table.text import bold, count, escape, join_with_dots, join_words
from bot.table.values import Person
from rules import storyteller
from rules.storyteller import HEALTH_LEVELS, Pool, PoolOdds

# A chart has no bar for a chance that is next to impossible, or next to certain.
LOWEST_CHARTED = 0.001
HIGHEST_CHARTED = 0.999
NEARLY_ALL = 0.99
"""An extended action's chart stops once the chance to be done is 99% of its final value."""
MAX_FURTHER_SUCCESS_BARS = 9
MAX_LEVEL_BARS = 10
RELIABLE_DECIMALS = 12
"""Rounding to this many keeps a floating-point error from showing as a tiny chance."""


def wod_card(prepared: PreparedPool, view: Seen) -> Card:
    """Show the odds of a plain `/wod` roll."""
    odds = storyteller.pool_odds(prepared.pool, HOUSE.at(view))
    return Card(
        headline=f"Odds of {describe_pool(prepared.pool)}: success **{percent(odds.at_least(1))}**",
        body=join_lines(
            _failure_and_botch(odds),
            f"3 or more: {percent(odds.at_least(3))}",
            f"5 or more: {percent(odds.at_least(5))}",
            f"Mean: {odds.mean:.2f} successes",
        ),
        footer=join_with_dots(escape(prepared.breakdown), _footer(view, odds.error)),
        picture=chart("Successes", _success_bars(odds)),
    )


def extended_card(pool: Pool, view: Seen, goal: int, max_rolls: int | None) -> Card:
    """Show the odds of collecting `goal` successes over several rolls, before a botch."""
    odds = storyteller.extended_odds(pool, HOUSE.at(view), goal, max_rolls)
    body = [f"A botch comes first: {percent(odds.botch)}"]
    if max_rolls:
        remaining_chance = round(1 - odds.finish - odds.botch, RELIABLE_DECIMALS)
        out_of_rolls = max(0.0, remaining_chance)
        body.append(f"Out of rolls after {max_rolls}: {percent(out_of_rolls)}")
    if odds.finish:
        body.append(f"Expect {odds.rolls:,.1f} rolls, when it is finished.")
    chance = percent(odds.finish)
    return Card(
        headline=f"Odds of {successes_text(goal)} with {describe_pool(pool)}: **{chance}**",
        body=join_lines(*body),
        footer=_footer(view, odds.error),
        picture=chart("Finished, with no botch, within", _finish_bars(odds.finished_by)),
    )


def _finish_bars(finished_by: Sequence[float]) -> list[Bar]:
    """Chart the chance to be done after 1, 2, 3... rolls, over the rolls in which it grows."""
    plateau = NEARLY_ALL * finished_by[-1]
    roll_counts = []
    for rolls, chance in enumerate(finished_by, start=1):
        if chance > LOWEST_CHARTED:
            roll_counts.append(rolls)
        if chance >= plateau:
            break
    if not roll_counts:  # Every chance is too small to chart, so show only the last.
        roll_counts = [len(finished_by)]

    bars = []
    for rolls in evenly_spaced(roll_counts):
        chance = finished_by[rolls - 1]
        bars.append(Bar(count(rolls, "roll"), chance, "green"))
    return bars


def resisted_card(pool: Pool, against: Pool, view: Seen, goal: int | None) -> Card:
    """Show the odds of beating another pool: in one roll, or in a race to `goal` successes."""
    odds = storyteller.contest_odds(pool, against, HOUSE.at(view), goal)
    win_bar = Bar("Win", odds.win, "green")
    tie_bar = Bar("Tie", odds.tie, "yellow")
    lose_bar = Bar("Lose", odds.lose, "red")

    body = [f"{describe_pool(pool)}, against {describe_pool(against)}"]
    if goal:  # A race to a goal never ends in a tie.
        bars = [win_bar, lose_bar]
        body.append(f"Lose {percent(odds.lose)}")
        body.append(f"First to {goal}: expect {odds.rounds:,.1f} rounds.")
        body.append("A botch counts as 0 here; what a GM would rule is left out.")
    else:
        bars = [win_bar, tie_bar, lose_bar]
        body.append(f"Tie {percent(odds.tie)} · Lose {percent(odds.lose)}")

    return Card(
        headline=f"Odds of winning a resisted action: **{percent(odds.win)}**",
        body=join_lines(*body),
        footer=_footer(view, odds.error),
        picture=chart("The contest", bars),
    )


def teamwork_card(pools: Sequence[Pool], view: Seen) -> Card:
    """Show the odds of one round of teamwork, in which the successes of all pools add up."""
    house = HOUSE.at(view)
    odds = storyteller.team_odds(pools, house)
    # A GM may rule that a botcher takes the botch on alone, so that it does not ruin the round.
    if_taken_on = storyteller.team_odds(pools, house, taken_on=True)
    taken_on_line = (
        f"If each botcher takes it on: success {percent(if_taken_on.at_least(1))}, "
        f"mean {if_taken_on.mean:.2f}."
    )
    return Card(
        headline=f"Odds of a team of {len(pools)}: success **{percent(odds.at_least(1))}**",
        body=join_lines(
            join_words(describe_pool(pool) for pool in pools),
            _failure_and_botch(odds),
            f"Mean: {odds.mean:.2f} successes",
            taken_on_line,
        ),
        footer=_footer(view, odds.error),
        picture=chart("Successes together, when any botch ruins it", _success_bars(odds)),
    )


def multiple_card(actions: Sequence[TurnAction], view: Seen) -> Card:
    """Show the odds of several actions in one turn, each of which rolls a reduced pool."""
    house = HOUSE.at(view)
    all_succeed = 1.0
    error = 0.0
    body = []
    bars = []
    for number, action in enumerate(actions, start=1):
        pool = action.reduced_pool.pool
        odds = storyteller.pool_odds(pool, house)
        success = odds.at_least(1)
        all_succeed *= success
        error += odds.error  # A product of chances is off by at most the sum of their errors.
        body.append(f"{bold(action.name)}: {describe_pool(pool)}")
        body.append(join_with_dots(f"Success {percent(success)}", _failure_and_botch(odds)))
        bars.append(Bar(f"Action {number}", success, "green"))
    bars.append(Bar("All", all_succeed))

    return Card(
        headline=f"Odds of {len(actions)} actions. All succeed: **{percent(all_succeed)}**",
        body=join_lines(*body),
        footer=_footer(view, error),
        picture=chart("Chance of success", bars),
    )


def attack_card(hit_chance: float, wound_odds: PoolOdds, terms: Sequence[str], view: Seen) -> Card:
    """Show an attack's odds.

    `wound_odds` counts health levels lost in place of successes. `terms` describe the pools.
    """
    return Card(
        headline=f"Odds of an attack: it wounds **{percent(wound_odds.at_least(1))}**",
        body=join_lines(
            *terms,
            f"**Hits {percent(hit_chance)}**",
            f"3 levels or more: {percent(wound_odds.at_least(3))}",
            f"{HEALTH_LEVELS} levels or more: {percent(wound_odds.at_least(HEALTH_LEVELS))}",
            f"Mean: {wound_odds.mean:.2f} levels",
        ),
        footer=_footer(view, wound_odds.error),
        picture=chart("Health levels after soak", _attack_bars(hit_chance, wound_odds)),
    )


def _attack_bars(hit_chance: float, wound_odds: PoolOdds) -> list[Bar]:
    """Chart the chance to hit, and to mark at least 1, 2, 3... health levels."""
    most_levels = len(wound_odds.exactly) - 1
    possible = range(1, most_levels + 1)
    charted = [levels for levels in possible if wound_odds.at_least(levels) > LOWEST_CHARTED]
    if not charted:
        charted = [1]

    bars = [Bar("A hit", hit_chance)]
    for levels in evenly_spaced(charted, most=MAX_LEVEL_BARS):
        bars.append(Bar(f"{levels} or more", wound_odds.at_least(levels), "red"))
    return bars


def with_wounds_line(card: Card, view: Seen, who: Person, prepared: PreparedPool) -> Card:
    """Start the card's body with what wounds take off the pool, if there is anything to say."""
    return card.but(body=join_lines(wounds_line(view, who, prepared), card.body))


def _footer(view: Seen, error: float) -> str:
    """Name the table's house rules, and say how far off the figures can be."""
    accuracy = "exact"
    if error:
        exponent = ceil(log10(error))  # An error of 3e-13 is "under 1e-12".
        accuracy = f"tens can add dice for ever: the error is under 1e{exponent}"
    return f"{HOUSE.describe(view)} · {accuracy}"


def _failure_and_botch(odds: PoolOdds) -> str:
    failure = odds.exactly[0]  # Exactly 0 successes, and no botch.
    return f"Failure {percent(failure)} · Botch {percent(odds.botch)}"


def _success_bars(odds: PoolOdds) -> list[Bar]:
    """Chart the chance of a botch, of a failure, and of at least 1, 2, 3... successes."""
    further_counts = []
    for number in range(2, len(odds.exactly)):
        if LOWEST_CHARTED < odds.at_least(number) < HIGHEST_CHARTED:
            further_counts.append(number)

    bars = [
        Bar("Botch", odds.botch, "red"),
        Bar("Failure", odds.exactly[0], "yellow"),
        Bar("1 or more", odds.at_least(1), "green"),
    ]
    for number in evenly_spaced(further_counts, most=MAX_FURTHER_SUCCESS_BARS):
        bars.append(Bar(f"{number} or more", odds.at_least(number), "green"))
    return bars
