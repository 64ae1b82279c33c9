"""Put a heist roll into words, for its card and for the history alike.

A roll has several Outcomes, each a goal or a consequence that takes one die. An Outcome's Effect
is how much it gains or costs. The roller is `heist.holder`, a player's character or an NPC.

A die gives a failure, a partial or a success. A Push raises that one step, and a bargain guarantees
a minimum result. A Setup is a helper's roll to improve an Outcome's Effect.
"""

from collections import Counter
from collections.abc import Sequence

from bot.games.keepers.trackers.crew import keeper_of
from bot.games.keepers.trackers.harm import injuries_of
from bot.games.keepers.trackers.heist import Heist, PoolPart
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.faces import Mark, dice_tag, graded_d6
from bot.table.text import count, escape, join_with_dots, join_words, shorten
from bot.table.view import View
from rules import keepers
from rules.keepers import Die, Kind, Result

LONGEST_ACTION = 30
BARGAIN_RESULTS = {Result.PARTIAL: "at least a partial", Result.SUCCESS: "a success"}
POTENCY_NOTES = {"ideal": "Potency ideal", "bad": "bad Potency"}
NUMBER_WORDS = ("no", "a", "two", "three", "four", "five", "six")
PLURALS = {Result.FAILURE: "failures", Result.PARTIAL: "partials", Result.SUCCESS: "successes"}


def headline(heist: Heist, view: View, roller_name: str = "") -> str:
    """Say who rolls what, and how many dice they have or how those fell.

    `roller_name` stands in place of the holder's own, as when a GM plays for them.
    """
    if heist.awaits_action:  # The roller has yet to pick the Action, the skill that they roll.
        return f"{heist.holder} has a roll to make"

    roller = roller_name or str(heist.holder)
    action = ""
    # Naming an NPC's Action would give its rating away.
    if heist.action and not heist.holder.is_npc:
        action = " " + escape(shorten(heist.action, LONGEST_ACTION))

    if heist.stage == "before":  # The dice have not been rolled.
        pool = count(heist.pool(view), "die", "dice")
        return f"{roller} is about to roll{action}: **{pool}**"
    return f"{roller} rolls{action}: **{_count_results(heist)}**"


def _count_results(heist: Heist) -> str:
    """Count the results, best first, as in "a success and two failures"."""
    best_first = sorted(heist.results, reverse=True)
    phrases = []
    for result, number in Counter(best_first).items():
        noun = result.name.lower() if number == 1 else PLURALS[result]
        phrases.append(f"{NUMBER_WORDS[number]} {noun}")
    return join_words(phrases)


def describe_stake(outcome: Outcome, view: View) -> str:
    """Describe an Outcome before the roll: its clock, its Effect, and any rulings or bargain."""
    title = _title(outcome)
    clock = outcome.clock(view)
    if clock is None:
        pieces = [title]
    elif clock.name == outcome.words:  # It is named after its clock, so say the name only once.
        pieces = [f"{title} {clock.figures}"]
    else:
        pieces = [title, f"{clock} {clock.figures}"]
    if clock and clock.is_full:
        pieces.append("full")
    if outcome.has_lost_clock(view):
        pieces.append("its clock is gone")

    pieces.append(_effect_with_reasons(outcome))
    if outcome.potency in POTENCY_NOTES:
        pieces.append(POTENCY_NOTES[outcome.potency])
    if outcome.optional:
        pieces.append("optional")
    if outcome.risky_setup:
        pieces.append("risky Setups")
    has_bargain = outcome.promised_result != Result.FAILURE
    if has_bargain:  # Name only what was bought, since a Push may have raised the promise.
        pieces.append(f"bargained: {BARGAIN_RESULTS[outcome.bought_result]}")
    if outcome.added_by:
        pieces.append(f"added by {outcome.added_by}")
    return join_with_dots(*pieces)


def _effect_with_reasons(outcome: Outcome) -> str:
    """Write the Effect and what has changed it, as in "Effect 3 (Aptitude)"."""
    reasons = []
    # When a GM sets the Effect, the improvements up to then no longer count.
    overruled_count = outcome.overruled_count
    if overruled_count > 0:
        reasons.append("set by the GM")
    improvements_that_count = outcome.improvements[overruled_count:]
    reasons.extend(improvements_that_count)
    if outcome.is_hindered:  # The roller is injured.
        reasons.append("worse for Harm")

    if not reasons:
        return f"Effect {outcome.effect}"
    return f"Effect {outcome.effect} ({', '.join(reasons)})"


def _title(outcome: Outcome) -> str:
    """Name an Outcome. A consequence is marked as a risk, unless its name says so already."""
    has_default_name = outcome.words == f"The {outcome.kind}"
    if outcome.kind is Kind.GOAL or has_default_name:
        return str(outcome)
    return f"{outcome} (risk)"


