"""Tell, once a move is over, who has fallen and who is up again."""

from bot.table.character import GotUp, Personal, WentDown, is_down
from bot.table.table import Table
from bot.table.values import Person
from bot.table.view import View


def tell_falls(table: Table) -> None:
    """Compare how each character whom the move has changed stood before, and stands now."""
    if not table.entry.is_undoable:  # An undo puts the fight back along with the wounds.
        return
    before = View(table.state.trackers, table.games, table.scene)
    for who in _changed_holders(table):
        was_down = is_down(before, who)
        if is_down(table, who) == was_down:
            continue
        if was_down:
            _rise(table, who, before)
        else:
            _fall(table, who)


def _changed_holders(table: Table) -> list[Person]:
    holders = {}
    for change in table.changes:
        tracker = change.after or change.before
        if isinstance(tracker, Personal) and tracker.holder:
            holders[tracker.holder.key] = tracker.holder
    return [who for who in holders.values() if who.key not in table.departed]


def _fall(table: Table, who: Person) -> None:
    if table.has_appeared(who):
        table.say.verdict(f"{who} falls.")
    table.announce(WentDown(who))


def _rise(table: Table, who: Person, before: View) -> None:
    was_seen_down = any(each.is_known_down_in(table.scene) for each in before.held(Personal, who))
    if was_seen_down and table.has_appeared(who):
        table.say.verdict(f"{who} is up again.")
    table.announce(GotUp(who))
