"""Make the action, resistance and fortune rolls of Blades in the Dark.

An action roll attempts something, a resistance roll lessens a consequence for Stress, and a fortune
roll leaves a thing to chance. `ROLLER` lets `/call`, macros and Roll again use these rolls.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from bot.features.again.moves import plain_roll
from bot.features.clocks.moves.clock_ticks import advance, after_tick, authorise_tick
from bot.features.clocks.moves.lookup import find_clock
from bot.features.clocks.trackers import Clock
from bot.features.ratings.traits import (
    MAX_POOL,
    Ratings,
    Sum,
    add_up,
    ratings_of,
    split_dice_and_note,
    tell_breakdown,
)
from bot.features.secret_rolls.moves import Secrecy
from bot.features.tracks.moves.costs import add_to_burden
from bot.features.tracks.moves.lookup import require_room_for_track, stored_or_new_track
from bot.features.tracks.moves.setbacks import record_unharmed, suffer
from bot.features.tracks.trackers import Track, track_set_of
from bot.games.blades.vocabulary import ACTIONS, STRESS_BOXES, VOCABULARY
from bot.table.faces import d6_pool_tag
from bot.table.games import trait_key
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, shown_name
from bot.table.rollers import Roller, RollResult
from bot.table.table import Table
from bot.table.text import count, escape
from bot.table.values import Person, Tone, Value
from rules import blades
from rules.blades import Grade

TEXT_AND_TONE_BY_GRADE: dict[Grade, tuple[str, Tone]] = {
    Grade.BAD: ("Bad outcome", "bad"),
    Grade.PARTIAL: ("Partial success", "mixed"),
    Grade.FULL: ("Full success", "good"),
    Grade.CRITICAL: ("Critical success", "good"),
}
STRESS = "Stress"
# The "d6" or "d" after a number, as in "3d6" or "3 d".
DICE_SUFFIX = re.compile(r"(?i)(?<=\d) ?d6?\b")

Position = Literal["controlled", "risky", "desperate"]
EffectName = Literal["limited", "standard", "great"]


class RollOptions(Value):
    """What the player chose for a `/blades` roll. It is kept for Roll again."""

    kind: Literal["action", "resistance", "fortune"]
    dice: str
    position: Position | None = None
    effect: EffectName | None = None
    had_clock: bool = False
    """Whether the roll was for a clock. Roll again then warns that it does not tick the clock."""


def roll(
    table: Table,
    choices: RollOptions,
    secret: Secrecy | None,
    character: str | None,
    note: str | None,
    *,
    clock: str | None = None,
    push: bool = False,
) -> None:
    """Make a `/blades` roll, with any Stress that it costs and any ticks on its clock."""
    who = acting_as(table, character)
    clock_to_tick = None
    if clock:
        clock_to_tick = _find_clock_to_tick(table, clock, secret, choices)
    choices = choices.but(had_clock=clock_to_tick is not None)

    if clock_to_tick and clock_to_tick.visibility == "hidden":
        # Players must not learn of the clock, so the whole roll is for the GMs.
        with table.secretly():
            table.note(note)
            result = _roll_dice(table, who, choices, push=push)
            _report_and_tick(table, who, choices, result, clock_to_tick)
        return

    def make_roll() -> bool:
        """Roll, and return whether the dice allow Roll again. In this game they always do."""
        if choices.kind == "resistance":
            _resist(table, who, choices, secret)
        else:
            result = _roll_dice(table, who, choices, push=push)
            _report_and_tick(table, who, choices, result, clock_to_tick)
        return True

    is_repeatable = choices.kind != "resistance"
    # This calls `make_roll` with the secrecy and the note applied, and may offer Roll again.
    plain_roll(table, "blades", who, choices, secret, note, make_roll, is_repeatable=is_repeatable)


def _find_clock_to_tick(
    table: Table, name: str, secret: Secrecy | None, choices: RollOptions
) -> Clock:
    """Return the clock of that name, or refuse if this roll may not tick it."""
    if secret:
        raise Refusal("A secret roll cannot tick a clock. Leave out `secret` or `clock`.")
    clock = find_clock(table, name)
    # Anyone's action roll may tick a clock. Any other roll needs the right to tick it by hand.
    if choices.kind != "action":
        authorise_tick(table, clock)
    return clock


def _read_pool(table: Table, who: Person, dice: str) -> Sum:
    """Add up typed dice such as `2` or `prowl+1`, with the character's ratings."""
    ratings = _with_attributes(ratings_of(table, who, VOCABULARY))
    sum_text, _note = split_dice_and_note(dice)  # `prowl+1 # over the wall` has a note.
    pool = add_up(
        sum_text,
        ratings,
        example="Type a number of dice, such as `2`.",
        strip_modifiers=_strip_dice_suffix,
    )
    if pool.total > MAX_POOL:
        raise Refusal(f"A pool holds at most {MAX_POOL} dice.")
    return pool


