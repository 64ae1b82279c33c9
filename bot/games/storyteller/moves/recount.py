"""Count an amended roll with the same function that counted it when it was rolled.

To amend a roll is to correct it after the dice have fallen. To *count* a throw, which is one rolled
pool, is to say its result and apply it to what it was for: its `purpose`.
"""

from collections.abc import Sequence

from bot.features.again.moves import RepeatableRoll, offer_roll_again, repeatable_roll_for
from bot.features.calls.moves import replace_answer
from bot.features.calls.trackers import Call
from bot.features.secret_rolls.moves import Secrecy, SecretRoll, save_secret_roll
from bot.games.storyteller.moves import (
    attempts,
    extended,
    multiple,
    resisted,
    teamwork,
    throws,
)
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.kept_rolls import (
    AnyPurpose,
    ForAttempt,
    ForCall,
    ForContest,
    ForExtended,
    ForTeam,
    ForTurn,
)
from bot.table.refusal import Refusal
from bot.table.table import Table


def count_again(
    table: Table, purpose: AnyPurpose, new_throws: Sequence[RolledPool], related_ids: Sequence[str]
) -> None:
    """Say the result of the amended throws, and apply it to what the roll was for.

    `related_ids` are the ids of all the trackers that the roll and its earlier amendments changed.
    """
    throw = new_throws[0]  # Only a contest has several.
    # `tell_throw` shows the dice. A branch without it calls a function that shows them itself.
    match purpose:
        case ForAttempt():
            _count_attempt(table, purpose, related_ids, throw)
        case ForCall():
            _replace_answer(table, related_ids, throw)
        case ForTurn():
            throws.tell_throw(table, throw)
            multiple.say_verdict(table, throw.who, [(purpose.name, throw)])
        case ForExtended():
            throws.tell_throw(table, throw)
            extended.count_roll(table, purpose, throw)
        case ForTeam():
            teamwork.count_roll(table, purpose, throw)
        case ForContest():
            resisted.count_roll(table, purpose, new_throws)


def _replace_answer(table: Table, related_ids: Sequence[str], throw: RolledPool) -> None:
    """Replace the roller's result in the `/call` that they answered."""
    for tracker_id in related_ids:
        call = table.get(Call, tracker_id)
        if call:
            replace_answer(table, call, throw.who, attempts.answer_to_call(table, throw))
            return
    raise Refusal("That call is no longer at this table.")


def _count_attempt(
    table: Table, purpose: ForAttempt, related_ids: Sequence[str], throw: RolledPool
) -> None:
    """Count a `/wod` roll again, and move Roll again, Show and Reveal to the new card."""
    _retire_old_buttons(table, related_ids)
    table.note(purpose.note)
    can_repeat = attempts.count_roll(table, purpose, throw)
    attempt = purpose.attempt
    secrecy: Secrecy | None = None
    if attempt.is_secret:
        # A roll for a clock is secret only if that clock is hidden.
        is_for_hidden_clock = attempt.clock_id is not None
        is_revealed = not table.is_speaking_secretly  # It was made public before this amendment.
        if is_for_hidden_clock or is_revealed:  # Such a card has no buttons.
            return
        # A private roll has one player who may read it. A blind one is for the GMs alone.
        secrecy = "private" if table.secret_reader else "blind"
        save_secret_roll(table, throw.who, secrecy)
    repeatable = repeatable_roll_for(
        table, game="wod", who=throw.who, asked=attempt, secrecy=secrecy, note=purpose.note
    )
    offer_roll_again(table, repeatable, can_repeat=can_repeat)


def _retire_old_buttons(table: Table, related_ids: Sequence[str]) -> None:
    """Remove the trackers that the old card's Roll again, Show and Reveal buttons need."""
    for tracker_id in related_ids:
        for kind in (RepeatableRoll, SecretRoll):
            tracker = table.get(kind, tracker_id)
            if tracker:
                table.remove(tracker)
