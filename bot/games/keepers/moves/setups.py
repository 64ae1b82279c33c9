"""Roll a Setup Action, with which another player improves an Outcome before the dice fall.

An Outcome is a goal or a consequence of a heist roll, and its Effect is how much it gains or costs.
Dots are a character's rating in an Action. A Flashback sets the Setup in the past, and may cost
Stress.
"""

import re

from bot.features.ratings.traits import tell_boost
from bot.games.keepers.moves import crew, harm
from bot.games.keepers.moves.actions import dots_in, find_action
from bot.games.keepers.moves.heist_text import dice_row, headline
from bot.games.keepers.moves.improvements import (
    describe_effect_change,
    improvable_outcomes,
    require_improvable,
    why_not_improvable,
    with_improvement,
)
from bot.games.keepers.moves.lookup import find_heist, save_and_show
from bot.games.keepers.trackers.crew import keeper_of
from bot.games.keepers.trackers.harm import worst_injury
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import MAX_FAILED_SETUPS, Outcome
from bot.games.keepers.vocabulary import MAX_DOTS
from bot.table.refusal import Refusal
from bot.table.rights import acting_as
from bot.table.table import Table
from bot.table.text import AFTER_A_DIGIT, count, join_words, plain, read_number
from bot.table.values import PLAYERS, Person
from rules import keepers
from rules.keepers import Kind, Peril, Result, Source, Stake

# The unit after a number of dots, as in `2 dots`, `2d` or `2d6`.
DOTS_UNIT = re.compile(rf"{AFTER_A_DIGIT} ?(dot|dots|d|d6)$", re.IGNORECASE)


def outcomes_to_set_up(table: Table, heist: Heist) -> list[Outcome]:
    """List the Outcomes that the actor's Setup can improve, or refuse if there are none."""
    helper = _helper(table, heist)
    outcomes = improvable_outcomes(table, heist, Source.SETUP)
    if not outcomes:
        reasons = []
        for outcome in heist.outcomes:
            reasons.append(why_not_improvable(table, heist, outcome, Source.SETUP))
        raise Refusal(" ".join(reasons))

    untried = [outcome for outcome in outcomes if helper.key not in outcome.failed_setups]
    if not untried:
        raise _failed_already(helper, outcomes)
    return untried


def _helper(table: Table, heist: Heist) -> Person:
    """Return the character whom the actor plays. Refuse if the roll is the actor's own."""
    if heist.holder.member == table.me.member:
        raise Refusal(
            "A Setup Action is another player's. To prepare for yourself, make that roll first."
        )
    return acting_as(table, character=None)


def _failed_already(helper: Person, outcomes: list[Outcome]) -> Refusal:
    return Refusal(
        f"{helper} has failed a Setup for {join_words(outcomes)} already. "
        "A GM can allow another try with **Allow Setup**."
    )


def roll_setup(
    table: Table,
    heist_id: str,
    outcome_id: str,
    *,
    action_or_dots: str,
    flashback_stress: str | None,
    note: str | None,
) -> None:
    """Roll a helper's Setup Action, and improve the Outcome on a partial or better.

    The keyword arguments are what was typed in the Setup form.
    """
    heist = find_heist(table, heist_id, stage="before")
    helper = _helper(table, heist)
    outcome = heist.outcome(outcome_id)
    require_improvable(table, heist, outcome, Source.SETUP)
    if helper.key in outcome.failed_setups:
        raise _failed_already(helper, [outcome])

    action, dots = _read_action_and_dots(table, helper, action_or_dots)
    # Some Harm allows a roll only with help, and nobody can help with a Setup.
    harm.require_able_to_roll(table, helper, action, has_help=False)
    tell_boost(table, helper, action)  # Mentions any temporary change to the Action's rating.
    table.note(note)
    if flashback_stress is not None:
        _pay_for_flashback(table, heist, outcome, helper, flashback_stress)

    result = _roll_dice(table, helper, action, dots, is_risky=outcome.risky_setup)
    verdict = f"{helper} rolls a Setup for {outcome}: **{result.name.title()}**"
    if result is Result.FAILURE:
        table.say.verdict(verdict, tone="mixed")
        heist = heist.with_outcome(_with_failed_setup(outcome, helper))
    else:
        heist = with_improvement(table, heist, outcome, Source.SETUP)
        change = describe_effect_change(before=outcome, after=heist.outcome(outcome.id))
        table.say.verdict(f"{verdict}, {change}", tone="good")
    save_and_show(table, heist)
    about_to_roll = headline(heist, table.seen_by(PLAYERS))  # "Ana is about to roll: 3 dice"
    table.say.verdict(about_to_roll)


