"""Decide what may improve an Outcome's Effect before the dice fall.

An Outcome is one thing at stake in a roll, and its Effect is its size in clock segments.
An Outcome takes one improvement, from any source. A Setup (a helper's roll) may be a second, by a
house rule or by a GM's one-time exception, `allows_setup`. Potency is a GM's ruling on an Outcome:
"ideal" rules out Setups, and "bad" makes the Effect worse until a Setup mends it.
"""

from bot.games.keepers.house import HOUSE
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.refusal import Refusal
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.view import View
from rules import keepers
from rules.keepers import Source

SETUPS_STACK = keepers.HouseRules(setups="stack")
"""The rules under which a Setup may be an Outcome's second improvement."""


def why_not_improvable(view: View, heist: Heist, outcome: Outcome, source: Source) -> str:
    """Say why that source cannot improve the Outcome, or return an empty string if it can."""
    if source is Source.SETUP:
        return _why_no_setup(view, heist, outcome)
    if source is Source.KNOWLEDGE and not heist.gathers_information:
        return "Knowledge helps only when gathering information: a roll with `gather`."
    if keepers.can_improve(outcome.improvements, source, HOUSE.at(view)):
        return ""
    return _already_improved(outcome)


def _why_no_setup(view: View, heist: Heist, outcome: Outcome) -> str:
    if outcome.potency == "ideal":
        return f"The GM ruled that Potency for {outcome} is already ideal."
    if not outcome.can_get_better:
        return f"{outcome} is at Effect {outcome.effect}, and can get no better."
    if outcome.potency == "bad":  # Mending bad Potency does not use up the one improvement.
        return ""

    rules = SETUPS_STACK if heist.allows_setup else HOUSE.at(view)
    if keepers.can_improve(outcome.improvements, Source.SETUP, rules):
        return ""
    reason = _already_improved(outcome)
    if keepers.can_improve(outcome.improvements, Source.SETUP, SETUPS_STACK):
        reason += " A GM can make an exception with **Allow Setup**."
    return reason


def _already_improved(outcome: Outcome) -> str:
    sources = ", ".join(outcome.improvements)
    return f"{outcome} is already improved ({sources}), and each Outcome can be improved once."


def require_improvable(view: View, heist: Heist, outcome: Outcome, source: Source) -> None:
    """Refuse, with the reason, if that source cannot improve the Outcome."""
    reason = why_not_improvable(view, heist, outcome, source)
    if reason:
        raise Refusal(reason)


def improvable_outcomes(view: View, heist: Heist, source: Source) -> list[Outcome]:
    outcomes = []
    for outcome in heist.outcomes:
        if not why_not_improvable(view, heist, outcome, source):
            outcomes.append(outcome)
    return outcomes


def require_outcomes_to_improve(table: Table, heist: Heist) -> list[Outcome]:
    """List the Outcomes that any source but a Setup may improve, or refuse if there are none."""
    # The limit is the same for all those sources, so Aptitude stands in for them.
    outcomes = improvable_outcomes(table, heist, Source.APTITUDE)
    if not outcomes:
        raise Outdated("Each Outcome can be improved once, and each has been.", heist, table.seen)
    return outcomes


def could_allow_setup(view: View, heist: Heist) -> bool:
    """Whether a GM's exception would allow a Setup on any Outcome that cannot have one now."""
    with_exception = improvable_outcomes(view, heist.but(allows_setup=True), Source.SETUP)
    as_things_stand = improvable_outcomes(view, heist, Source.SETUP)
    return len(with_exception) > len(as_things_stand)


def with_improvement(view: View, heist: Heist, outcome: Outcome, source: Source) -> Heist:
    """Return the roll with an Outcome improved by that source, or refuse if it cannot be."""
    require_improvable(view, heist, outcome, source)
    better = outcome.improved()
    mends_bad_potency = source is Source.SETUP and outcome.potency == "bad"
    if mends_bad_potency:  # This is not recorded in `improvements`, so another may follow.
        return heist.with_outcome(better.but(potency="ordinary"))

    is_within_rules = keepers.can_improve(outcome.improvements, source, HOUSE.at(view))
    if not is_within_rules:  # Only the GM's exception allowed it, and that is now used up.
        heist = heist.but(allows_setup=False)
    return heist.with_outcome(better.but(improvements=(*outcome.improvements, source)))


def describe_effect_change(before: Outcome, after: Outcome) -> str:
    if before.effect == after.effect:
        return f"Effect stays at {after.effect}, its best"
    return f"Effect {before.effect} → {after.effect}"