def _with_attributes(ratings: Ratings) -> Ratings:
    """Add each missing Attribute, rated from its Actions. A sheet with no Actions gains none."""
    ratings_by_key = {trait_key(name): rating for name, rating in ratings.traits.items()}
    has_actions = any(trait_key(action) in ratings_by_key for action in ACTIONS)

    traits = dict(ratings.traits)
    for attribute, actions in blades.ATTRIBUTES.items():
        if has_actions and trait_key(attribute) not in ratings_by_key:
            action_ratings = [ratings_by_key.get(trait_key(action), 0) for action in actions]
            traits[attribute] = blades.attribute_rating(action_ratings)
    return replace(ratings, traits=traits)


def _strip_dice_suffix(text: str, _ratings: Ratings) -> str:
    return DICE_SUFFIX.sub("", text)


def _roll_dice(
    table: Table, who: Person, choices: RollOptions, *, push: bool = False
) -> blades.Roll:
    """Pay for any push, roll, and write the small print. The caller announces the result.

    A push buys one more die with Stress.
    """
    pool = _read_pool(table, who, choices.dice)
    _, note = split_dice_and_note(choices.dice)
    table.note(note)

    dice_count = pool.total
    if push:
        _pay_for_push(table, who)
        dice_count += 1
    result = blades.roll(table.dice_for(who), dice_count)
    table.count_as_game(ROLLER.name)  # The table remembers which game was played last.

    table.say.small_print(f"{choices.kind} roll")
    tell_breakdown(table, who, escape(pool.breakdown))
    terms = []
    if push:
        terms.append(f"pushed: +1 die for {blades.PUSH_STRESS} Stress")
    if _takes_lower_of_two(result):
        terms.append("0 dice: lower of two")
    if choices.position:
        terms.append(f"{choices.position} position")
    if choices.effect:
        terms.append(f"{choices.effect} effect")
    table.say.small_print(*terms)
    return result


def _takes_lower_of_two(result: blades.Roll) -> bool:
    """Whether the pool had no dice, in which case two are rolled and the lower one counts."""
    return result.pool < 1


def _describe(choices: RollOptions, result: blades.Roll) -> RollResult:
    """Write how a roll came out: its grade, or for a resistance roll the Stress that it costs."""
    outcome, tone = TEXT_AND_TONE_BY_GRADE[result.grade]
    if choices.kind == "resistance":
        if result.stress < 0:
            outcome = "Critical: clear 1 Stress"
        else:
            outcome = f"Take {result.stress} Stress"
    dice_row = d6_pool_tag(result.faces, lower=_takes_lower_of_two(result))
    return RollResult(f"**{outcome}**", dice_row, tone)


def _report_and_tick(
    table: Table, who: Person, choices: RollOptions, result: blades.Roll, clock: Clock | None = None
) -> None:
    """Say the verdict and the dice, and tick any clock that the roll was for."""
    outcome, dice_row, tone = _describe(choices, result)
    ticks = _ticks_earned(choices, result)
    if clock and ticks and _appears_to_move(clock, ticks):
        outcome += f", {count(ticks, 'tick')} on {clock}"
    elif clock:
        outcome += f" for {clock}"
    table.say.verdict(f"{shown_name(table, who)}: {outcome}", tone)
    table.say.throw(dice_row)
    if clock and ticks:
        table.show_buttons(clock)
        advance(table, clock, ticks)


