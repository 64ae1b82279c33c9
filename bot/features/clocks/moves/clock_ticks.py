"""Tick a clock, and apply its effects when it fills.

There are three effects: its sealed text is made public, it wins the race against its rival, and
its hidden next clock is shown to the players. Some effects wait until a GM presses Post.
No effect ticks another clock, so they cannot set each other off.

Players see an open clock with its `figures` (such as 3/8), a veiled one without them, and a hidden
one not at all. A veiled or hidden clock `is_secret`. A clock that `repeats` starts again when it
fills, which counts as a lap.
"""

from bot.features.clocks.moves.lookup import find_clock, is_owned_by_actor
from bot.features.clocks.trackers import MAX_SEALED, Clock
from bot.table.refusal import BecomeGm, Refusal
from bot.table.table import Id, Table
from bot.table.text import MAX_NAME, bar, quote, signed
from bot.table.timers import FallsDue
from rules import clocks

MAX_LAPS = 10**9
ROOM_FOR_NUMBER = 5  # characters, for the " 2" that makes a name unique


def can_tick(table: Table, clock: Clock) -> bool:
    """Whether the actor could tick the clock by hand."""
    if table.is_gm:
        return True
    if clock.visibility == "hidden":
        return False
    return clock.shared or is_owned_by_actor(table, clock)


def authorise_tick(table: Table, clock: Clock) -> None:
    """Require a GM, unless the clock is shared or the actor owns it."""
    if not (clock.shared or is_owned_by_actor(table, clock)):
        table.require_or_become_gm(f"tick {clock}")


def offer_to_become_gm(table: Table) -> None:
    """Offer Become GM while the table has none, since whoever keeps a clock may well be its GM."""
    if table.never_had_gm:
        table.offer(BecomeGm())


def tick(table: Table, name: str, by: int, reason: str | None = None) -> None:
    """Tick a clock by hand, for `/clock tick` and the buttons on its card."""
    clock = find_clock(table, name)
    authorise_tick(table, clock)
    if by == 0:
        raise Refusal("Tick by a number other than 0, such as `2` or `-1`.")
    # Refusing a player's tick of a secret clock would tell them that it is full or empty.
    actor_sees_figures = table.is_gm or not clock.is_secret
    if actor_sees_figures:
        _refuse_if_stuck(table, clock, by)

    table.show(clock)
    offer_to_become_gm(table)
    if not actor_sees_figures:
        table.say.verdict(f"{table.me} ticks {clock} by {signed(by)}")
    is_reason_secret = clock.is_secret and table.is_gm
    with table.secretly(is_reason_secret):
        table.note(reason)
    advance(table, clock, by, as_verdict=True)


def _refuse_if_stuck(table: Table, clock: Clock, by: int) -> None:
    if clock.has_race_ended:
        advice = "`/clock edit` with `rival:none` frees it." if table.is_gm else "Ask a GM."
        raise Refusal(f"{clock} stays at {clock.figures}: it has stopped. {advice}")
    if after_tick(clock, by) == clock:
        raise Refusal(f"{clock} stays at {clock.figures}: it can go no further that way.")


def after_tick(clock: Clock, by: int) -> Clock:
    """Return the clock as it would be after a tick. One whose race is over does not move."""
    if clock.has_race_ended:
        return clock
    if clock.restarts_when_full:
        new_laps, filled = clocks.lap(clock.filled, by, clock.segments)
        return clock.but(filled=filled, laps=min(MAX_LAPS, clock.laps + new_laps))
    return clock.but(filled=clocks.tick(clock.filled, by, clock.segments))


def advance(table: Table, clock: Clock, by: int, *, as_verdict: bool = False) -> None:
    """Tick a clock, and tell only those who may know.

    With `as_verdict` the tick is the reply's headline. Otherwise it is one row in a longer reply.
    """
    _say_and_save(table, clock, after_tick(clock, by), as_verdict=as_verdict)