def dice_row(dice: Sequence[Die]) -> str:
    """Write d6s, highest first. A die rolled as the lower of two is followed by the other face."""
    marked_faces = []
    for die in sorted(dice, key=lambda die: die.face, reverse=True):
        marked_faces.append(graded_d6(die.face))
        if die.dropped:
            marked_faces.append((die.dropped, Mark.DROPPED))
    return dice_tag(sides=6, dice=marked_faces)


def placement_rows(heist: Heist, view: View) -> list[str]:
    """Write a row for each Outcome with its die and what that is worth, then the spare dice."""
    rows = []
    for outcome in heist.outcomes:
        die = dice_row([heist.die_on(outcome)])
        rows.append(f"{die} {_title(outcome)}: {describe_result(heist, outcome, view)}")
    if heist.spare_dice:
        rows.append(_spare_row(heist))
    return rows


def all_dice_row(heist: Heist) -> str:
    """Write the dice on the Outcomes and then the spare ones, without saying what they give."""
    placed = dice_row([heist.die_on(outcome) for outcome in heist.outcomes])
    if heist.spare_dice:
        return join_with_dots(placed, _spare_row(heist))
    return placed


def _spare_row(heist: Heist) -> str:
    faces = sorted((die.face for die in heist.spare_dice), reverse=True)
    marked_faces = [(face, Mark.DROPPED) for face in faces]
    return f"{dice_tag(sides=6, dice=marked_faces)} spare"


def describe_result(heist: Heist, outcome: Outcome, view: View) -> str:
    """Say what the die on an Outcome is worth, and what has raised it."""
    result = heist.result(outcome)
    without_bargain = keepers.result_of(heist.die_on(outcome).face, pushed=outcome.pushed)
    clock = outcome.clock(view)

    notes = []
    if outcome.pushed:
        notes.append("pushed")
    if result > without_bargain:
        notes.append("bargained")
    if outcome.crits > 0:  # A crit, which is each 6 after the first, was spent on its Effect.
        notes.append("crit")
    if outcome.has_lost_clock(view):
        notes.append("its clock is gone")
    if clock and clock.is_full:
        notes.append("its clock is full")

    text = outcome.describe_worth(result, view)
    if notes:
        text += f" ({', '.join(notes)})"
    return text


def small_print(heist: Heist, view: View) -> list[str]:
    """List the card's footnotes: what the pool is made of, and any dice that it lacks.

    Each Outcome needs a die. For each that is missing, two are rolled and the lower is kept.
    """
    pieces = [_pool_as_sum(heist, view)]
    missing = len(heist.outcomes) - heist.pool(view)
    if missing > 0:
        pieces.append(f"{count(missing, 'missing die', 'missing dice')}: lower of two")
    if heist.gathers_information:
        pieces.append("gathering information")
    return pieces


def _pool_as_sum(heist: Heist, view: View) -> str:
    """Write a pool such as "2 dots + 1 for 2 Outcomes − 1 Stressed"."""
    parts = []
    outcome_count = len(heist.outcomes)
    if outcome_count > 1:  # Each Outcome after the first adds a die.
        parts.append(PoolPart(outcome_count - 1, f"for {outcome_count} Outcomes"))
    parts.extend(heist.bonuses(view))
    if keeper_of(view, heist.holder).stressed:
        parts.append(PoolPart(-1, "Stressed"))

    # With an Action, the dots are a rating, and an NPC's ratings are a GM's secret.
    if heist.action and heist.holder.is_npc:
        text = "its dots"
    else:
        text = count(heist.dots, "dot")
    for part in parts:
        sign = "+" if part.dice > 0 else "−"
        text += f" {sign} {abs(part.dice)} {part.source}"
    return text


def help_warning(heist: Heist, view: View) -> str:
    """Warn if a helper can no longer pay for the die that they add. Otherwise return ""."""
    if heist.help is None or heist.valid_help(view):
        return ""
    if heist.unagreed_help:  # It was free when offered, and they have not agreed to its new cost.
        return ""
    if heist.help.is_paid_with_edge:
        return f"{heist.help.who} has no Edge left, so gives no die."
    return f"{heist.help.who} can take no more Stress, so gives no die."


def harm_warning(heist: Heist, view: View) -> str:
    """Warn of the roller's injuries, unless the pool's sum explains them. Otherwise return ""."""
    injuries = injuries_of(view, heist.holder)
    injury = heist.injury(view)  # The worst of them that applies to this roll.
    if injury is None:
        if injuries and not heist.action:  # Each injury applies only to some Actions.
            return f"{join_words(injuries)} counts only on a roll that names its `action`."
        return ""

    sentences = []
    is_shown_in_pool = injury.level.dice_lost > 0
    if not is_shown_in_pool:
        sentences.append(f"{injury}: {injury.penalty}.")
    if len(injuries) > 1:
        sentences.append("Only the worst Harm counts.")
    return " ".join(sentences)
