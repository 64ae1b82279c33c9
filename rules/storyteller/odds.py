"""Work out odds by summing over every case, in floating point. Nothing is simulated.

A distribution is a list of chances, in which the index is the number of successes. `convolve`
gives the distribution of the sum of two, and `trimmed` drops a tail that is too thin to matter.

A roll has some successes, or is a simple failure with none, or is a botch, which 1s cause.
A name that starts with `weighted_` is a sum of count × chance. Divide it by the chance for a mean.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, islice
from math import comb, fsum
from typing import NamedTuple

from rules._chances import NEGLIGIBLE, convolve, trimmed
from rules.storyteller.complications import margins
from rules.storyteller.house import HouseRules
from rules.storyteller.pool import SIDES, Pool, dice_to_throw, read_die, result_of

# Tens can add dice without end. Following a die this far misses one case in 10**14.
LONGEST_CHAIN = 14
CHARTED_ROLLS = 100
"""How far `ExtendedOdds.finished_by` goes when there is no limit of rolls."""


@dataclass(frozen=True)
class PoolOdds:
    """The chance of a botch, and of each number of successes."""

    botch: float
    exactly: tuple[float, ...]
    """The chance of each number of net successes. Index 0 is a simple failure."""
    error: float = 0.0
    """The most that any figure can be off by, from chains of tens that were cut short."""

    def at_least(self, successes: int) -> float:
        """Return the chance of this many successes or more."""
        return fsum(self.exactly[successes:])

    @property
    def mean(self) -> float:
        """The mean number of successes, with a botch as 0."""
        return fsum(successes * chance for successes, chance in enumerate(self.exactly))

    @property
    def counting_botch_as_zero(self) -> tuple[float, ...]:
        """`exactly`, with the chance of a botch added to that of a simple failure."""
        failure = self.exactly[0]
        return (failure + self.botch, *self.exactly[1:])


@dataclass(frozen=True)
class ExtendedOdds:
    """The odds of an extended action, in which the successes of many rolls add up to a goal."""

    finish: float
    """The chance to meet the goal before a botch, and before the rolls run out."""
    botch: float
    rolls: float
    """The mean number of rolls, among the attempts that finish."""
    finished_by: tuple[float, ...]
    """The chance to be done after 1, 2, 3... rolls."""
    error: float


@dataclass(frozen=True)
class ContestOdds:
    """How a resisted action ends for the first side, and in how many rounds."""

    win: float
    tie: float
    lose: float
    rounds: float
    error: float


class _DieOdds(NamedTuple):
    """The odds of one die, together with the chain of dice that its 10s add."""

    without_one: list[float]
    """The chance of each number of successes, with no 1 that counts against the roll."""
    with_one: list[float]
    """The chance of each number of successes, with such a 1 at the end of the chain."""
    cut_short: float
    """The chance that the chain is longer than `LONGEST_CHAIN`, and so is in neither list."""


class _Step(NamedTuple):
    """How things stand after one more roll toward a goal."""

    finishes: float
    """The chance that this very roll meets the goal."""
    goes_on: float
    """The chance that the goal is still not met, and another roll follows."""


def _die_odds(pool: Pool, house: HouseRules) -> _DieOdds:
    most_successes = 2 * LONGEST_CHAIN  # A die scores at most two.
    without_one = [0.0] * (most_successes + 1)
    with_one = [0.0] * (most_successes + 1)
    open_chains = {0: 1.0}  # The chance that another die follows, by the successes so far.
    for depth in range(LONGEST_CHAIN):
        is_added_by_a_ten = depth > 0
        longer_chains: dict[int, float] = defaultdict(float)
        for successes_so_far, chain_chance in open_chains.items():
            chance = chain_chance / SIDES
            for face in range(1, SIDES + 1):
                die = read_die(face, pool, house, added=is_added_by_a_ten)
                successes = successes_so_far + die.successes
                if die.adds_die:
                    longer_chains[successes] += chance
                elif die.is_one:
                    with_one[successes] += chance
                else:
                    without_one[successes] += chance
        open_chains = longer_chains
    return _DieOdds(trimmed(without_one), trimmed(with_one), cut_short=sum(open_chains.values()))


def _distributions_by_dice_count(die: list[float], most: int) -> list[list[float]]:
    """Return the distribution of successes for each number of dice, from 0 to `most`.

    `die` is one of the two lists of a `_DieOdds`. Every die is taken to fall within that case, so
    its chances are first scaled to add up to 1.
    """
    total = sum(die) or 1  # Avoid dividing by 0 for a case that cannot happen.
    one_die = [chance / total for chance in die]
    no_dice = [1.0]  # They are certain to give 0 successes.
    distributions = [no_dice]
    for _ in range(most):
        distributions.append(convolve(distributions[-1], one_die))
    return distributions


@lru_cache(maxsize=256)
def pool_odds(pool: Pool, house: HouseRules) -> PoolOdds:
    """Work out the odds of one roll of a pool."""
    dice = dice_to_throw(pool, house)
    die = _die_odds(pool, house)
    chance_with_one = sum(die.with_one)
    chance_without_one = sum(die.without_one)
    successes_with_ones = _distributions_by_dice_count(die.with_one, dice)
    successes_without_ones = _distributions_by_dice_count(die.without_one, dice)

    botch = 0.0
    net_chances: dict[int, float] = defaultdict(float)
    # A 1 ends a chain, so each die brings at most one, and the number of 1s is binomial. Once that
    # number is fixed, the result depends only on the successes.
    for ones in range(dice + 1):
        other_dice = dice - ones
        ones_chance = comb(dice, ones) * chance_with_one**ones * chance_without_one**other_dice
        if ones_chance < NEGLIGIBLE:
            continue
        success_chances = convolve(successes_without_ones[other_dice], successes_with_ones[ones])
        for successes, chance in enumerate(success_chances):
            result = result_of(successes, ones, pool, house)
            if result.botches:
                botch += ones_chance * chance
            else:
                net_chances[result.successes] += ones_chance * chance

    exactly = [net_chances[net] for net in range(max(net_chances) + 1)]
    return PoolOdds(botch, tuple(trimmed(exactly)), error=dice * die.cut_short)


def team_odds(pools: Sequence[Pool], house: HouseRules, *, taken_on: bool = False) -> PoolOdds:
    """Work out the odds of a team's round, which one member's botch ruins.

    With `taken_on`, whoever botches suffers it alone, and the team counts their roll as 0.
    """
    members = [pool_odds(pool, house) for pool in pools]
    together = [1.0]  # Before any member is added, the team is certain to have 0 successes.
    ruined = 0.0
    for member in members:
        if taken_on:
            together = convolve(together, member.counting_botch_as_zero)
        else:
            # `exactly` leaves out the botch, so `together` loses the chance that `ruined` gains.
            together = convolve(together, member.exactly)
            no_botch_so_far = 1 - ruined
            ruined += no_botch_so_far * member.botch
    error = sum(member.error for member in members)
    return PoolOdds(botch=ruined, exactly=tuple(together), error=error)


def _steps_to_goal(gains: Sequence[float], goal: int) -> Iterator[_Step]:
    """Yield a step for each roll, until it is all but certain that no further roll follows.

    `gains` is one roll's distribution. Its chances may add up to less than 1. The rest is the
    chance of a botch, after which no roll follows.
    """
    unfinished = [1.0]  # The chance of each tally that is short of the goal.
    while sum(unfinished) > NEGLIGIBLE:
        tallies = convolve(unfinished, gains)
        unfinished = tallies[:goal]
        yield _Step(finishes=sum(tallies[goal:]), goes_on=sum(unfinished))


def extended_odds(
    pool: Pool, house: HouseRules, goal: int, max_rolls: int | None = None
) -> ExtendedOdds:
    """Work out the odds of reaching the goal, if a botch ends the attempt."""
    odds = pool_odds(pool, house)
    most_steps = max_rolls or CHARTED_ROLLS
    steps = list(islice(_steps_to_goal(odds.exactly, goal), most_steps))
    finishes = [step.finishes for step in steps]

    if max_rolls:
        finish = sum(finishes)
        weighted_rolls = sum(rolls * chance for rolls, chance in enumerate(finishes, start=1))
        # The first roll is always made, and each later one only if the one before goes on.
        expected_rolls = 1 + sum(step.goes_on for step in steps[:-1])
        # An attempt has at most one botch, so the chances of a botch on each roll add up.
        botch = odds.botch * expected_rolls
        error = odds.error * max_rolls
    else:
        finish, weighted_rolls = _finish_without_limit(odds.exactly, goal)
        # With no limit, only a botch keeps an attempt from finishing. The guards are for
        # rounding, which may leave a certain `finish` just above or below 1.
        botch = max(0.0, 1 - finish) if odds.botch else 0.0
        failure = odds.exactly[0]
        # Each roll adds its error. The most rolls are taken if each gains only one success.
        slowest_mean_rolls = goal / (1 - failure)
        error = odds.error * slowest_mean_rolls

    mean_rolls = weighted_rolls / finish if finish else 0.0
    return ExtendedOdds(
        finish=finish,
        botch=botch,
        rolls=mean_rolls,
        finished_by=tuple(accumulate(finishes)),
        error=error,
    )


def _finish_without_limit(gains: Sequence[float], goal: int) -> tuple[float, float]:
    """Return the chance to finish with no limit of rolls, and the rolls weighted by that chance.

    A simple failure only means rolling again. Dividing by the chance of any other result accounts
    for every run of such failures.
    """
    # In both lists the index is the number of successes that are still needed. With none needed,
    # the finish is certain and takes no rolls.
    finish = [1.0]
    weighted_rolls = [0.0]
    failure = gains[0]
    not_failure = 1 - failure
    for needed in range(1, goal + 1):
        finish_after_roll = 0.0
        weighted_later_rolls = 0.0
        for gain in range(1, len(gains)):
            still_needed = max(0, needed - gain)
            finish_after_roll += gains[gain] * finish[still_needed]
            weighted_later_rolls += gains[gain] * weighted_rolls[still_needed]
        finish.append(finish_after_roll / not_failure)
        weighted_this_roll = finish[needed]  # 1 roll × the chance to finish
        weighted_rolls.append((weighted_this_roll + weighted_later_rolls) / not_failure)
    return finish[goal], weighted_rolls[goal]


class _RoundOdds(NamedTuple):
    """The first side's chance to win a round by each margin, to tie, and to lose by each."""

    win_by: list[float]
    tie: float
    lose_by: list[float]