def take_back_ticks(table: Table, clock: Clock, ticks: int) -> None:
    """Tick a clock back. If those ticks made it start again, it returns to its last lap."""
    if clock.restarts_when_full:
        all_ticks = clock.laps * clock.segments + clock.filled
        laps, filled = clocks.lap(all_ticks, -ticks, clock.segments)
        after = clock.but(laps=laps, filled=filled)
    else:
        after = after_tick(clock, -ticks)
    _say_and_save(table, clock, after, as_verdict=False)


def _say_and_save(table: Table, clock: Clock, after: Clock, *, as_verdict: bool) -> None:
    with table.secretly(clock.is_secret):
        if after == clock:
            ending = ": it is full." if clock.is_full else "."
            table.say.words(f"{clock} stays at {clock.figures}{ending}")
            return
        change = f"{clock}: {clock.figures} → **{after.figures}**"
        if as_verdict:
            table.say.verdict(f"{table.me} ticks {change}")
        else:
            table.say.change(f"{change} {bar(after.filled, after.segments)}")
    # A roll may fill a clock that its player has no right to tick. A GM then decides when to post.
    save_change(table, clock, after, applies_effects_now=can_tick(table, clock))


def save_change(table: Table, before: Clock, after: Clock, *, applies_effects_now: bool) -> None:
    """Store a clock. If it has just filled, say so and settle its race.

    Without `applies_effects_now`, its sealed text and its next clock wait for a GM's Post.
    """
    new_laps = after.laps - before.laps
    has_become_full = after.is_full and not before.is_full
    if not (has_become_full or new_laps > 0):
        if _is_turned_back(before, after):
            after = after.but(awaits_post=False)
        table.put(after)
        return
    _report_filled(table, after, new_laps)
    if applies_effects_now:
        _apply_effects(table, after)
    else:
        after = _win_race(table, after)
        _leave_effects_to_post(table, after)


def _is_turned_back(before: Clock, after: Clock) -> bool:
    """Whether a full clock has been ticked back down.

    An edit that makes a full clock repeat, or ends its race, empties it for its next lap. That
    does not count.
    """
    starts_again = after.restarts_when_full and after.filled == 0
    return before.is_full and not after.is_full and not starts_again


def _report_filled(table: Table, clock: Clock, new_laps: int) -> None:
    with table.secretly(clock.is_secret):
        if new_laps == 0:
            table.say.verdict(f"{clock} is full!")
        elif new_laps > 1:
            table.say.verdict(f"{clock} filled {new_laps:,} times, and starts again!")
        else:
            table.say.verdict(f"{clock} filled, and starts again!")
    if not clock.is_secret:
        table.reply.send_as_new_message()  # Players would miss an edit to the pressed card.


def _apply_effects(table: Table, clock: Clock) -> None:
    """Store a clock that has filled: post its sealed text, win its race, and open its next clock.

    A secret clock's sealed text, and its win over an open rival, still wait for a GM's Post.
    """
    if clock.sealed_text:
        sealed_text = quote(clock.sealed_text, MAX_SEALED)
        if clock.is_secret:
            with table.secretly():
                # Only for the history, since the reply shows the text on the clock's card.
                table.to_history.words(sealed_text)
        else:
            table.say.words(sealed_text)
    clock = _win_race(table, clock)
    clock = _open_next_clock(table, clock)
    has_something_to_post = clock.sealed_text or _rival_beaten_in_secret(table, clock)
    if clock.is_secret and has_something_to_post:
        clock = table.put(clock.but(awaits_post=True))
        _show_post_to_gm(table, clock)
    else:
        table.put(clock.but(sealed_text="", awaits_post=False))


def _show_post_to_gm(table: Table, clock: Clock) -> None:
    """Show a GM the clock's card with Post, in private, so players do not learn that it is full."""
    is_shown_anyway = clock.id in table.reply.shown
    if table.is_gm and not is_shown_anyway:
        table.show(clock, private=True)


