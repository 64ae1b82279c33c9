"""Pay a cost from a track, for other commands.

A track is a pool of points. A sheet may have only a rating, such as `Blood 10`. The first cost then
turns that rating into a track. A *burden* is a track such as Stress, which a cost fills.

Only the GMs see the result of a *blind* roll, so a track that one has changed also keeps the points
that its player believes it to have.
"""

from bot.features.tracks.moves.lookup import (
    find_track,
    name_and_rating,
    new_track,
    new_track_within_limit,
    save_track,
)
from bot.features.tracks.trackers import MAX_POINTS, MAX_TRACKS, Track, track_set_of
from bot.table.games import trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import MAX_NOTATION, bold, escape, join_words, quote, read_number, split_names
from bot.table.typed import read_amount
from bot.table.values import Person
from bot.table.view import View

WORDS_FOR_NO_COST = ("none", "free", "0")


def stored_or_rated_track(view: View, who: Person, name: str) -> Track | None:
    """Return the character's track, or else a new one from their rating, which is not stored."""
    track = _stored_track(view, who, name)
    if track:
        return track
    # This refuses if the character has `MAX_TRACKS` already.
    return new_track_within_limit(view, track_set_of(view, who), name)


def _stored_track(view: View, who: Person, typed: str) -> Track | None:
    """Find one of the character's tracks by its name, or by the start of its name.

    Return None if the name means a rating that has yet to become a track: with the rating Blood
    Pool on the sheet, `blood` does not find the track Blood Bond.
    """
    track_set = track_set_of(view, who)
    track = find_track(view, track_set, typed, exactly=True)
    if track:
        return track
    _, rating_on_sheet = name_and_rating(view, track_set, typed)
    if rating_on_sheet is not None and _is_spendable(view, typed):
        return None
    return find_track(view, track_set, typed)


def _is_spendable(view: View, name: str) -> bool:
    """Whether a game knows the name as a track that starts full and is spent, like Blood Pool."""
    return trait_key(name) in view.games.depleting_tracks


def _new_track_for_cost(view: View, who: Person, typed: str) -> Track | None:
    """Make a track to pay from, without storing it. Refuse if the sheet rates it at 0.

    Return None if no usual maximum is known for a track of that name.
    """
    track_set = track_set_of(view, who)
    name, rating = name_and_rating(view, track_set, typed)
    if rating == 0 and _is_spendable(view, name):
        raise _too_few_points(who, name, points=0)
    return new_track(view, track_set, typed)


def pay_or_refund(table: Table, who: Person, name: str, by: int) -> Track | None:
    """Add `by` points to the track of exactly that name, and return the track.

    A negative `by` is a cost, and a positive one a refund. Only a cost turns a rating into a track.
    Return None, and change nothing, if there is no track to use.
    """
    before = find_track(table, track_set_of(table, who), name, exactly=True)
    if before is None and by < 0:
        before = _new_track_for_cost(table, who, name)
    if before is None:
        return None
    return add_points_or_refuse(table, who, before, by)


def add_points_or_refuse(table: Table, who: Person, before: Track, by: int) -> Track:
    """Add `by` points, but refuse to spend more than the track has. Hit points just stop at 0."""
    is_overspent = before.points + by < 0
    if is_overspent and not before.is_hit_points:
        # The refusal must not give away what a roll that only the GMs saw did to the track.
        points_known_to_player = before.without_blind_rolls.points
        raise _too_few_points(who, before.name, points=points_known_to_player)
    return add_points(table, who, before, by)


def _too_few_points(who: Person, name: str, points: int) -> Refusal:
    amount = f"only {points}" if points else "no"
    return Refusal(f"{who} has {amount} {escape(name)} left to spend. `/track` sets it.")


def add_points(table: Table, who: Person, before: Track, by: int) -> Track:
    """Add `by` points, stopping at empty or full. Store the track, say so, and return it."""
    after = before.with_points(before.points + by, table.games)
    save_track(table, track_set_of(table, who), after)
    report_change(table, who, before, after)
    return after


def report_change(table: Table, who: Person, before: Track, after: Track) -> None:
    """Say how a track changed, as in "Ada: Blood 7/10 → 5/10"."""
    if after.points == before.points:
        change = f"stays at {after.figures}"
    else:
        change = f"{before.figures} → {after.figures}"
    table.say_secretly_if_npc(who).change(f"{who}: {escape(before.name)} {change}")


def refuse_if_full(who: Person, burden: Track) -> None:
    """Refuse if a track such as Stress is full. Room for one point is enough for any cost.

    The check uses the points that the player knows of, so that it gives no blind roll away.
    """
    known = burden.without_blind_rolls
    if known.is_full:
        raise Refusal(
            f"{who} is at {escape(known.name)} {known.figures}, and cannot take any more."
        )


def add_to_burden(table: Table, who: Person, before: Track, cost: int) -> Track:
    """Add a cost to a track such as Stress and return the track, or refuse if it is full.

    After a blind roll, the cost is added both to the real points and to those that the player
    knows, and only the GMs are told the figures.
    """
    refuse_if_full(who, before)
    is_changed_by_blind_roll = before.blind_roll_mark is not None
    if not is_changed_by_blind_roll:
        return add_points(table, who, before, cost)

    after = before.moved_keeping_secrets(cost, table.games)
    save_track(table, track_set_of(table, who), after)
    table.say_secretly_if_npc(who).change(f"{who}: {escape(before.name)} +{cost}")
    table.to_gms.change(f"{who}, with blind rolls: {escape(after.name)} {after.figures}")
    return after


def pay_cost(table: Table, who: Person, typed: str | None) -> None:
    """Pay what was typed as a `cost`, such as `2 blood`. A track such as Stress fills instead."""
    track_names = [track.name for track in track_set_of(table, who).tracks]
    if typed and len(typed) > MAX_NOTATION:
        raise Refusal(f"A `cost` is at most {MAX_NOTATION} characters, like `2 blood`.")
    typed_costs = split_names(typed or "", track_names)
    if len(typed_costs) > MAX_TRACKS:
        raise Refusal(f"A `cost` names at most {MAX_TRACKS} tracks.")

    for typed_cost in typed_costs:
        if trait_key(typed_cost) not in WORDS_FOR_NO_COST:
            _pay_one_cost(table, who, typed_cost, track_names)


def _pay_one_cost(table: Table, who: Person, typed: str, track_names: list[str]) -> None:
    name, cost = _read_cost(typed, track_names)
    track = _stored_track(table, who, name)
    if track is None:
        track = _new_track_for_cost(table, who, name)
    if track is None:
        raise _no_track_to_pay_from(who, name, track_names)

    if cost == 0:
        return
    if track.is_burden:
        add_to_burden(table, who, track, cost)
    else:
        add_points_or_refuse(table, who, track, -cost)


def _read_cost(typed: str, track_names: list[str]) -> tuple[str, int]:
    """Return the track's name and the points, from `2 blood`, `blood -2` or `blood` (1 point)."""
    name, number = read_amount(typed, track_names, unit="point")
    if not name or number.startswith("+"):
        raise Refusal(f"I cannot read {quote(typed)}. A `cost` names a track, like `2 blood`.")
    digits = number.removeprefix("-") or "1"
    return name, read_number(digits, "A cost", low=0, high=MAX_POINTS)


def _no_track_to_pay_from(who: Person, name: str, track_names: list[str]) -> Refusal:
    if track_names:
        advice = f"There is {join_words(map(bold, track_names))}."
    else:
        advice = "`/track` makes one."
    return Refusal(f"{who} has no track called {quote(name)} to pay from. {advice}")
