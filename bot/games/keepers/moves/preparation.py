"""Open a heist roll, and change its Outcomes before the dice fall.

An Outcome is a goal or a consequence, and its Effect is how much it gains or costs. Dots are the
roller's rating in an Action. Peril is how dangerous things are for the roller. In a bargain, they
pay a price to be sure of a result on one Outcome.

A roll's `stage` is "before" the dice fall, "placing" them on the Outcomes, or "closed".
"""

from typing import NamedTuple

from bot.features.clocks.moves.clock_edits import find_or_start
from bot.features.clocks.trackers import Clock
from bot.features.ratings.traits import tell_boost
from bot.games.keepers.moves import bargains, crew, heist_text
from bot.games.keepers.moves.actions import dots_in, find_action, remember_dots
from bot.games.keepers.moves.improvements import describe_effect_change, with_improvement
from bot.games.keepers.moves.lookup import find_heist, save_and_show
from bot.games.keepers.trackers.crew import keeper_of, known_stress_of
from bot.games.keepers.trackers.heist import MAX_OUTCOMES, Heist, Stage
from bot.games.keepers.trackers.outcome import ClockLink, Outcome
from bot.games.keepers.vocabulary import MAX_DOTS
from bot.table.people import find_person
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, is_standing_in, shown_name
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.text import bold, count, escape, read_name, read_number
from bot.table.values import PLAYERS, Person
from rules import keepers
from rules.keepers import Kind, Source

MAX_ROLLS_SHOWN = 3


class TypedOutcome(NamedTuple):
    """What was typed for one Outcome."""

    kind: Kind
    words: str | None = None
    clock_name: str | None = None

    @property
    def is_blank(self) -> bool:
        return self.words is None and self.clock_name is None


def open_roll(
    table: Table,
    *,
    dots: int | None,
    action: str | None,
    goal: TypedOutcome,
    consequence: TypedOutcome,
    improvements: dict[Source, Kind],
    gather: bool,
    is_harm: bool,
    character: str | None,
    note: str | None,
) -> None:
    """Open a roll for `/heist roll`.

    improvements: for each source, such as an Aptitude, which of the two Outcomes it improves.
    gather: the roll is made to gather information.
    is_harm: the consequence is an injury.
    """
    who = acting_as(table, character)
    open_rolls = table.held_by(Heist, who)
    if open_rolls:
        raise Outdated(f"{who} already has an open roll.", open_rolls[0], table.seen)

    action_name = find_action(table, who, action) if action else ""
    # A GM who opens a player's roll may leave it to that player to pick the Action.
    lacks_dots_and_action = dots is None and not action
    awaits_action = lacks_dots_and_action and is_standing_in(table, who)
    if awaits_action:
        dots = 0  # `pick_action` sets them later.
    elif dots is None and action:
        dots = _look_up_dots(table, who, action_name)
    if dots is None:
        raise Refusal("Give `dots`, or an `action` that is on your sheet (see `/character set`).")

    outcomes = _first_outcomes(table, who, goal, consequence, is_harm=is_harm)
    heist = Heist(
        holder=who,
        action=action_name,
        dots=dots,
        awaits_action=awaits_action,
        gathers_information=gather,
        outcomes=tuple(outcomes),
    )
    for source, kind in improvements.items():
        heist = _with_typed_improvement(table, heist, source, kind)

    remember_dots(table, who, action_name, dots)  # For next time, if no sheet gives them.
    if known_stress_of(table, who).is_full:
        # Their Stress may have filled before they first played this game. `join_crew` then marks
        # them as Stressed, which costs them a die.
        crew.join_crew(table, who)
    table.note(note)
    stored_heist = table.add(heist)
    table.show(stored_heist)
    _say_opened(table, heist)


def _look_up_dots(table: Table, who: Person, action: str) -> int | None:
    """Return the roller's dots in an Action, if known, and mention any temporary change to them."""
    dots = dots_in(table, who, action)
    tell_boost(table, who, action)
    return dots


def _with_typed_improvement(table: Table, heist: Heist, source: Source, kind: Kind) -> Heist:
    """Improve a new roll's goal or its consequence. Refuse if it has no Outcome of that `kind`."""
    for outcome in heist.outcomes:
        if outcome.kind == kind:
            return with_improvement(table, heist, outcome, source)
    raise Refusal(f"`{source.lower()}` names the {kind}, but the roll has none. Give `{kind}`.")


