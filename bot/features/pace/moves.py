"""Keep a slow table going: set its pace, nudge, and go on without those who are away.

A tracker, such as a fight, *waits* for whoever has the next turn in it. The *pace* is how long the
table lets that last before it reminds them (the nudge), and goes on without them (the deadline).
Only a wait that the players can see gets those two timers.
"""

from bot.table.members import Away, absences, is_away, waits_of
from bot.table.refusal import Refusal
from bot.table.state import PingRequest
from bot.table.table import Id, Table
from bot.table.timers import HOUR, FallsDue, Pace, Timer
from bot.table.tracker import Tracker, Wait, public_waits
from bot.table.typed import read_span
from bot.table.values import PLAYERS, Person
from bot.table.waits import pings_for, place_of, resume_soon

PACE_EXPLANATION = (
    "After the nudge, those who are awaited are pinged again, once. After the deadline a team's "
    "round resolves, a call closes and a fight moves on; for anything else the GM is told."
)


# Absence


def set_away(table: Table, member: Person | None, *, back: bool) -> None:
    """Mark the actor, or for a GM any member, as away or back, for `/table away`."""
    who = member or table.me
    mentioned_bots = table.actor.mentioned_bots
    if who.member in mentioned_bots:
        raise Refusal("A bot cannot play or run a table. Name a person.")
    table.entry.leave_off_roster()  # This command does not count as having played here.
    attribution = ""
    if who.member != table.me.member:
        table.require_or_become_gm("say that another member is away or back")
        attribution = f", says {table.me}"

    absence = absences(table).get(who.member)
    if back:
        if absence is None:
            raise Refusal(f"{who} is not away.")
        table.remove(absence)
        table.say.verdict(f"{who} is back{attribution}.")
    else:
        if absence is not None:
            raise Refusal(f"{who} is away already. `/table away back:True` ends that.")
        table.say.verdict(f"{who} is away{attribution}.")
        table.say.words("Nothing waits for them or pings them, until they play again.")
        _start_absence(table, who)


def _start_absence(table: Table, who: Person) -> None:
    """Store that a member is away. In every scene, whatever waits for them goes on without them."""
    # A member's first character shares their key, and deleting it would delete the absence too.
    # So the absence is held under a key that no character has: "a" and the member's id.
    holder = who.but(key=f"a{who.member}")
    table.add(Away(holder=holder))
    for tracker in table.in_any_scene(Tracker):
        waits_for_member = any(wait.member == who.member for wait in public_waits(tracker))
        if not waits_for_member:
            continue
        if tracker.is_in(table.scene):
            _go_on_without_absent(table, tracker.id)
        else:
            resume_soon(table, tracker)  # It sets a timer that runs `_resume` in the other scene.


def _go_on_without_absent(table: Table, tracker_id: str) -> None:
    """Let a tracker go on without those who are away or, if it cannot, ping a GM."""
    tracker = table.get(Tracker, tracker_id)
    if tracker is None or not tracker.is_open:  # An earlier step of this move has ended it.
        return
    with table.about(tracker):  # What is said in this block goes on the tracker's card.
        has_gone_on = table.skip_absent(tracker, is_overdue=False)
        if not has_gone_on:
            _ask_gm_to_stand_in(table, tracker)


def _ask_gm_to_stand_in(table: Table, tracker: Tracker) -> None:
    """Show the tracker's buttons and ping a GM, if it needs a turn from someone who is away."""
    public_tracker = tracker.seen_by(PLAYERS)
    if public_tracker is None:  # It is secret, so nothing can be said of it in public.
        return
    # `waits_of` replaces each absent person with a GM, so any wait that it adds is a GM's.
    own_waits = public_tracker.waits()
    gm_waits = [wait for wait in waits_of(table, public_tracker) if wait not in own_waits]
    if not gm_waits:
        return
    table.say.verdict(public_tracker.summary(table.seen_by(PLAYERS)))
    table.show_buttons(public_tracker)
    for wait in gm_waits:
        table.ping(wait)


# The pace, and Nudge


def show(table: Table) -> None:
    """Tell the actor the table's pace, for `/table pace` with no option."""
    pace = table.stored_or(Pace())
    table.to_actor.verdict(pace.summary(table))
    table.to_actor.words(PACE_EXPLANATION)


def set_pace(table: Table, *, typed_nudge: str | None, typed_deadline: str | None) -> None:
    """Set how long the table waits before a nudge and before a deadline, for `/table pace`."""
    table.require_or_become_gm("set the pace")
    before = table.stored_or(Pace())
    after = before
    # `read_span` turns `24h` into seconds, and `none` into None, which switches that timer off.
    if typed_nudge is not None:
        after = after.but(nudge=read_span(typed_nudge, "nudge"))
    if typed_deadline is not None:
        after = after.but(deadline=read_span(typed_deadline, "deadline"))
    if after.nudge and after.deadline and after.nudge >= after.deadline:
        raise Refusal("The `nudge` must come before the `deadline`, like `24h` and `3d`.")
    if after == before:
        raise Refusal(f"That is the pace already. {before.summary(table)}")
    stored = table.put(after)
    table.say.verdict(f"{table.me} set the pace. {stored.summary(table)}")
    table.say.words(PACE_EXPLANATION)


