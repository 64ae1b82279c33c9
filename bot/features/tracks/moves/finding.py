"""Find a track by name, make one of a rating, and store it."""

from bot.features.tracks.trackers import (
    MAX_POINTS,
    MAX_TRACKS,
    Points,
    Shown,
    Tracks,
    is_counter,
    starting_points,
)
from bot.table.character import Character
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, listed, quote, read_name
from bot.table.view import View
from bot.table.vocabulary import matching, trait_key


def find_points(view: View, tracks: Tracks, typed: str, *, exactly: bool = False) -> Points | None:
    """Find a track by its name, its short name or, unless `exactly`, the start of its name."""
    whole = view.games.short_names.get(trait_key(typed), typed)
    if found := tracks.called(typed) or tracks.called(whole):
        return found
    if is_counter(typed) and (
        found := next((x for x in tracks.points if is_counter(x.name)), None)
    ):
        return found
    starting = matching(typed, [each.name for each in tracks.points])
    if exactly:  # A new name may start like an old one. But Blood is the Blood Pool.
        starting = [x for x in starting if {trait_key(x), trait_key(typed)} <= view.games.spent]
    if len(starting) > 1:
        raise Refusal(f"{quote(typed)} could be {listed(map(bold, starting), 'or')}. Type more.")
    return tracks.called(starting[0]) if starting else None


def sheet_of(view: View, tracks: Tracks) -> Character | None:
    """Return the sheet of whoever holds these tracks, if they have one."""
    return next(iter(view.held(Character, tracks.holder)), None)


def new_points(view: View, tracks: Tracks, typed: str, most: int | None = None) -> Points | None:
    """Make a track, of the sheet's rating if it has one. Return None if no maximum is known."""
    games, sheet = view.games, sheet_of(view, tracks)
    name = read_name(games.short_names.get(trait_key(typed), typed))
    alike = matching(name, sheet.traits) if sheet else []
    rated = next(
        (x for x in alike if trait_key(x) == trait_key(name) or trait_key(x) in games.spent), None
    )
    name, rating = rated or name, max(0, sheet.traits[rated]) if sheet and rated else 0
    usual = games.usual_maxima.get(trait_key(name), 0) if rated else 0
    usual = MAX_POINTS if is_counter(name) else usual
    if not (
        most := most or (rating if trait_key(name) in games.spent else usual and max(usual, rating))
    ):
        return None
    if len(tracks.points) >= MAX_TRACKS:
        raise Refusal(f"A character has at most {MAX_TRACKS} tracks, and so has the crew.")
    if rated and trait_key(name) not in games.rated_tracks:
        return Points(name=name, left=min(most, rating), most=most)
    return Points(name=name, left=starting_points(name, most, games), most=most)


def save_points(table: Table, tracks: Tracks, points: Points) -> None:
    """Store one track, whose change the move says. It takes the place of a rating of that name."""
    shown = _as_shown(table, tracks.called(points.name))
    save_tracks(table, tracks.with_points(points.but(shown=shown)))
    if (sheet := sheet_of(table, tracks)) and points.name in sheet.traits:
        table.put(sheet.without([points.name]))


def _as_shown(table: Table, before: Points | None) -> Shown | None:
    if table.is_speaking_secretly:
        return None
    if before is None:
        return Shown(scene=table.scene)
    if before.shown and before.shown.scene == table.scene:
        return before.shown
    return Shown(scene=table.scene, start=before.left)


def save_tracks(table: Table, tracks: Tracks) -> None:
    """Store a set of tracks if it has changed, or remove it if it is empty."""
    if not tracks.points:
        table.remove(tracks)
    elif tracks != table.trackers.get(tracks.id):
        table.add(tracks)