def _leave_effects_to_post(table: Table, clock: Clock) -> None:
    """Store a clock that has filled, and leave its effects until a GM presses Post.

    If a player filled it, their reply must not show that it has effects, so a GM is told later.
    """
    has_effects = (
        clock.sealed_text or clock.next_to_open(table) or _rival_beaten_in_secret(table, clock)
    )
    if not has_effects:
        table.put(clock)
        return
    clock = table.put(clock.but(awaits_post=True))
    if table.is_gm:
        table.to_actor.verdict(f"{clock} has filled.")
        table.show(clock)
    else:
        table.entry.notice_for_next_gm = (
            f"{clock} has filled. `/clock show` has **Post**, for what follows."
        )


def _win_race(table: Table, clock: Clock) -> Clock:
    """Stop the clock's rival, if it has one, and return the clock as the winner."""
    rival = table.get(Clock, clock.rival_id)
    if rival is None:
        return clock
    if clock.is_secret:
        table.put(rival.but(race_result="lost in secret"))
    else:
        table.put(rival.but(race_result="lost"))
    with table.secretly(clock.is_secret or rival.is_secret):
        table.say.words(f"{clock} wins the race, and {rival} stops at {rival.figures}.")
    return clock.but(race_result="won")


def _rival_beaten_in_secret(table: Table, clock: Clock) -> Clock | None:
    """Return the clock's rival if players see its figures, but do not know that it has lost."""
    rival = table.get(Clock, clock.rival_id)
    if rival and rival.race_result == "lost in secret" and not rival.is_secret:
        return rival
    return None


def _open_next_clock(table: Table, clock: Clock) -> Clock:
    """Reveal the clock's hidden next clock, if it has one, and return `clock` without that link."""
    next_clock = clock.next_to_open(table)
    if next_clock is None:
        return clock
    next_clock = _with_free_name(table, next_clock.but(visibility="open"))
    next_clock = table.put(next_clock)
    # Say this on the next clock's own card. On a veiled clock's card it would reveal their link.
    with table.about(next_clock):
        table.say.verdict(f"The clock {next_clock} opens, **{next_clock.figures}**")
    table.show(next_clock)
    table.reply.send_as_new_message()
    return clock.but(next_clock_id=None)


def _with_free_name(table: Table, clock: Clock) -> Clock:
    """Add a number to the name if a player's own clock took it while this one was hidden."""
    stem = clock.name[: MAX_NAME - ROOM_FOR_NUMBER]
    number = 2
    while table.in_same_slot(clock):  # Another clock that is not hidden has this name.
        clock = clock.but(name=f"{stem} {number}")
        number += 1
    return clock


def post(table: Table, clock_id: str) -> None:
    """Apply the effects that waited for the Post button, without naming the clock that filled."""
    clock = table.find(Clock, Id(clock_id))
    table.entry.leave_undo_to_gms()
    if not clock.awaits_post:
        if clock.sealed_text or clock.next_to_open(table):
            raise Refusal(f"{clock} is at {clock.figures}. Nothing is posted until it fills.")
        raise Refusal("That has been posted already.")
    if clock.sealed_text:
        table.say.verdict(f"{table.me} has news.")
        table.say.words(quote(clock.sealed_text, MAX_SEALED))
    rival = _rival_beaten_in_secret(table, clock)
    if rival:
        table.put(rival.but(race_result="lost"))
        table.say.verdict(f"{rival} has lost its race, and stops at {rival.figures}.")
    clock = _open_next_clock(table, clock)
    has_posted_something = bool(table.entry.said)
    if not has_posted_something:
        table.to_gms.verdict(f"{clock} has nothing left to post.")
    table.put(clock.but(sealed_text="", awaits_post=False))
    table.reply.send_as_new_message()


def tick_when_due(table: Table, event: FallsDue) -> None:
    """Tick a clock that runs on a timer, once for each period that has passed."""
    if isinstance(event.tracker, Clock):
        advance(table, event.tracker, event.times, as_verdict=True)