def nudge(table: Table, tracker_id: str) -> None:
    """Ping whoever a tracker waits for, for its Nudge button. It works once an hour."""
    tracker = table.find(Tracker, Id(tracker_id))
    public_tracker = tracker.seen_by(PLAYERS)
    if public_tracker is None or not _has_anyone_to_ping(table, public_tracker):
        raise Refusal("That waits for nobody else now.")
    cooldown = table.timers.get("cooldown", tracker.id)
    if cooldown and cooldown.due > table.timers.now:
        raise Refusal(f"They were nudged within the hour. Nudge works again <t:{cooldown.due}:R>.")
    table.timers.start("cooldown", tracker.id, seconds=HOUR, place=table.state.place)
    table.entry.forbid_undo()
    _remind(table, public_tracker, opening=f"{table.me} nudges")


def _has_anyone_to_ping(table: Table, tracker: Tracker) -> bool:
    """Whether the tracker waits for someone who is neither the actor nor away."""
    requests = [PingRequest(wait) for wait in waits_of(table, tracker)]
    pings = pings_for(table, requests, table.gms, actor=table.me.member)
    return bool(pings)


def _remind(table: Table, tracker: Tracker, *, opening: str) -> None:
    """Bring up the tracker's card, and ping all whom it waits for."""
    with table.about(tracker):
        summary = tracker.summary(table.seen_by(PLAYERS))
        table.say.verdict(f"{opening}: {summary}")
        table.show(tracker)
        for wait in waits_of(table, tracker):
            table.ping(wait)


# Timers


def pass_time(table: Table) -> None:
    """Act on every timer that has run out in this channel, for the scheduler.

    They all share one entry in the history, however many piled up while the bot was down.
    """
    due_timers = _timers_due_here(table)
    # A tracker whose deadline is due as well gets no nudge.
    overdue_ids = {timer.tracker_id for timer in due_timers if timer.purpose == "deadline"}
    table.entry.forbid_undo()
    for timer in due_timers:
        table.timers.stop(timer.purpose, timer.tracker_id)  # A "cooldown" needs no more than this.
        tracker = table.trackers.find(timer.tracker_id)
        if tracker is None or not tracker.is_open:
            continue
        if tracker.scene != table.scene:  # A scene began here after the timer was set.
            _move_timer_to_tracker(table, timer, tracker)
        elif timer.purpose == "every":  # It repeats, as for a clock that ticks daily.
            _end_period(table, timer, tracker)
        elif timer.purpose == "resume":
            _resume(table, tracker)
        elif timer.purpose == "deadline":
            _enforce_deadline(table, tracker)
        elif timer.purpose == "nudge" and tracker.id not in overdue_ids:
            _remind(table, _as_players_see(tracker), opening="Still waiting")


def _as_players_see(tracker: Tracker) -> Tracker:
    """Return the public part of a tracker with a nudge or a deadline. A secret one has neither."""
    return tracker.seen_by(PLAYERS) or tracker


def _timers_due_here(table: Table) -> list[Timer]:
    """List the timers of this channel that have run out, the earliest first."""
    due_timers = []
    for timer in table.timers:
        if timer.due <= table.timers.now and timer.place == table.state.place:
            due_timers.append(timer)
    return sorted(due_timers, key=lambda timer: timer.due)


def _move_timer_to_tracker(table: Table, timer: Timer, tracker: Tracker) -> None:
    """Set the timer again, in the channel where the tracker's messages go, if there is one."""
    place = place_of(table, tracker, table.state.ledger)
    if place:
        table.timers.put(timer.but(place=place))


def _end_period(table: Table, timer: Timer, tracker: Tracker) -> None:
    """Tell a repeating tracker how many of its periods have passed, and set its next timer."""
    period = tracker.period_seconds
    if not period:
        return
    seconds_late = table.timers.now - timer.due
    periods_passed = 1 + seconds_late // period
    next_due = timer.due + periods_passed * period
    table.timers.put(timer.but(due=next_due))
    table.entry.leave_undo_to_gms()  # This overrides `forbid_undo`, so that a GM can undo a tick.
    # The tracker's own package reacts to this event. A clock ticks once for each period.
    table.fire_event(FallsDue(tracker, periods_passed))


def _resume(table: Table, tracker: Tracker) -> None:
    """Let the tracker go on, if it awaits a member who was marked as away in another scene."""
    awaited = [wait.person for wait in tracker.waits() if wait.person]
    if any(is_away(table, who) for who in awaited):
        _go_on_without_absent(table, tracker.id)


def _enforce_deadline(table: Table, tracker: Tracker) -> None:
    """Go on without those who are late or, if the tracker cannot, ping a GM."""
    summary = _as_players_see(tracker).summary(table.seen_by(PLAYERS))
    with table.about(tracker):
        table.say.verdict("The deadline has passed.")
        has_gone_on = table.skip_absent(tracker, is_overdue=True)
        if not has_gone_on:
            table.say.verdict(summary)
            table.show(tracker)
            table.say.words("A GM can act for whoever is missing, or end it.")
            gms_turn = Wait(person=None, ping_text="call")  # The ping reads "@GM, your call".
            table.ping(gms_turn)