def _first_outcomes(
    table: Table, who: Person, goal: TypedOutcome, consequence: TypedOutcome, *, is_harm: bool
) -> list[Outcome]:
    """Make the Outcomes of a new roll. If neither was typed, it has a goal with no name."""
    outcomes = []
    has_only_consequence = goal.is_blank and not consequence.is_blank
    if not has_only_consequence:
        outcomes.append(_new_outcome(table, who, goal))
    if not consequence.is_blank:
        outcome = _new_outcome(table, who, consequence)
        outcomes.append(outcome.but(is_harm=is_harm))
    elif is_harm:
        raise Refusal("`harm` marks the consequence, but the roll has none. Give `consequence`.")
    return outcomes


def _new_outcome(table: Table, who: Person, typed: TypedOutcome) -> Outcome:
    """Make an Outcome whose Effect follows from the roller's Peril."""
    clock = None
    if typed.clock_name is not None:
        clock = find_or_start(table, typed.clock_name)

    if typed.words is not None:
        words = typed.words
    elif clock and clock.visibility != "hidden":  # The players see the Outcome's words.
        words = clock.name
    else:
        words = f"The {typed.kind}"

    peril = keeper_of(table, who).peril(table)
    effect = keepers.starting_effect(typed.kind, peril)
    outcome = Outcome(words=read_name(words, typed.kind), kind=typed.kind, effect=effect)
    if clock:
        return tie_to_clock(table, outcome, clock)
    return outcome


def tie_to_clock(table: Table, outcome: Outcome, clock: Clock) -> Outcome:
    """Return the Outcome with a link to the clock that it ticks. Tell the GMs if that is hidden."""
    if clock.visibility == "hidden":
        table.to_gms.verdict(f"{table.me} ties {outcome} to the hidden clock {clock}.")
    return outcome.but(clock_link=ClockLink.to(clock))


def _say_opened(table: Table, heist: Heist) -> None:
    """Announce the roll, and write what is at stake in the history, as the players may see it."""
    public = table.seen_by(PLAYERS)
    table.say.verdict(heist_text.headline(heist, public, shown_name(table, heist.holder)))
    for outcome in heist.outcomes:
        table.to_history.change(heist_text.describe_stake(outcome, public))


def show_roll(table: Table, character: str | None) -> None:
    """Show a character's open roll. With no name, show the actor's, or else other people's."""
    all_rolls = table.all(Heist)
    rollers = [heist.holder for heist in all_rolls]
    who = find_person(table, character or "me", among=rollers)
    rolls = table.held_by(Heist, who)
    if not rolls and not character:
        rolls = all_rolls
    if not rolls:
        raise Refusal(f"{who} has no open roll. {Heist.how_to_start}")
    for heist in rolls[:MAX_ROLLS_SHOWN]:
        table.show(heist)


def pick_action(table: Table, heist_id: str, typed_action: str, typed_dots: str | None) -> None:
    """Set the Action and its dots on a roll that a GM opened without them."""
    heist = find_heist(table, heist_id, stage="before")
    if not heist.awaits_action:
        raise Outdated("That roll has its Action already.", heist, table.seen)

    who = heist.holder
    action = find_action(table, who, typed_action)
    if typed_dots is None:
        dots = _look_up_dots(table, who, action)
    else:
        dots = read_number(typed_dots, "Dots", low=0, high=MAX_DOTS)
    if dots is None:
        raise Refusal(f"The sheet of {who} has no Actions, so give the dots too.")

    remember_dots(table, who, action, dots)
    save_and_show(table, heist.but(action=action, dots=dots, awaits_action=False))
    table.say.words(f"{shown_name(table, who)} picks {bold(action)}, with {count(dots, 'dot')}.")


def outcomes_to_move_harm_to(table: Table, heist: Heist) -> list[Outcome]:
    """List the Outcomes to which the roller's Harm 1 could be moved, or refuse if there are none.

    Harm 1 is an injury that hinders one Outcome: it makes that Outcome's Effect worse.
    """
    # Until the dice fall, the stored roll has no Harm in it. `with_harm` applies the roller's.
    outcomes = heist.with_harm(table.seen).outcomes
    is_any_hindered = any(outcome.is_hindered for outcome in outcomes)
    unhindered = [outcome for outcome in outcomes if not outcome.is_hindered]
    if not is_any_hindered or not unhindered:
        raise Outdated("That roll has no Harm to move.", heist, table.seen)
    return unhindered


def move_harm(table: Table, heist_id: str, outcome_id: str) -> None:
    """Choose which Outcome suffers from the roller's Harm 1, which makes one Effect worse."""
    heist = find_heist(table, heist_id, stage="before")
    outcome = heist.outcome(outcome_id)
    save_and_show(table, heist.but(hindered_outcome_id=outcome.id))
    table.say.words(f"{shown_name(table, heist.holder)} takes any Harm 1 on {outcome}.")


def require_room_for_outcome(heist: Heist) -> None:
    if len(heist.outcomes) >= MAX_OUTCOMES:
        raise Refusal(f"A roll has at most {MAX_OUTCOMES} Outcomes.")


