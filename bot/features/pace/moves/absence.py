"""Mark members as away or back, and go on without those who are away."""

from bot.table.absence import AwaitedIsAway, Away, absences, waits_of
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
    before = table.get(Tracker, tracker.id)
    if before is None or not before.is_open:  # Going on with another has ended it.
        return
    with table.about(before):
        table.announce(AwaitedIsAway(before))
        if table.get(Tracker, before.id) is not before:
            table.entry.leave_undo_to_gms()
        elif (seen := before.seen_by(PLAYERS)) and _turns_to_gm(table, seen):
            table.say.verdict(seen.summary(table.seen_by(PLAYERS)))
            table.prompt(seen)
            for wait in waits_of(table, seen):
                if wait not in seen.waits():
                    table.ping(wait)


def _turns_to_gm(table: Table, tracker: Tracker) -> bool:
    return not set(waits_of(table, tracker)) <= set(tracker.waits())
