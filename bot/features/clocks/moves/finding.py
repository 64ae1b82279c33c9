"""Finding a clock or a group by name, and seeing that a name is free."""

from collections import Counter

from bot.features.clocks.trackers import HIDDEN_MARK, Clock
from bot.table.likeness import suggest
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.text import fold, quote, read_name
from bot.table.view import View


def names_of(view: View) -> dict[str, Clock]:
    """As each is typed. A hidden one is marked where a player's own has taken its name."""
    clocks = view.all(Clock)
    alike = Counter(clock.namesakes for clock in clocks)
    return {
        x.name + (HIDDEN_MARK if x.visibility == "hidden" and alike[x.namesakes] > 1 else ""): x
        for x in clocks
    }


def find_clock(table: Table, name: str) -> Clock:
    if table.is_gm and not isinstance(name, Id):
        for spelling, clock in names_of(table).items():
            if fold(spelling) == fold(name):
                return clock
    return table.find(Clock, name)


def check_name(table: Table, clock: Clock) -> None:
    """Only against what the actor sees, so a hidden clock's name never stops a player."""
    for other in table.in_any_scene(Clock) if clock.everywhere else table.seen.all(Clock):
        if other.id != clock.id and other.namesakes == clock.namesakes:
            where = f" in <#{other.scene}>" if other.scene not in (None, table.scene) else ""
            raise Refusal(f"The name {other} is taken by another clock{where}. Choose a new one.")
    table.check_room(clock)


def group_called(view: View, typed: str) -> str:
    """In the spelling that it already has."""
    if fold(typed) == "none":
        return ""
    name = read_name(typed, "group name")
    return next((x.group for x in view.all(Clock) if fold(x.group) == fold(name)), name)


def in_group(view: View, typed: str | None) -> list[Clock]:
    """By group, those with none first."""
    clocks = sorted(view.all(Clock), key=lambda clock: fold(clock.group))
    if typed is None:
        return clocks
    if found := [clock for clock in clocks if fold(clock.group) == fold(typed)]:
        return found
    hint = suggest(typed, {clock.group for clock in clocks if clock.group}) or " See `/clock list`."
    raise Refusal(f"No clock is in a group called {quote(typed)}.{hint}")


def owns(table: Table, clock: Clock) -> bool:
    return bool(clock.owner and clock.owner.member and clock.owner.member == table.me.member)