def add_outcome(
    table: Table,
    heist_id: str,
    typed: TypedOutcome,
    *,
    effect: int | None,
    is_optional: bool,
    is_harm: bool,
) -> None:
    """Add an Outcome to the roll. Only a GM may set its Effect or make it optional."""
    heist = find_heist(table, heist_id, stage="before")
    require_room_for_outcome(heist)
    if typed.is_blank:
        raise Refusal("Give the Outcome some words, or a clock.")
    if is_optional or effect is not None:
        table.require_or_become_gm("set an Effect or offer an optional Outcome")

    outcome = _new_outcome(table, heist.holder, typed)
    outcome = outcome.but(added_by=table.me, optional=is_optional, is_harm=is_harm)
    if effect is not None:
        # A fixed Effect does not change when the Peril does.
        outcome = outcome.but(effect=effect, is_effect_fixed=True)
    save_and_show(table, heist.but(outcomes=(*heist.outcomes, outcome)))

    verb = "offers" if is_optional else "adds"
    table.say.words(f"{table.me} {verb} the {typed.kind} {outcome}.")


def drop_outcome(table: Table, heist: Heist, outcome: Outcome) -> None:
    """Save the roll without an Outcome, and refund any bargain on it. Refuse to drop the last."""
    if len(heist.outcomes) == 1:
        raise Refusal("A roll needs one Outcome. **Cancel** drops the whole roll.")
    bargains.refund(table, heist, outcome)

    # `payments` are for the bargains that were accepted, and `bargain` is one still on offer.
    if heist.bargain and heist.bargain.outcome_id == outcome.id:
        heist = heist.but(bargain=None)
    outcomes = tuple(other for other in heist.outcomes if other.id != outcome.id)
    payments = tuple(payment for payment in heist.payments if payment.outcome_id != outcome.id)
    save_and_show(table, heist.but(outcomes=outcomes, payments=payments))


def decline_outcome(table: Table, heist_id: str, outcome_id: str) -> None:
    """Drop an optional Outcome that the roller does not want."""
    heist = find_heist(table, heist_id, stage="before")
    outcome = heist.outcome(outcome_id)
    if not outcome.optional:
        raise Refusal(f"{outcome} is not optional. Only a GM can drop it.")
    drop_outcome(table, heist, outcome)
    table.say.words(f"{shown_name(table, heist.holder)} declines {outcome}.")


def improve(table: Table, heist_id: str, outcome_id: str, source: Source, name: str) -> None:
    """Improve an Outcome's Effect with an Aptitude, Knowledge or an Ability.

    `name` says which one on the sheet, and may be empty.
    """
    heist = find_heist(table, heist_id, stage="before")
    before = heist.outcome(outcome_id)
    heist = with_improvement(table, heist, before, source)
    save_and_show(table, heist)

    means = str(source)
    if name:
        means += f" ({escape(name)})"
    change = describe_effect_change(before, after=heist.outcome(outcome_id))
    table.say.words(f"{shown_name(table, heist.holder)} improves {before} with {means}: {change}")


def use_ability_die(table: Table, heist_id: str) -> None:
    """Add an Ability's one die to the roll."""
    heist = find_heist(table, heist_id, stage="before")
    if heist.ability_die:
        raise Refusal("An Ability already adds a die to this roll.")
    save_and_show(table, heist.but(ability_die=True))
    table.say.words(f"{shown_name(table, heist.holder)} uses an Ability.")


def cancel(table: Table, heist_id: str, stage: Stage) -> None:
    """Cancel the roll before the dice fall, or Back out of it after.

    `stage` is the one that the pressed card showed. If the Peril is too high for backing out,
    only a GM can cancel a roll whose dice have fallen.
    """
    heist = find_heist(table, heist_id, stage)
    who = heist.holder
    have_dice_fallen = heist.stage == "placing"
    verb = "cancels"
    if have_dice_fallen:
        peril = keeper_of(table, who).peril(table)
        if peril.allows_backing_out:
            verb = "backs out of"
        else:
            table.require_or_become_gm("cancel after the dice fall, outside Lesser Peril")

    save_and_show(table, heist.but(stage="closed"))
    table.say.verdict(f"{shown_name(table, who)} {verb} the roll for {heist.outcomes[0]}.")
    if not have_dice_fallen:  # Afterwards, a bargain's price stays paid.
        for outcome in heist.outcomes:
            bargains.refund(table, heist, outcome)
    # Each 6 after the first earned the roller an Edge, a point to spend. Those are taken back.
    edges_earned = keepers.crits(heist.dice)
    crew.change_edge(table, who, -edges_earned)
