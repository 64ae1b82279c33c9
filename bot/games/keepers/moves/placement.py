"""Roll a heist's dice, and change what they come to until the roll is confirmed.

Each Outcome (a goal or a consequence) takes one die, and its Effect is how much it gains or costs.
A `fingerprint` is a hash of what a card showed, so that a press on an outdated card can be refused.

A crit is each 6 after the first. It earns an Edge, which is a point that can pay in place of
Stress. A Push raises one result a step, and costs Stress or an Edge. A Devil's Bargain guarantees
an Outcome a result, for a price.
"""

from bot.games.keepers.house import HOUSE
from bot.games.keepers.moves import choices, crew, harm, heist_text
from bot.games.keepers.moves.confirmation import announce_change, save_or_confirm
from bot.games.keepers.moves.improvements import describe_effect_change
from bot.games.keepers.moves.lookup import find_heist
from bot.games.keepers.trackers.heist import Heist, Help
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.faces import d6_pool_tag
from bot.table.refusal import Refusal
from bot.table.rights import shown_name
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.text import count, read_number
from bot.table.values import PLAYERS, Person
from bot.table.view import View
from rules import keepers
from rules.keepers import Die, Result

MAX_ATTRIBUTE = 3
PAY_WITH_EDGE = "edge"


def roll(table: Table, heist_id: str, fingerprint: str) -> None:
    """Roll the dice, if the Effects are still those on the card."""
    heist = find_heist(table, heist_id, stage="before")
    table.require_as_shown(heist, pressed=fingerprint, present=heist.effects_fingerprint(table))
    if heist.awaits_action:  # The roller has not yet chosen which Action rating to roll.
        raise Outdated("That roll needs its Action first.", heist, table.seen)
    pool = heist.pool(table)
    valid_help = heist.valid_help(table)
    harm.require_able_to_roll(table, heist.holder, heist.action, has_help=valid_help is not None)

    heist = heist.with_harm(table)  # If the roller has Harm 1, this makes one Effect worse.
    dice = keepers.roll(table.dice_for(heist.holder), pool, len(heist.outcomes))
    # Charging the helper may use up their Stress or Edge, so the pool is described before that.
    _say_small_print(table, heist.but(help=valid_help))
    _settle_help(table, heist, valid_help)
    if heist.bargain:
        table.say.words("The open bargain lapses: prices go up after the roll.")
    edges_earned = keepers.crits(dice)
    crew.change_edge(table, heist.holder, edges_earned)

    rolled = _with_dice_placed(table, heist, dice)
    rolled = rolled.but(stage="placing", help=valid_help, bargain=None)
    _say_result(table, rolled)
    save_or_confirm(table, rolled)


def _say_result(table: Table, heist: Heist) -> None:
    table.say.verdict(heist_text.headline(heist, table, shown_name(table, heist.holder)))
    if choices.has_nothing_to_choose(heist, table):  # No card will follow to show the dice.
        table.say.throw(heist_text.all_dice_row(heist))
    else:
        # The card will show the dice, so these rows go only into the history.
        for row in heist_text.placement_rows(heist, table.seen_by(PLAYERS)):
            table.to_history.throw(row)


def _say_small_print(table: Table, heist: Heist) -> None:
    """Write the small print: the pool, any house rules, and Harm that the pool does not show."""
    table.say.small_print(*heist_text.small_print(heist, table.seen_by(PLAYERS)))
    table.cite_rules(HOUSE)
    injury = heist.injury(table)
    if injury and not injury.level.dice_lost:  # Lost dice are listed with the pool already.
        penalty_text = f"{injury.as_seen_in(table.scene)}: {injury.penalty}"
        table.say_secretly_if_npc(heist.holder).small_print(penalty_text)


def _settle_help(table: Table, heist: Heist, valid_help: Help | None) -> None:
    """Charge the helper for the bonus die, or say why the roll did not get it."""
    if valid_help and valid_help.is_paid_with_edge:
        crew.change_edge(table, valid_help.who, change=-1)
    elif valid_help:
        crew.charge_stress(table, valid_help.who, heist.assist_cost)
    elif heist.unagreed_help:  # It was offered while it was free, and has come to cost Stress.
        table.say.words(f"{heist.unagreed_help.who} had not agreed to pay Stress, so gives no die.")
    elif heist.help:
        table.say.words(f"{heist.help.who} could no longer pay for the bonus die.")


def _with_dice_placed(view: View, heist: Heist, dice: tuple[Die, ...]) -> Heist:
    """Return the heist with a die on each Outcome. The goals have the first pick of the dice."""
    faces = [die.face for die in dice]
    die_indexes = keepers.place(faces, heist.stakes(view))
    outcomes = []
    for outcome, die_index in zip(heist.outcomes, die_indexes, strict=True):
        outcomes.append(outcome.but(die_index=die_index))
    return heist.but(dice=dice, outcomes=tuple(outcomes))