def _round_odds(ours: PoolOdds, theirs: PoolOdds) -> _RoundOdds:
    win_by = [0.0] * len(ours.exactly)
    lose_by = [0.0] * len(theirs.exactly)
    tie = 0.0
    for our_successes, our_chance in enumerate(ours.counting_botch_as_zero):
        for their_successes, their_chance in enumerate(theirs.counting_botch_as_zero):
            chance = our_chance * their_chance
            ahead, behind = margins(our_successes, their_successes)  # 5 and 3 give (2, 0).
            if ahead:
                win_by[ahead] += chance
            elif behind:
                lose_by[behind] += chance
            else:
                tie += chance
    return _RoundOdds(win_by, tie, lose_by)


def contest_odds(
    pool: Pool, against: Pool, house: HouseRules, goal: int | None = None
) -> ContestOdds:
    """Work out the odds of a resisted action: one round, or a race to `goal` successes.

    A botch counts as 0, and takes away none of the successes so far.
    """
    ours = pool_odds(pool, house)
    theirs = pool_odds(against, house)
    one_round = _round_odds(ours, theirs)
    win_round = sum(one_round.win_by)
    lose_round = sum(one_round.lose_by)
    round_error = ours.error + theirs.error
    if goal is None:
        return ContestOdds(
            win=win_round, tie=one_round.tie, lose=lose_round, rounds=1, error=round_error
        )

    # A tie changes nothing, so the race is worked out over the rounds that someone wins.
    not_tie = win_round + lose_round
    our_steps = _steps_by_rounds_won(one_round.win_by, goal)
    their_steps = _steps_by_rounds_won(one_round.lose_by, goal)
    win, weighted_rounds_if_won = _race(win_round / not_tie, our_steps, their_steps)
    lose, weighted_rounds_if_lost = _race(lose_round / not_tie, their_steps, our_steps)
    rounds_without_ties = weighted_rounds_if_won + weighted_rounds_if_lost
    rounds = rounds_without_ties / not_tie  # This counts the tied rounds in again.
    # Each side wins at most `goal` rounds, and each round adds its error.
    error = round_error * 2 * goal / not_tie
    return ContestOdds(win=win, tie=0.0, lose=lose, rounds=rounds, error=error)


