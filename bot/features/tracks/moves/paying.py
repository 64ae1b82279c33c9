"""Take a cost or damage off a track, for other moves."""

from bot.features.tracks.moves.finding import find_points, new_points, save_points
from bot.features.tracks.trackers import (
    HIT_POINTS,
    MAX_POINTS,
    Points,
    tracks_of,
)
from bot.table.games import trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, escape, listed, quote, read_number, split_names
from bot.table.typed import read_amount
from bot.table.values import Person
from bot.table.view import View

FREE = ("none", "free", "0")


def points_of(view: View, who: Person, name: str) -> Points | None:
    """Return the character's track, or one made of a bare rating such as `Blood 10`."""
    tracks = tracks_of(view, who)
    return find_points(view, tracks, name) or new_points(view, tracks, name)


def pay(table: Table, who: Person, name: str, by: int) -> Points | None:
    """Change the track of that very name, and return it. Return None if they keep none."""
    before = tracks_of(table, who).called(name)
    return change_by(table, who, before, by) if before else None


def change_by(table: Table, who: Person, before: Points, by: int) -> Points:
    """Do as `move_by`, but refuse to spend more than is left. Hit points only stop at 0."""
    if before.left + by < 0 and not before.is_life:
        left = f"only {before.left}" if before.left else "no"
        raise Refusal(f"{who} has {left} {escape(before.name)} left to spend. `/track` sets it.")
    return move_by(table, who, before, by)


def move_by(table: Table, who: Person, before: Points, by: int) -> Points:
    """Move a track as far as it can go, show the change, and return the track."""
    after = before.holding(before.left + by, table.games)
    save_points(table, tracks_of(table, who), after)
    table.say_of(who).change(f"{who}: {escape(before.name)} {before.figures} → {after.figures}")
    return after


def require_free_box(who: Person, burden: Points) -> None:
    """Refuse a cost on a track such as Stress if it is full. One free box pays any cost."""
    if burden.is_full:
        raise Refusal(
            f"{who} is at {escape(burden.name)} {burden.figures}, and cannot take any more."
        )


def pay_cost(table: Table, who: Person, typed: str | None) -> None:
    """Pay what was typed as a `cost`, such as `2 blood`. A track such as Stress fills instead."""
    held = [each.name for each in tracks_of(table, who).points]
    for item in split_names(typed or "", held):
        if trait_key(item) in FREE:
            continue
        name, cost = _read_cost(item, held)
        points = points_of(table, who, name)
        if points is None:
            theirs = f"There is {listed(map(bold, held))}." if held else "`/track` makes one."
            raise Refusal(f"{who} has no track called {quote(name)} to pay from. {theirs}")
        if cost and points.is_burden:
            require_free_box(who, points)
            move_by(table, who, points, cost)
        elif cost:
            change_by(table, who, points, -cost)


def _read_cost(typed: str, held: list[str]) -> tuple[str, int]:
    name, number = read_amount(typed, held, "point")
    if not name or number.startswith("+"):
        raise Refusal(f"I cannot read {quote(typed)}. A `cost` names a track, like `2 blood`.")
    return name, read_number(number.removeprefix("-") or "1", "A cost", 0, MAX_POINTS)


def lose_hit_points(table: Table, who: Person, damage: int) -> bool:
    """Take damage off the character's hit points. Return False if they have none on record."""
    tracks = tracks_of(table, who)
    kept = (tracks.called(name) or new_points(table, tracks, name) for name in HIT_POINTS)
    if (points := next((each for each in kept if each and each.is_life), None)) and damage:
        change_by(table, who, points, -damage)
    return points is not None
