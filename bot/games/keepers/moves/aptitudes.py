"""Let a GM apply an Aptitude that the roller forgot before rolling. No die is moved or rerolled.

An Aptitude improves the Effect of one Outcome (a goal or a consequence) of a heist roll. The Effect
is how much it gains or costs, such as ticks on a clock. A roll has *confirmed itself* if it had
only successes, and so closed with no press of Confirm.
"""

from bot.features.clocks.moves.clock_ticks import advance
from bot.games.keepers.moves.choices import goals_for_late_aptitude
from bot.games.keepers.moves.confirmation import announce_change
from bot.games.keepers.moves.improvements import (
    describe_effect_change,
    require_outcomes_to_improve,
    with_improvement,
)
from bot.games.keepers.moves.lookup import find_heist, save_and_show
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.refusal import Refusal
from bot.table.table import Table
from rules.keepers import Source


def find_roll(table: Table, heist_id: str) -> Heist:
    """Return a roll whose dice are being placed, or one that has confirmed itself."""
    heist = table.get(Heist, heist_id)
    if heist and heist.confirmed_itself:
        return heist
    return find_heist(table, heist_id, stage="placing")


def require_outcomes(table: Table, heist: Heist) -> list[Outcome]:
    """List the Outcomes that can take the Aptitude, or refuse if there are none."""
    if heist.is_open:
        return require_outcomes_to_improve(table, heist)
    goals = goals_for_late_aptitude(heist, table)
    if not goals:
        raise Refusal("An Aptitude would change nothing on that roll now.")
    return goals


def apply(table: Table, heist_id: str, outcome_id: str) -> None:
    """Improve an Outcome. If the roll has confirmed itself, tick its clock by the difference."""
    heist = find_roll(table, heist_id)
    table.entry.leave_undo_to_gms()
    before = heist.outcome(outcome_id)
    improved_heist = with_improvement(table, heist, before, Source.APTITUDE)
    after = improved_heist.outcome(outcome_id)
    news = f"{table.me} applies an Aptitude to {before}: {describe_effect_change(before, after)}"
    if heist.is_open:  # No clock has been ticked yet.
        announce_change(table, improved_heist, news)
        return

    # The roll has confirmed itself, so its clock has been ticked by the old Effect.
    if before not in require_outcomes(table, heist):
        raise Refusal(f"An Aptitude would change nothing on {before} now.")
    table.say.verdict(news)
    table.reply.send_as_new_message()  # An edit of the pressed card would be missed.
    save_and_show(table, improved_heist)
    clock = after.clock(table)
    if clock:
        extra_ticks = after.effect - before.effect
        advance(table, clock, extra_ticks)
