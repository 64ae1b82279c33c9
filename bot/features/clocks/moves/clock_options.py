"""Read the options of `/clock new` and `/clock edit`, and apply them to a clock."""

import re
from dataclasses import dataclass

from bot.features.clocks.moves.lookup import find_clock, read_group
from bot.features.clocks.moves.secrecy import SECRECY_MARKER
from bot.features.clocks.trackers import MAX_DICE, MAX_SEALED, Clock, Colour, Visibility
from bot.table.people import find_person
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import AFTER_A_DIGIT, clean, fold, plain, read_name, read_number, unquote
from bot.table.typed import read_span
from bot.table.values import Person

# What follows the number in "2d", "2d6" or "2 dice".
DICE_SUFFIX = re.compile(rf"{AFTER_A_DIGIT} ?(d|d6|dice)$", re.IGNORECASE)


@dataclass(frozen=True)
class ClockOptions:
    """The options as they were typed. None leaves a setting as it is.

    The typed word `none` clears a setting such as `owner` or `rival`.
    """

    rename: str | None = None
    segments: int | None = None
    filled: int | None = None
    visibility: Visibility | None = None
    colour: Colour | None = None
    shared: bool | None = None
    """Whether players may tick it too."""
    group: str | None = None
    owner: str | None = None
    everywhere: bool | None = None
    """Whether every scene has it."""
    then: str | None = None
    """The name of the hidden clock that opens when this one fills."""
    repeat: bool | None = None
    """Whether it starts again when it fills."""
    rival: str | None = None
    """The name of the clock that this one races."""
    sealed: str | None = None
    every: str | None = None
    """How often it ticks by itself, such as `1d`."""
    dice: str | None = None
    """How many d6s decide how far it moves in a faction turn."""

    @property
    def names_in_use(self) -> set[str]:
        """The names of the options that were not left out."""
        return {name for name, value in vars(self).items() if value is not None}


def with_options(table: Table, clock: Clock, options: ClockOptions) -> Clock:
    """Return the clock with every option applied but `rival`, which changes other clocks too."""
    clock = _with_segments_and_filled(clock, options)
    if options.rename is not None:
        clock = clock.but(name=read_clock_name(options.rename))
    if options.visibility is not None:
        clock = clock.but(visibility=options.visibility)
    if options.colour is not None:
        clock = clock.but(colour=options.colour)
    if options.shared is not None:
        clock = clock.but(shared=options.shared)
    if options.everywhere is not None:
        clock = clock.but(everywhere=options.everywhere)
    if options.repeat is not None:
        clock = clock.but(repeats=options.repeat)
    if options.group is not None:
        clock = clock.but(group=read_group(table.seen, options.group))
    if options.owner is not None:
        clock = clock.but(owner=read_owner(table, options.owner))
    if options.then is not None:
        clock = clock.but(next_clock_id=_read_next_clock_id(table, clock, options.then))
    if options.sealed is not None:
        clock = clock.but(sealed_text=_read_sealed(options.sealed))
    if options.every is not None:
        clock = clock.but(every=read_span(options.every, "every"))
    if options.dice is not None:
        clock = clock.but(dice=_read_dice(options.dice))
    return clock


def _with_segments_and_filled(clock: Clock, options: ClockOptions) -> Clock:
    segments = options.segments or clock.segments
    filled = options.filled
    if filled is None:
        filled = min(clock.filled, segments)
    if filled > segments:
        raise Refusal(f"A clock of {segments} segments cannot have {filled} filled.")
    return clock.but(segments=segments, filled=filled)


def read_clock_name(typed: str) -> str:
    """Read a name. Quotes around it are part of it, unless it looks like `"Traitor (hidden)"`.

    Without quotes, such a name may be refused as a mistaken attempt to hide the clock. So there the
    quotes only say that the name is meant as typed, and they are taken off.
    """
    unquoted, _was_quoted = unquote(typed)
    looks_like_attempt_to_hide = SECRECY_MARKER.search(unquoted) is not None
    if looks_like_attempt_to_hide:
        return read_name(unquoted)
    return read_name(typed)


def read_owner(table: Table, typed: str) -> Person | None:
    if _means_none(typed):
        return None
    return find_person(table, typed)


def read_linked_clock(table: Table, typed: str) -> Clock | None:
    """Read `then` or `rival`. The word `none` means no clock, unless a clock has that name."""
    if _means_none(typed) and not table.named(Clock, typed):
        return None
    return find_clock(table, typed)


def _read_next_clock_id(table: Table, clock: Clock, typed: str) -> str | None:
    """Return the id of the hidden clock that is to open when `clock` fills."""
    next_clock = read_linked_clock(table, typed)
    if next_clock is None:
        return None
    if next_clock.id == clock.id or next_clock.visibility != "hidden":
        raise Refusal("`then` names another clock, a hidden one. Type `none` to remove the link.")
    return next_clock.id


def _read_sealed(typed: str) -> str:
    """Read the text that stays secret until the clock fills."""
    text = clean(typed)
    if len(text) > MAX_SEALED:
        raise Refusal(f"Sealed text is at most {MAX_SEALED:,} characters, not {len(text):,}.")
    if _means_none(text):
        return ""
    return text


def _read_dice(typed: str) -> int | None:
    if _means_none(typed):
        return None
    number = DICE_SUFFIX.sub("", plain(typed))
    return read_number(number, "`dice`, the number of d6,", low=0, high=MAX_DICE)


def _means_none(typed: str) -> bool:
    return fold(typed) == "none"