def _steps_by_rounds_won(win_by: list[float], goal: int) -> list[_Step]:
    """Return a side's steps to the goal, counting only the rounds that it wins."""
    win_round = sum(win_by)
    if win_round < NEGLIGIBLE:  # This side never wins a round, so later steps cannot matter.
        return [_Step(finishes=0.0, goes_on=1.0)]
    gains = trimmed([chance / win_round for chance in win_by])
    return list(_steps_to_goal(gains, goal))


def _race(
    win_round: float, our_steps: list[_Step], their_steps: list[_Step]
) -> tuple[float, float]:
    """Return our chance to reach the goal first, and the rounds taken weighted by that chance.

    `win_round` is our chance to win a round that is not tied. Who wins a round and by how much
    are independent, so only the order of wins matters.
    """
    # The chance that they are still short of the goal, by the number of rounds that we have lost.
    still_short = [1.0]
    still_short.extend(step.goes_on for step in their_steps)

    win = 0.0
    weighted_rounds = 0.0
    for wins, step in enumerate(our_steps, start=1):
        # The chance that this win takes us to the goal, and comes after exactly `losses` losses.
        # It starts at no losses, and the inner loop's last line moves it on to one loss more.
        finish_chance = step.finishes * win_round**wins
        for losses, short_chance in enumerate(still_short):
            rounds = wins + losses
            win += finish_chance * short_chance
            weighted_rounds += finish_chance * short_chance * rounds
            # The last round is a win, so the others have comb(rounds - 1, losses) possible orders.
            # One more loss multiplies that number by rounds / (losses + 1).
            finish_chance *= (1 - win_round) * rounds / (losses + 1)
    return win, weighted_rounds
