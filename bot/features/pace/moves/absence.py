"""Mark members as away or back, and go on without those who are away."""

from bot.table.absence import Away, absences, waits_of
from bot.table.refusal import Refusal
from bot.table.scheduling import resume_soon
from bot.table.table import Table
from bot.table.tracker import Tracker, public_waits
from bot.table.values import PLAYERS, Person


def set_away(table: Table, member: Person | None, back: bool) -> None:
    """Mark the actor, or for a GM any member, as away or back, for `/table away`."""
    who = member or table.me
    if who.member in table.actor.bots:
        raise Refusal("A bot cannot play or run a table. Name a person.")
    table.entry.leave_off_roster()
    by = ""
    if who.member != table.me.member:
        table.act_as_gm("say that another member is away or back")
        by = f", says {table.me}"
    away = absences(table).get(who.member)
    if back and away:
        table.remove(away)
        table.say.verdict(f"{who} is back{by}.")
    elif back:
        raise Refusal(f"{who} is not away.")
    elif away:
        raise Refusal(f"{who} is away already. `/table away back:True` ends that.")
    else:
        table.say.verdict(f"{who} is away{by}.")
        table.say.words("Nothing waits for them or pings them, until they play again.")
        _leave(table, who)


def _leave(table: Table, who: Person) -> None:
    table.add(Away(holder=who.but(key=f"a{who.member}")))
    for tracker in table.in_any_scene(Tracker):
        if any(wait.member == who.member for wait in public_waits(tracker)):
            if tracker.is_in(table.scene):
                go_on(table, tracker)
            else:
                resume_soon(table, tracker)


def go_on(table: Table, tracker: Tracker) -> None:
    """Go on without those who are away, or else turn to the GM."""
    present = table.get(Tracker, tracker.id)
    if present is None or not present.is_open:  # Going on with another has ended it.
        return
    with table.about(present):
        if not table.go_on_without(present, is_overdue=False):
            _turn_to_gm(table, present)


def _turn_to_gm(table: Table, tracker: Tracker) -> None:
    seen = tracker.seen_by(PLAYERS)
    if seen is None:
        return
    for_gm = [wait for wait in waits_of(table, seen) if wait not in seen.waits()]
    if for_gm:
        table.say.verdict(seen.summary(table.seen_by(PLAYERS)))
        table.prompt(seen)
    for wait in for_gm:
        table.ping(wait)
