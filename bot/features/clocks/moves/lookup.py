"""Find a clock or a group by name, and check that a name is free."""

from collections import Counter

from bot.features.clocks.trackers import Clock
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.text import fold, quote, read_name
from bot.table.typed import suggest
from bot.table.view import View

HIDDEN_SUFFIX = " (hidden)"
NO_GROUP = "none"
"""What is typed in place of a group's name, for a clock that has no group."""


def clocks_by_typed_name(view: View) -> dict[str, Clock]:
    """Return the clocks by the name that is typed for each.

    A player may give a clock the name of a hidden one, which they cannot see. The hidden one then
    has ` (hidden)` after its name.
    """
    clocks = view.all(Clock)
    uses_of_name = Counter(clock.clash_key for clock in clocks)
    clocks_by_name = {}
    for clock in clocks:
        name = clock.name
        if clock.visibility == "hidden" and uses_of_name[clock.clash_key] > 1:
            name += HIDDEN_SUFFIX
        clocks_by_name[name] = clock
    return clocks_by_name


def find_clock(table: Table, name: str) -> Clock:
    """Find a clock by name or id. A GM may add `(hidden)` to choose between two of one name."""
    is_typed = not isinstance(name, Id)  # A button gives the clock's id in place of its name.
    if table.is_gm and is_typed:
        folded_name = fold(name)
        for spelling, clock in clocks_by_typed_name(table).items():
            if fold(spelling) == folded_name:
                return clock
    return table.find(Clock, name)


def require_free_name_and_room(table: Table, clock: Clock) -> None:
    """Refuse a clock whose name is taken, or that would pass the limit on the number of clocks.

    A clock of one scene is checked only against those that the actor sees. One that is in every
    scene is checked against all clocks. That could give a hidden one away, so it needs a GM.
    """
    if clock.everywhere:
        table.require_gm("rename a clock that every scene has")
        others = table.in_any_scene(Clock)
    else:
        others = table.seen.all(Clock)
    for other in others:
        if other.id != clock.id and other.clash_key == clock.clash_key:
            where = ""
            if other.scene is not None and other.scene != table.scene:
                where = f" in <#{other.scene}>"
            raise Refusal(f"The name {other} is taken by another clock{where}. Choose a new one.")
    table.require_free_name_and_room(clock)  # Every tracker's check, which includes the limit.


def read_group(view: View, typed: str) -> str:
    """Return a group's name in the spelling that it already has, or "" for `none`."""
    if fold(typed) == NO_GROUP:
        return ""
    name = read_name(typed, "group name")
    for clock in view.all(Clock):
        if fold(clock.group) == fold(name):
            return clock.group
    return name


def clocks_in_group(view: View, group: str | None) -> list[Clock]:
    """List a group's clocks, and refuse if it has none.

    With None, list all clocks by group, those without one first.
    """
    clocks = sorted(view.all(Clock), key=lambda clock: fold(clock.group))
    if group is None:
        return clocks
    folded_group = fold(group)
    matches = [clock for clock in clocks if fold(clock.group) == folded_group]
    if matches:
        return matches
    known_groups = {clock.group for clock in clocks if clock.group}
    hint = suggest(group, known_groups) or " See `/clock list`."
    raise Refusal(f"No clock is in a group called {quote(group)}.{hint}")


def is_owned_by_actor(table: Table, clock: Clock) -> bool:
    """Whether the clock's owner is the actor, or one of their characters."""
    if clock.owner is None or clock.owner.is_npc:
        return False
    return clock.owner.member == table.me.member
