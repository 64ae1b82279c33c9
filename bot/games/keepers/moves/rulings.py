"""Let a GM set Peril, and rule on a roll from its GM panel.

An Outcome is a goal or a consequence that is at stake in a roll, and its Effect is how much it
gains or costs. Each Effect starts from the Peril, which is how dangerous things are. A Setup is a
helper's roll to improve an Effect. A GM may rule an Outcome's Potency ideal, ordinary or bad.

A roll is a `Heist`, whose `stage` is "before" until its dice fall. A Keeper is a character in this
game, and the crew is all of them.

A move that only a button makes does not check for a GM, since the button's handler has done so.
"""

from bot.features.clocks.moves.clock_edits import find_or_start
from bot.features.fights.moves.lookup import belongs_to_scene
from bot.games.keepers.moves import crew, preparation
from bot.games.keepers.moves.improvements import (
    could_allow_setup,
    describe_effect_change,
    with_improvement,
)
from bot.games.keepers.moves.lookup import find_heist, save_and_show
from bot.games.keepers.trackers.crew import Crew, Keeper, keeper_of, peril_name
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.people import find_person
from bot.table.refusal import Refusal
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.text import signed
from bot.table.values import Person
from rules.keepers import Kind, Peril, Source, starting_effect

RULINGS = {
    "ideal": "Potency is already ideal: no Setups",
    "bad": "Potency is bad: Effect one worse",
    "ordinary": "Potency is ordinary",
    "grant": "Grant a Setup without a roll",
    "risky": "Setups risk a consequence",
    "harm": "It is Harm, or no longer is",
    "optional": "The roller may decline it",
    "untie": "Untie it from its clock",
    "drop": "Drop this Outcome",
}
"""The rulings in the GM panel's menu, with their labels."""


def set_peril(table: Table, peril: Peril, character: str | None) -> None:
    """Set the Peril of the crew or of one character, and update the Effects of unrolled heists."""
    table.require_or_become_gm("set Peril")
    unrolled = [heist for heist in table.all(Heist) if heist.stage == "before"]
    if character is None:
        _set_crew_peril(table, peril)
    else:
        _set_own_peril(table, find_person(table, character), peril)

    # A change for the whole crew may touch many rolls, and would flood the reply with their cards.
    shows_cards = character is not None or len(unrolled) == 1
    for heist in unrolled:
        rollers_peril = keeper_of(table, heist.holder).peril(table)
        outcomes = tuple(_at_peril(outcome, rollers_peril) for outcome in heist.outcomes)
        if outcomes == heist.outcomes:
            continue
        table.put(heist.but(outcomes=outcomes))
        table.say.words(f"The Effects on the open roll of {heist.holder} follow.")
        if shows_cards:
            table.show(heist)


def _set_crew_peril(table: Table, peril: Peril) -> None:
    """Set the crew's Peril, and clear the personal Peril of each Keeper who is in this scene."""
    table.put(table.stored_or(Crew()).but(peril=peril))
    for keeper in table.all(Keeper):
        if keeper.own_peril is None:
            continue
        if belongs_to_scene(table, keeper):
            table.put(keeper.but(own_peril=None))
    table.say.verdict(f"{table.me} put the whole crew in {peril_name(peril)}.")


def _set_own_peril(table: Table, who: Person, peril: Peril) -> None:
    with table.secretly_if_unmet(who):  # Players must not hear of an NPC that has not appeared.
        table.say.verdict(f"{table.me} put {who} in {peril_name(peril)}.")
    keeper = keeper_of(table, who)
    table.add(keeper.but(own_peril=peril))  # It may be new, so `add` checks that there is room.


def _at_peril(outcome: Outcome, peril: Peril) -> Outcome:
    """Work out an Outcome's Effect anew from that Peril, unless a GM has fixed it."""
    if outcome.is_effect_fixed:
        return outcome
    steps_better = len(outcome.improvements)
    if outcome.potency == "bad":
        steps_better -= 1
    unimproved = outcome.but(effect=starting_effect(outcome.kind, peril))
    return unimproved.improved(steps_better)


def reset_peril(table: Table) -> None:
    """Put the whole crew back in Standard Peril. The button after `/heist episode` calls this."""
    if not crew.describe_unusual_perils(table):
        raise Refusal(f"The whole crew is in {peril_name(Peril.STANDARD)} already.")
    set_peril(table, Peril.STANDARD, character=None)


def allow_setup(table: Table, heist_id: str) -> None:
    """Make an exception to the rules on Setups, for a GM's button Allow Setup.

    If any Setups failed, they may be tried again. Otherwise, one Setup is allowed on an Outcome
    that is improved already.
    """
    heist = find_heist(table, heist_id, stage="before")
    table.entry.leave_undo_to_gms()
    if any(outcome.failed_setups for outcome in heist.outcomes):
        outcomes = tuple(outcome.but(failed_setups=()) for outcome in heist.outcomes)
        save_and_show(table, heist.but(outcomes=outcomes))
        table.say.words(f"{table.me} allows a failed Setup to be tried again, for {heist.holder}.")
        return

    if not could_allow_setup(table, heist):
        raise Outdated("No Setup on that roll needs your leave now.", heist, table.seen)
    save_and_show(table, heist.but(allows_setup=True))
    table.say.words(f"{table.me} allows one Setup on top of an improvement, for {heist.holder}.")