def _ticks_earned(choices: RollOptions, result: blades.Roll) -> int:
    """Count a fortune roll's ticks by its grade, and a successful action's by its effect."""
    if choices.kind == "fortune":
        return result.ticks
    effect_name = choices.effect or "standard"
    return result.progress(blades.Effect[effect_name.upper()])


def _appears_to_move(clock: Clock, ticks: int) -> bool:
    """Whether to announce these ticks, which a full clock might not take.

    Those on a secret clock are always announced, or players would learn that it is full.
    """
    return clock.is_secret or after_tick(clock, ticks) != clock


def _stress_track(table: Table, who: Person) -> Track:
    """Return the character's Stress track or a new one. Refuse if it could not be stored."""
    track = stored_or_new_track(table, who, STRESS, STRESS_BOXES)
    require_room_for_track(table, track_set_of(table, who), track)
    return track


def _pay_for_push(table: Table, who: Person) -> None:
    """Mark the Stress that a push costs, or refuse if the track is full."""
    before = _stress_track(table, who)
    after = add_to_burden(table, who, before, cost=blades.PUSH_STRESS)
    _report_any_trauma(table, who, after)


def _resist(table: Table, who: Person, choices: RollOptions, secret: Secrecy | None) -> None:
    """Make a resistance roll, and mark the Stress that it costs or clears."""
    track = _stress_track(table, who)  # It may refuse, so it comes before the dice fall.
    result = _roll_dice(table, who, choices)
    _report_and_tick(table, who, choices, result)

    has_none_to_clear = track.points + result.stress < 0  # A critical's `stress` is -1.
    if result.stress == 0:
        # This leaves the track as it is, but makes a secret roll look like one that changed it.
        record_unharmed(table, who, track, secret)
    elif has_none_to_clear:
        record_unharmed(table, who, track, secret)
        table.say_secretly_if_npc(who).words(f"{who} has no Stress to clear.")
    else:
        changed_track = suffer(table, who, track, by=result.stress, secrecy=secret)
        _report_any_trauma(table, who, changed_track)


def _report_any_trauma(table: Table, who: Person, stress_track: Track) -> None:
    if not stress_track.is_full:
        return
    if stress_track.blind_roll_mark:  # A roll that only the GMs saw has changed it.
        voice = table.to_gms
    else:
        voice = table.say_secretly_if_npc(who)
    voice.words(f"The Stress of {who} is full: trauma, for the table to settle.")


def _check_dice(table: Table, who: Person, dice: str, _target: int | None) -> Sum:
    """Check the dice typed for a `/call` or a macro, without rolling them."""
    return _read_pool(table, who, dice)


def _roll_for_call(table: Table, who: Person, dice: str, _target: int | None) -> RollResult:
    """Make the action roll that a GM asked for with `/call`. The caller announces the result."""
    choices = RollOptions(kind="action", dice=dice)
    result = _roll_dice(table, who, choices)
    return _describe(choices, result)


def _roll_again(table: Table, who: Person, stored_choices: Mapping[str, Any]) -> bool:
    """Repeat a roll without its push or its clock, and return whether to offer Roll again."""
    choices = RollOptions(**stored_choices)
    if choices.kind == "resistance":
        raise Refusal("**Roll again** takes no Stress. Type `/blades resist` to resist again.")
    result = _roll_dice(table, who, choices)
    _report_and_tick(table, who, choices, result)
    if choices.had_clock:
        table.say.words("A repeat ticks no clock. Give `clock` again for that.")
    return True


ROLLER = Roller(
    name="blades",
    require_rollable=_check_dice,
    roll_for_call=_roll_for_call,
    roll_again=_roll_again,
    word_for_target="",  # The game has no target number.
)
