"""Work out what the roller can still choose once the dice have fallen.

A `Heist` is one roll. Each of its Outcomes is a goal or a consequence, and takes one die. Results
are ordered as numbers: failure, partial, success. A Push raises one result a step. A crit (each 6
after the first) or an Aptitude improves an Outcome's Effect, which is how much it gains or costs.

An Outcome may tick a clock, and ticks beyond the clock's end count for nothing. A choice is offered
only if it can change what is gained or lost, as far as the players can see.
"""

from collections.abc import Sequence
from itertools import combinations

from bot.games.keepers.moves.improvements import improvable_outcomes
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.view import View
from rules.keepers import Kind, Result, Source, result_of


def _swaps(heist: Heist) -> list[Heist]:
    """List the roll as it would be after each exchange of dice between two Outcomes."""
    swaps = []
    for first, second in combinations(heist.outcomes, 2):
        swaps.append(heist.with_die_moved(first, heist.die_index(second)))
    return swaps


def can_swap(heist: Heist) -> bool:
    """Whether an exchange of dice changes any result.

    The change need not be a gain by itself, since it may make a Push or a crit worth more.
    """
    return any(swapped.results != heist.results for swapped in _swaps(heist))


def can_gain_by_swap(heist: Heist, view: View) -> bool:
    """Whether an exchange of dice would by itself make some Outcome better."""
    for swapped in _swaps(heist):
        for outcome, swapped_result in zip(heist.outcomes, swapped.results, strict=True):
            if outcome.gains(view, before=heist.result(outcome), after=swapped_result):
                return True
    return False


def has_better_spare_die(heist: Heist) -> bool:
    """Whether an unused die gives a better result than some Outcome has."""
    worst_result = min(heist.results)
    return any(result_of(die.face) > worst_result for die in heist.spare_dice)


def worst_first(heist: Heist, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Sort Outcomes from the lowest result to the highest.

    Of equal results, the Outcome that a success would help most comes first, and then one of Harm.
    """

    def badness(outcome: Outcome) -> tuple[int, int, bool]:
        result = heist.result(outcome)
        steps_below_success = Result.SUCCESS - result
        segments_worse_than_success = outcome.shortfall(result)
        return steps_below_success, segments_worse_than_success, outcome.is_harm

    return sorted(outcomes, key=badness, reverse=True)


def result_after_push(heist: Heist, outcome: Outcome) -> Result:
    """Return the next result up, or the present one if the Outcome cannot be pushed."""
    result = heist.result(outcome)
    if outcome.pushed or result is Result.SUCCESS:
        return result
    return Result(result + 1)


def _least_ticks_of_others(heist: Heist, outcome: Outcome) -> int:
    """Count the fewest ticks that the other Outcomes will put on the clock of `outcome`.

    A Push makes a consequence tick less, so each other consequence is counted as if it were pushed.
    """
    ticks = heist.ticks_of_other_goals(outcome)
    for consequence in heist.others_on_clock_of(outcome, Kind.CONSEQUENCE):
        ticks += consequence.segments_for(result_after_push(heist, consequence))
    return ticks


def pushable_outcomes(heist: Heist, view: View) -> list[Outcome]:
    """List the Outcomes that a Push would make better, the worst first."""
    outcomes = []
    for outcome in heist.outcomes:
        pushed_result = result_after_push(heist, outcome)
        result = heist.result(outcome)
        other_ticks = _least_ticks_of_others(heist, outcome)
        if outcome.gains(view, before=result, after=pushed_result, other_ticks=other_ticks):
            outcomes.append(outcome)
    return worst_first(heist, outcomes)


def outcomes_for_crit(heist: Heist, view: View) -> list[Outcome]:
    """List the Outcomes that an unspent crit would make better, by itself or with a Push."""
    if heist.unspent_crits < 1:
        return []
    return [outcome for outcome in heist.outcomes if _would_crit_help(heist, outcome, view)]


def _would_crit_help(heist: Heist, outcome: Outcome, view: View) -> bool:
    if not outcome.can_get_better:
        return False
    other_ticks = heist.ticks_of_other_goals(outcome)
    # A stake's `worth` scores a result for the roller. Higher is better.
    without_crit = outcome.stake(view, other_ticks)
    with_crit = outcome.with_crit().stake(view, other_ticks)
    reachable_results = (heist.result(outcome), result_after_push(heist, outcome))
    return any(with_crit.worth(result) > without_crit.worth(result) for result in reachable_results)


def goals_for_late_aptitude(heist: Heist, view: View) -> list[Outcome]:
    """List the goals that a forgotten Aptitude would improve, on a roll that closed by itself.

    A roll closes by itself only when every result is a success, so its consequences are avoided.
    """
    if not heist.confirmed_itself:
        return []
    goals = []
    for outcome in improvable_outcomes(view, heist, Source.APTITUDE):
        room_on_clock = outcome.stake(view).clock_room  # None if the Outcome has no clock.
        is_clock_full = room_on_clock == 0
        if outcome.kind is Kind.GOAL and outcome.can_get_better and not is_clock_full:
            goals.append(outcome)
    return goals


def has_nothing_to_choose(heist: Heist, view: View) -> bool:
    """Whether the dice are being placed, every Outcome is a success, and no crit would help."""
    if heist.stage != "placing":
        return False
    is_every_result_success = min(heist.results) is Result.SUCCESS
    return is_every_result_success and not outcomes_for_crit(heist, view)
