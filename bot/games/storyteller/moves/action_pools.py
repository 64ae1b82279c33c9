"""Work out which pool a character rolls in an extended, resisted or teamwork action."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.ratings.traits import split_dice_and_note
from bot.features.ratings.unrated import TRIAL_NUMBER, number_for, unknown_traits_in, with_number
from bot.games.storyteller.moves import pools
from bot.games.storyteller.trackers.actions import Action, LastPool
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.table.character import person_without_sheet
from bot.table.refusal import Refusal
from bot.table.rights import MissingInput, is_standing_in, participant_to_act_as
from bot.table.table import Table
from bot.table.values import Person, new_id


class Repeat(NamedTuple):
    """A press of Roll, which rolls the character's last pool, or else the action's own."""

    willpower: bool = False
    number: str | None = None
    """The number typed in a form, to replace the traits of the pool that the sheet lacks."""


class TakenPool(NamedTuple):
    """A pool that is ready to roll, and what the action is to remember of it."""

    prepared: PreparedPool
    last_pool: LastPool


class SharedPool(NamedTuple):
    """The `pool` that an action was started with, and the difficulty that goes with it."""

    text: str
    difficulty: int


def read_shared_pool(
    table: Table, typed: str | None, *, difficulty: int | None, usual_difficulty: int
) -> SharedPool:
    """Check a pool that everyone is to roll, whatever traits their sheets have.

    The difficulty is the typed option, or else one in the pool's text, or else the usual one.
    """
    if typed is None:
        return SharedPool("", difficulty or usual_difficulty)
    text, note = split_dice_and_note(typed)
    table.note(note)
    sheetless_person = person_without_sheet()

    def prepare(text: str) -> PreparedPool:
        pool = TypedPool(text=text, difficulty=difficulty)
        return pools.prepare(table, sheetless_person, pool, usual_difficulty)

    # With no sheet, every trait is unknown. To check the rest of the text, put a number for them.
    traits = unknown_traits_in(text, prepare)
    prepared = prepare(with_number(text, traits, TRIAL_NUMBER))
    if prepared.pool.willpower:
        raise Refusal("Each player spends their own Willpower. Leave `wp` out of the `pool`.")
    return SharedPool(text, prepared.pool.difficulty)


def roller_among(
    table: Table,
    action: Action,
    character: str | None,
    *,
    taking_part: Sequence[Person],
    awaited: Sequence[Person],
) -> Person:
    """Return whom the actor rolls for, or raise `MissingInput` if a GM must say whom."""
    try:
        return participant_to_act_as(table, character, taking_part=taking_part, awaited=awaited)
    except MissingInput as missing:
        # A form follows. `asked_about` is what a number typed in it would stand for. If the action
        # has no pool, that is empty, and the form asks for a whole pool instead.
        missing.asked_about = action.pool
        raise


def take_pool(
    table: Table, action: Action, who: Person, typed: TypedPool | Repeat, note: str | None
) -> TakenPool:
    """Prepare the typed pool, or the one for the Roll button, and pay its Willpower."""
    by_gm = is_standing_in(table, who)  # Whether a GM rolls for another member's character.
    if isinstance(typed, Repeat):
        last_pool = _pool_to_repeat(table, action, who, typed, by_gm=by_gm)
        prepared = pools.prepare(table, who, last_pool.typed, action.difficulty)
        prepared = prepared.with_willpower(typed.willpower)
    else:
        without_note = pools.take_note(table, typed, note)  # The reply shows the notes.
        last_pool = LastPool(who=who, typed=without_note, by_gm=by_gm)
        prepared = pools.prepare(table, who, last_pool.typed, action.difficulty)
    warn_if_easier(table, action, prepared)
    prepared = pools.pay_willpower(table, who, prepared)
    # With a new id for each roll, `/amend` can tell whether a later roll has replaced this pool.
    return TakenPool(prepared, last_pool.but(id=new_id()))


def warn_if_easier(table: Table, action: Action, prepared: PreparedPool) -> None:
    is_easier = prepared.pool.difficulty < action.difficulty
    sides_may_differ = isinstance(action, Contest)  # Each may roll at its own difficulty.
    if is_easier and not sides_may_differ:
        table.say.words(
            f"This roll is easier than the difficulty of {action}, {action.difficulty}."
        )


def _pool_to_repeat(
    table: Table, action: Action, who: Person, repeat: Repeat, *, by_gm: bool
) -> LastPool:
    """Find the character's latest pool, or else the action's own.

    `by_gm` is whether a GM is rolling for a player. A player never repeats a pool that a GM gave.
    """
    for last_pool in action.last_pools:  # They are stored latest first.
        may_repeat = by_gm or not last_pool.by_gm
        if last_pool.who.key == who.key and may_repeat:
            return last_pool
    if not action.pool:
        raise MissingInput(f"Give your pool with `/{action.command} roll`.", who)
    text = _shared_pool_for(table, action, who, repeat.number)
    # The action's difficulty may have been changed, so it overrules any in the text, such as `@7`.
    typed = TypedPool(text=text).at_difficulty(action.difficulty)
    return LastPool(who=who, typed=typed, by_gm=by_gm)


def _shared_pool_for(table: Table, action: Action, who: Person, typed_number: str | None) -> str:
    """Return the action's pool, with a number in place of any traits that the sheet lacks.

    If a number is needed and none was typed, this raises `MissingInput`, and a form asks for it.
    """

    def prepare(text: str) -> PreparedPool:
        return pools.prepare(table, who, TypedPool(text=text))

    missing_traits = unknown_traits_in(action.pool, prepare)
    if not missing_traits:
        return action.pool
    number = number_for(table, who, missing_traits, typed_number)
    return with_number(action.pool, missing_traits, number)
