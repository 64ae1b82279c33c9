"""Take a cost or damage off a track, for other moves."""

import re

from bot.features.tracks.moves.finding import find_points, new_points, save_points
from bot.features.tracks.trackers import (
    HIT_POINTS,
    Points,
    TrackWanted,
    tracks_of,
)
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, escape, listed, plain, quote, split_names
from bot.table.values import Person
from bot.table.view import View
from bot.table.vocabulary import trait_key

COST = re.compile(
    r"(?i)-?(?P<before>\d{1,6})? ?(?:points? (?:of )?)?(?P<name>[^\W\d].*?)(?: points?)?"
    r"(?:[ :]*-?(?P<after>\d{1,6}))?"
)


def points_of(view: View, who: Person, name: str) -> Points | None:
    """Return the character's track, or one made of a bare rating such as `Blood 10`."""
    tracks = tracks_of(view, who)
    return find_points(view, tracks, name) or new_points(view, tracks, name)


def pay(table: Table, who: Person, name: str, by: int) -> Points | None:
    """Change the track of that very name, and return it. Return None if they keep none."""
    before = tracks_of(table, who).called(name)
    return change_by(table, who, before, by) if before else None


def change_by(table: Table, who: Person, before: Points, by: int) -> Points:
    """Change a track and show the change. Only hit points may be asked for more than is left."""
    if before.left + by < 0 and not before.is_life:
        left = f"only {before.left}" if before.left else "no"
        raise Refusal(f"{who} has {left} {escape(before.name)} left to spend. `/track` sets it.")
    after = before.holding(before.left + by, table.games)
    save_points(table, tracks_of(table, who), after)
    table.say_of(who).change(f"{who}: {escape(before.name)} {before.figures} → {after.figures}")
    return after


def pay_cost(table: Table, who: Person, typed: str | None) -> None:
    """Pay what was typed as a `cost`, such as `2 blood`. A track such as Stress fills instead."""
    held = [each.name for each in tracks_of(table, who).points]
    for item in split_names(typed or "", held):
        if trait_key(item) in ("none", "free", "0"):
            continue
        if not (found := COST.fullmatch(plain(item)[:200])) or (found["before"] and found["after"]):
            raise Refusal(f"I cannot read {quote(item)}. A `cost` names a track, like `2 blood`.")
        amount = int(found["before"] or found["after"] or 1)
        if (points := points_of(table, who, found["name"])) is None:
            table.announce(wanted := TrackWanted(who, found["name"], amount, is_cost=True))
            if wanted.told:
                table.say_of(who).change(f"{who}: {wanted.told}")
                continue
            theirs = f"There is {listed(map(bold, held))}." if held else "`/track` makes one."
            raise Refusal(f"{who} has no track called {quote(found['name'])} to pay from. {theirs}")
        fills = trait_key(points.name) in table.games.filling_tracks
        if fills and points.left + amount > points.most:
            raise Refusal(f"{who} has {bold(points.name)} {points.figures}, too much for {amount}.")
        if amount:
            change_by(table, who, points, amount if fills else -amount)


def lose_hit_points(table: Table, who: Person, damage: int) -> bool:
    """Take damage off the character's hit points. Return False if they have none on record."""
    tracks = tracks_of(table, who)
    kept = (tracks.called(name) or new_points(table, tracks, name) for name in HIT_POINTS)
    if (points := next((each for each in kept if each and each.is_life), None)) and damage:
        change_by(table, who, points, -damage)
    return points is not None
