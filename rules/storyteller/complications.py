"""Apply the rules for retries, and for extended, multiple, resisted and teamwork actions.

An extended action adds up successes over several rolls, in a tally, until that reaches a goal.
A botch is a critical failure, caused by 1s.
"""

from collections.abc import Sequence
from enum import StrEnum

from rules.dice import RuleError
from rules.storyteller.house import MAX_DIFFICULTY, HouseRules
from rules.storyteller.pool import Result


class Ruling(StrEnum):
    """What the Storyteller decides when an extended action botches."""

    LOSE_SOME = "lose-some"
    LOSE_ALL = "lose-all"
    END = "end"


class Ending(StrEnum):
    """How the dice finish an extended action."""

    COMPLETE = "complete"
    OUT_OF_ROLLS = "failed: out of rolls"


def extended_ending(tally: int, goal: int, rolls: int, max_rolls: int | None) -> Ending | None:
    """Return how an extended action has ended, or None while it goes on."""
    if tally >= goal:
        return Ending.COMPLETE
    if max_rolls and rolls >= max_rolls:
        return Ending.OUT_OF_ROLLS
    return None


def retry_difficulty(difficulty: int, failures: int) -> int:
    """Return the difficulty of a retry: 1 more for each simple failure, up to 10."""
    return min(MAX_DIFFICULTY, difficulty + failures)


def after_botch(tally: int, botched_ones: int, ruling: Ruling) -> int:
    """Return the tally after a ruling. `botched_ones` counts the 1s that cancelled no success."""
    match ruling:
        case Ruling.LOSE_SOME:
            return max(0, tally - botched_ones)
        case Ruling.LOSE_ALL:
            return 0
        case Ruling.END:
            return tally


def reduced_pools(
    pools: Sequence[int], house: HouseRules, shares: Sequence[int] | None = None
) -> list[int]:
    """Return the dice left to each of a turn's actions. With 0 or fewer, it cannot be attempted.

    Under the house rule "split", the actions share the smallest pool, and `shares` may say how.
    """
    action_count = len(pools)
    if house.multiple == "split":
        return _split_dice(dice=min(pools), actions=action_count, chosen=shares)
    # The first action loses a die per action declared; each later one loses one more.
    # So pools of 7 and 6 become 5 and 3.
    return [pool - action_count - earlier_actions for earlier_actions, pool in enumerate(pools)]


def _split_dice(dice: int, actions: int, chosen: Sequence[int] | None) -> list[int]:
    """Split the dice as the player has chosen, or else evenly with the spares to early actions."""
    if chosen is None:
        dice_each, spares = divmod(dice, actions)
        even_split = [dice_each] * actions
        for index in range(spares):
            even_split[index] += 1
        return even_split

    if len(chosen) != actions or sum(chosen) != dice or min(chosen) < 1:
        raise RuleError(
            f"Split the smallest pool into {actions} shares of at least 1 die "
            f"that add up to {dice}."
        )
    return list(chosen)


def margins(first: int, second: int) -> tuple[int, int]:
    """Compare two sides' successes. Return the difference for the winner, and 0 for the other."""
    return max(0, first - second), max(0, second - first)


def team_result(results: Sequence[Result], *, taken_on: bool = False) -> Result:
    """Add up a team's successes. Any botch makes the whole result a botch.

    With `taken_on`, whoever botched suffers it alone, and the team counts their roll as 0.
    """
    botches = sum(result.botches for result in results)
    if botches and not taken_on:
        return Result(successes=0, botches=botches)
    return Result(successes=sum(result.successes for result in results))