def _with_failed_setup(outcome: Outcome, helper: Person) -> Outcome:
    """Record that the helper has failed, so that they cannot try this Outcome again."""
    helper_keys = (*outcome.failed_setups, helper.key)
    latest_keys = helper_keys[-MAX_FAILED_SETUPS:]  # The stored field holds no more.
    return outcome.but(failed_setups=latest_keys)


def _read_action_and_dots(table: Table, helper: Person, typed: str) -> tuple[str, int]:
    """Return the typed Action and its dots. If a number was typed, the Action's name is empty."""
    text = DOTS_UNIT.sub("", plain(typed))
    is_number = text.lstrip("+-").isdecimal()  # `-1` counts, so that it is refused as out of range.
    if is_number:
        return "", read_number(text, "Dots", low=0, high=MAX_DOTS)

    action = find_action(table, helper, text)
    dots = dots_in(table, helper, action)
    if dots is None:
        raise Refusal("Your sheet has no Actions, so type the number of dots.")
    return action, dots


def _pay_for_flashback(
    table: Table, heist: Heist, outcome: Outcome, helper: Person, typed_stress: str
) -> None:
    stress = read_number(typed_stress, "A Flashback's Stress", low=0, high=keepers.STRESS_BOXES)
    if stress and not _could_change(table, heist, outcome):
        raise Refusal(
            f"{outcome} would come to the same with a better Effect, whatever the dice. "
            "Keep your Stress, or set up another Outcome."
        )
    table.say.words("It is a Flashback.")
    crew.charge_stress(table, helper, stress)


def _could_change(table: Table, heist: Heist, outcome: Outcome) -> bool:
    """Whether a Setup would make any result of the Outcome better, as far as the players know."""
    improved_heist = with_improvement(table, heist, outcome, Source.SETUP)
    before = _public_stake(table, heist, outcome.id)
    after = _public_stake(table, improved_heist, outcome.id)
    return any(after.worth(result) > before.worth(result) for result in Result)


def _public_stake(table: Table, heist: Heist, outcome_id: str) -> Stake:
    """Return what the players know to be at stake on an Outcome, with the roller's Harm applied."""
    public = table.seen_by(PLAYERS)
    outcome = heist.with_harm(public).outcome(outcome_id)
    return outcome.stake(public)


def _roll_dice(table: Table, helper: Person, action: str, dots: int, *, is_risky: bool) -> Result:
    """Roll and show the Setup's dice, and return the result of the best.

    A risky Setup also has a consequence, which adds one die to the pool and is decided by the
    second best die.
    """
    pool_in_words = count(dots, "dot")
    injury = worst_injury(table, helper, action)
    dice_lost = 0
    if injury and injury.level.dice_lost:
        dice_lost = injury.level.dice_lost
        pool_in_words += f" − {dice_lost} for {injury.as_seen_in(table.scene)}"
    outcome_count = 1
    if is_risky:
        outcome_count = 2
        pool_in_words += " + 1 for its risk"
    keeper = keeper_of(table, helper)
    if keeper.stressed:
        pool_in_words += " − 1 Stressed"

    pool = keepers.pool_size(dots - dice_lost, outcome_count, stressed=keeper.stressed)
    dice = keepers.roll(table.dice_for(helper), pool, outcome_count)
    table.say.throw(f"Setup {dice_row(dice)} from {pool_in_words}")

    best_first = sorted((die.face for die in dice), reverse=True)
    if is_risky:
        risk_result = keepers.result_of(best_first[1])
        _say_risk(table, keeper.peril(table), risk_result)
    edges_earned = keepers.crits(dice)  # Each 6 after the first earns an Edge, a point to spend.
    crew.change_edge(table, helper, edges_earned)
    return keepers.result_of(best_first[0])


def _say_risk(table: Table, peril: Peril, result: Result) -> None:
    """Say whether the helper suffers a risky Setup's consequence, and how badly.

    The consequence's Effect follows from `peril`, which is how much danger the helper is in.
    A partial success lowers that Effect by 1, and a success avoids the consequence.
    """
    effect = keepers.starting_effect(Kind.CONSEQUENCE, peril)
    effect_suffered = keepers.segments(Kind.CONSEQUENCE, effect, result)
    if effect_suffered:
        table.say.words(f"Its risk is suffered, Effect {effect_suffered}.")
    else:
        table.say.words("Its risk is avoided.")
