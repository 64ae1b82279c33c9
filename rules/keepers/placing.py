"""Compare what an Outcome's results are worth to the roller, and give each Outcome its first die.

An Outcome is a goal or a consequence, and gets one die. The die's result is a failure, a partial or
a success. The Outcome's Effect is its size, in segments of a clock.

A better result is not always worth more. A bargain may promise as much already, a partial at
Effect 1 comes to no segments, and a clock takes no more ticks than it has room for.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.keepers.outcomes import MAX_EFFECT, Kind, Result, result_of, segments


@dataclass(frozen=True)
class Stake:
    """The facts about one Outcome that decide what each result is worth on it."""

    kind: Kind
    effect: int
    promised: Result = Result.FAILURE
    """The worst result that it can have. A bargain may guarantee better than a failure."""
    clock_room: int | None = None
    """The most ticks that its clock can take, or None if it has no clock."""
    is_harm: bool = False
    """Whether it is a consequence that injures the roller."""
    is_improved: bool = False
    """Whether an improvement or a crit has been spent on it."""

    def worth(self, result: Result) -> int:
        """Score a result. Higher is better for the roller, and equal scores are equally good."""
        result = max(result, self.promised)
        amount = segments(self.kind, self.effect, result)
        if self.clock_room is not None and not self.is_harm:  # A full clock does not lessen Harm.
            amount = min(amount, self.clock_room)

        if self.kind is Kind.CONSEQUENCE:  # The fewer segments it inflicts, the better.
            return MAX_EFFECT - amount
        if self.clock_room is not None:
            return amount

        # A goal with no clock succeeds on a partial too, but at a small cost unless it is improved.
        # The 1 and the 2 rank success at a cost above failure, and success at no cost above both.
        if result is Result.FAILURE:
            return 0
        if result is Result.PARTIAL and not self.is_improved:
            return amount + 1
        return amount + 2


def place(faces: Sequence[int], stakes: Sequence[Stake]) -> tuple[int, ...]:
    """Return, for each of the `stakes`, the index in `faces` of the die that its Outcome gets.

    Goals pick first, and then consequences. Each takes the best die that it can, while leaving
    the later Outcomes the results that they need. So no other placing is as good on every Outcome
    and better on one.
    """
    positions = range(len(stakes))
    goals = [position for position in positions if stakes[position].kind is Kind.GOAL]
    consequences = [position for position in positions if position not in goals]
    picking_order = goals + consequences

    results = [result_of(face) for face in faces]
    stakes_in_picking_order = [stakes[position] for position in picking_order]
    needs = _needs(results, stakes_in_picking_order)

    # The indexes of the dice that no Outcome has yet, the highest face first.
    free_dice = sorted(range(len(faces)), key=lambda index: faces[index], reverse=True)
    die_indexes = [0] * len(stakes)
    for turn, position in enumerate(picking_order):
        free_results = [results[index] for index in free_dice]
        choice = _best_to_spare(free_results, later_needs=needs[turn + 1 :])
        die_indexes[position] = free_dice.pop(choice)
    return tuple(die_indexes)


def _needs(results: Sequence[Result], stakes: Sequence[Stake]) -> list[Result]:
    """Return each Outcome's need: the lowest result that is worth as much as the best one left.

    If a success is left, but a partial would fill the Outcome's clock too, its need is a partial.
    The Outcomes go in order, and each uses up the lowest of the `results` that meets its need.
    """
    free_results = list(results)
    needs = []
    for stake in stakes:
        best_worth = stake.worth(max(free_results))
        need = min(result for result in Result if stake.worth(result) == best_worth)
        needs.append(need)
        cheapest = min(result for result in free_results if result >= need)
        free_results.remove(cheapest)
    return needs


def _best_to_spare(best_first: Sequence[Result], later_needs: Sequence[Result]) -> int:
    """Return the index of the best result that can be taken while the rest meet the later needs.

    From a success, a partial and a failure, with a later need of a success, that is the partial.
    """
    greatest_first = sorted(later_needs, reverse=True)
    for index in range(len(greatest_first)):
        # If this result is taken, the better ones go to the greatest needs, one each.
        if _meets(best_first[index + 1 :], needs=greatest_first[index:]):
            return index
    return len(greatest_first)  # The later needs take all the results before this one.


def _meets(results: Sequence[Result], needs: Sequence[Result]) -> bool:
    """Whether each need is met by the result in the same position. Results may be left over."""
    return all(result >= need for result, need in zip(results, needs, strict=False))