def apply_gm_panel(
    table: Table,
    heist_id: str,
    outcome_id: str,
    *,
    effect: int | None,
    ruling: str | None,
    clock_name: str | None,
    extra_dice: int | None,
) -> None:
    """Apply the GM panel's form. `ruling` is a key of `RULINGS`. A field left blank is None."""
    heist = find_heist(table, heist_id, stage="before")
    table.entry.leave_undo_to_gms()
    outcome = heist.outcome(outcome_id)

    if extra_dice is not None and extra_dice != heist.dice_from_gm:
        heist = heist.but(dice_from_gm=extra_dice)
        table.say.words(
            f"{table.me} sets the extra dice of {heist.holder} to {signed(extra_dice)}."
        )

    if ruling == "drop":
        preparation.drop_outcome(table, heist, outcome)
        table.say.words(f"{table.me} drops {outcome}.")
        return
    if ruling:
        outcome = _apply_ruling(table, heist, outcome, ruling)

    if effect is not None and effect != outcome.effect:
        table.say.words(f"{table.me} sets {outcome}: Effect {outcome.effect} → {effect}")
        # From now on, neither the Peril nor the improvements so far count toward the Effect.
        improvements_so_far = len(outcome.improvements)
        outcome = outcome.but(
            effect=effect, is_effect_fixed=True, overruled_count=improvements_so_far
        )

    if clock_name is not None:
        outcome = _retie(table, outcome, clock_name)

    # Each change above is announced, if only to the GMs, so a move that said nothing made none.
    has_changed = bool(table.entry.said)
    if not has_changed:
        raise Refusal("That changes nothing on the roll.")
    save_and_show(table, heist.with_outcome(outcome))


def _apply_ruling(table: Table, heist: Heist, outcome: Outcome, ruling: str) -> Outcome:
    """Announce a ruling other than "drop", and return the changed Outcome."""
    if ruling == "grant":
        return _grant_setup(table, heist, outcome)
    if ruling == "untie":
        return _untie(table, outcome)
    if ruling == "harm":
        return _toggle_harm(table, outcome)

    table.say.words(f"{table.me} rules on {outcome}. {RULINGS[ruling]}.")
    if ruling == "risky":
        return outcome.but(risky_setup=True)
    if ruling == "optional":
        return outcome.but(optional=True)
    peril = keeper_of(table, heist.holder).peril(table)
    return _with_potency(outcome, potency=ruling, peril=peril)


def _grant_setup(table: Table, heist: Heist, outcome: Outcome) -> Outcome:
    """Improve the Outcome by a Setup without a roll, even on top of another improvement."""
    with_exception = heist.but(allows_setup=True)  # Not stored, so it serves this Setup only.
    improved_heist = with_improvement(table, with_exception, outcome, Source.SETUP)
    improved = improved_heist.outcome(outcome.id)
    change = describe_effect_change(before=outcome, after=improved)
    table.say.words(f"{table.me} grants a Setup for {outcome}: {change}")
    return improved


def _toggle_harm(table: Table, outcome: Outcome) -> Outcome:
    if outcome.kind is not Kind.CONSEQUENCE:
        raise Refusal("Only a consequence can be Harm.")
    if outcome.is_harm:
        table.say.words(f"{table.me} rules that {outcome} is no Harm.")
    else:
        table.say.words(f"{table.me} rules that {outcome} is Harm.")
    return outcome.but(is_harm=not outcome.is_harm)


def _with_potency(outcome: Outcome, potency: str, peril: Peril) -> Outcome:
    """Set the Potency to "ideal", "ordinary" or "bad". While it is bad, the Effect is one worse."""
    ruled = outcome.but(potency=potency)
    was_bad = outcome.potency == "bad"
    is_bad = potency == "bad"
    if was_bad == is_bad:
        return ruled
    if not outcome.is_effect_fixed:
        return _at_peril(ruled, peril)
    if was_bad:
        return ruled.improved(steps=1)
    worse = ruled.improved(steps=-1)
    if worse.effect == outcome.effect:  # Lifting the ruling would give back a step it never took.
        raise Refusal(f"{outcome} is at Effect {outcome.effect}, and can get no worse.")
    return worse


def _retie(table: Table, outcome: Outcome, clock_name: str) -> Outcome:
    """Tie the Outcome to a clock, in place of any that it had."""
    clock = find_or_start(table, clock_name)
    outcome = _untie(table, outcome)
    if clock.visibility != "hidden":  # For a hidden clock, `tie_to_clock` tells the GMs.
        table.say.words(f"{table.me} ties {outcome} to the clock {clock}.")
    return preparation.tie_to_clock(table, outcome, clock)


def _untie(table: Table, outcome: Outcome) -> Outcome:
    """Untie the Outcome from any clock. Players hear of it only if they knew of that clock."""
    if outcome.clock_link:
        clock = outcome.clock(table)
        is_visible_now = clock is not None and clock.visibility != "hidden"
        was_visible_when_tied = outcome.clock_link.was_visible_when_linked
        is_known_to_players = was_visible_when_tied or is_visible_now
        with table.secretly(secret=not is_known_to_players):
            table.say.words(f"{table.me} unties {outcome} from its clock.")
    return outcome.but(clock_link=None)