def move_die(table: Table, heist_id: str, outcome_id: str, die_index: int) -> None:
    """Put a die on an Outcome. If it lies on another Outcome, the two swap dice."""
    heist = find_heist(table, heist_id, stage="placing")
    outcome = heist.outcome(outcome_id)
    die_exists = 0 <= die_index < len(heist.dice)
    if not die_exists or die_index == outcome.die_index:
        raise Refusal(f"Choose another die than the one that {outcome} has.")

    face = heist.dice[die_index].face
    news = f"{shown_name(table, heist.holder)} puts the {face} on {outcome}."
    announce_change(table, heist.with_die_moved(outcome, die_index), news)


def swap_dice(table: Table, heist_id: str) -> None:
    """Exchange the dice of the roll's two Outcomes."""
    heist = find_heist(table, heist_id, stage="placing")
    if len(heist.outcomes) != 2:
        raise Outdated("**Swap** is for a roll with two Outcomes.", heist, table.seen)
    first, second = heist.outcomes
    swapped = heist.with_die_moved(first, heist.die_index(second))
    announce_change(table, swapped, f"{shown_name(table, heist.holder)} swaps the dice.")


def require_outcomes_for_crit(table: Table, heist: Heist) -> list[Outcome]:
    """List the Outcomes that a crit would make better, or refuse if there are none."""
    if heist.unspent_crits < 1:
        raise Outdated("This roll has no crit left to spend.", heist, table.seen)
    outcomes = choices.outcomes_for_crit(heist, table)
    if not outcomes:
        raise Outdated("A crit would change nothing as the dice lie.", heist, table.seen)
    return outcomes


def spend_crit(table: Table, heist_id: str, outcome_id: str) -> None:
    """Spend a crit to make an Outcome's Effect one better."""
    heist = find_heist(table, heist_id, stage="placing")
    outcomes = require_outcomes_for_crit(table, heist)
    before = heist.outcome(outcome_id)
    if before not in outcomes:
        raise Outdated(f"A crit would change nothing on {before}.", heist, table.seen)

    after = before.with_crit()
    change = describe_effect_change(before, after)
    news = f"{shown_name(table, heist.holder)} spends a crit on {before}: {change}"
    announce_change(table, heist.with_outcome(after), news)


def require_pushable_outcomes(table: Table, heist: Heist) -> list[Outcome]:
    """List the Outcomes that a Push would make better, or refuse if there are none."""
    outcomes = choices.pushable_outcomes(heist, table)
    if not outcomes:
        raise Outdated("A Push would change nothing on this roll now.", heist, table.seen)
    return outcomes


def push(table: Table, heist_id: str, outcome_id: str, payment: str) -> None:
    """Push an Outcome's result up a step.

    `payment` is `PAY_WITH_EDGE`, or the rating of the Attribute that is rolled for Stress.
    """
    heist = find_heist(table, heist_id, stage="placing")
    who = heist.holder
    outcome = heist.outcome(outcome_id)
    if outcome.pushed:
        raise Refusal(f"{outcome} has been pushed once already.")
    if outcome not in choices.pushable_outcomes(heist, table):
        raise Outdated(f"A Push would change nothing on {outcome} now.", heist, table.seen)

    new_result = choices.result_after_push(heist, outcome)
    table.say.verdict(
        f"{shown_name(table, who)} pushes {outcome} to a **{new_result.name.lower()}**"
    )
    if payment == PAY_WITH_EDGE:
        crew.require_edge(table, who)
        crew.change_edge(table, who, change=-1)
    else:
        _pay_push_with_stress(table, who, typed_rating=payment)

    save_or_confirm(table, heist.with_outcome(_with_push(outcome)))


def _with_push(outcome: Outcome) -> Outcome:
    """Return the Outcome with its die's result a step higher, and any bargain's result too.

    `promised_result` is the worst result that it can have, whichever die is on it.
    `bought_result` keeps what the bargain alone guaranteed, for the card.
    """
    pushed = outcome.but(pushed=True, bought_result=outcome.promised_result)
    has_bargain = outcome.promised_result != Result.FAILURE
    if has_bargain:  # It guarantees at least a partial, and a step above that is a success.
        return pushed.but(promised_result=Result.SUCCESS)
    return pushed


def _pay_push_with_stress(table: Table, who: Person, typed_rating: str) -> None:
    """Roll an Attribute to see what the Push costs, and charge that."""
    # The cost is not known until the roll, so only refuse someone who cannot take even 1 Stress.
    crew.require_room_for_stress(table, who, cost=1)
    rating = read_number(typed_rating, "An Attribute's rating", low=0, high=MAX_ATTRIBUTE)
    cost = keepers.push(table.dice_for(who), rating)

    is_lower_of_two = rating == 0  # A rating of 0 rolls two dice, and the lower counts.
    dice = d6_pool_tag(cost.faces, lower=is_lower_of_two)
    stress = f"{cost.stress} Stress" if cost.stress else "no Stress"
    table.say.throw(f"Its cost {dice} → **{stress}**")
    pool_in_words = f"Attribute roll: {count(rating, 'die', 'dice')}"
    if is_lower_of_two:
        pool_in_words += ", lower of two"
    table.say.small_print(pool_in_words)

    crew.charge_stress(table, who, cost.stress)
    if cost.earns_edge:
        crew.change_edge(table, who, change=1)
