"""Find a track by name, make one from a rating, and store it.

A track has points and a maximum, as in Blood Pool 7/10. A rating is a plain number on a sheet.
A `TrackSet` is all the tracks of one character, or of the crew if it has no `holder`.
A *depleting* track starts full and is spent. A *burden*, such as Stress, fills up.
`trait_key` gives the form in which names are compared, without case, spaces or hyphens.
"""

from bot.features.tracks.trackers import (
    BURDENS,
    MAX_POINTS,
    MAX_STORED_TRACKS,
    MAX_TRACKS,
    Shown,
    Track,
    TracksChanged,
    TrackSet,
    is_experience_track,
    starting_points,
    synonym_among,
    track_set_of,
)
from bot.table.character import Character
from bot.table.games import Vocabulary, matching_traits, trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, join_words, quote, read_name
from bot.table.tracker import Tracker
from bot.table.values import Person
from bot.table.view import View

TOO_MANY_TRACKS = f"A character has at most {MAX_TRACKS} tracks, and so has the crew."


def find_track(
    view: View, track_set: TrackSet, typed: str, *, exactly: bool = False
) -> Track | None:
    """Find a track by its name, an abbreviation or a synonym.

    The start of its name is enough too, unless `exactly` is set. That is for when `typed` may be
    the name of a new track, which can start like an existing one's.
    """
    full_name = view.games.abbreviations.get(trait_key(typed), typed)
    for name in (typed, full_name):
        track = track_set.track_named(name)
        if track:
            return track

    track_names = [track.name for track in track_set.tracks]
    synonym = synonym_among(full_name, track_names, view.games)
    if synonym:
        return track_set.track_named(synonym)

    if exactly:
        return None

    candidates = matching_traits(typed, track_names)
    if not candidates:
        return None
    if len(candidates) > 1:
        choices = join_words(map(bold, candidates), "or")
        raise Refusal(f"{quote(typed)} could be {choices}. Type more.")
    return track_set.track_named(candidates[0])


def sheet_of(view: View, track_set: TrackSet) -> Character | None:
    """Return the sheet of whoever holds these tracks, if they have one."""
    sheets = view.held_by(Character, track_set.holder)
    return sheets[0] if sheets else None


def new_track(
    view: View, track_set: TrackSet, typed: str, maximum: int | None = None
) -> Track | None:
    """Make a track, from the sheet's rating if there is one, without storing it.

    Return None if no `maximum` is given and a track of that name has no usual one.
    """
    name, rating = name_and_rating(view, track_set, typed)
    if maximum is None:
        name, maximum = _usual_name_and_maximum(view, track_set, name, rating)
    if maximum is None:
        return None

    # The rating of a track such as Willpower is its maximum, and says nothing of its points.
    if rating is None or trait_key(name) in view.games.rated_tracks:
        points = starting_points(name, maximum, view.games)
    else:
        points = min(maximum, rating)
    return Track(name=name, points=points, maximum=maximum)


def new_track_within_limit(
    view: View, track_set: TrackSet, typed: str, maximum: int | None = None
) -> Track | None:
    """Make a track with `new_track`, but refuse if the set has `MAX_TRACKS` already."""
    track = new_track(view, track_set, typed, maximum)
    if track and len(track_set.tracks) >= MAX_TRACKS:
        raise Refusal(TOO_MANY_TRACKS)
    return track


def stored_or_new_track(view: View, who: Person, name: str, maximum: int) -> Track:
    """Return a track that a game's rolls fill, such as Stress.

    If the character has none, make one that starts at the sheet's rating of that name, or at 0.
    """
    track_set = track_set_of(view, who)
    track = track_set.track_named(name)
    if track:
        return track
    name_on_sheet, rating = name_and_rating(view, track_set, name)
    points = rating or 0
    return Track(name=name_on_sheet, points=points, maximum=max(maximum, points))


def name_and_rating(view: View, track_set: TrackSet, typed: str) -> tuple[str, int | None]:
    """Return a track's name as the sheet spells it, and its rating there if it has one."""
    full_name = view.games.abbreviations.get(trait_key(typed), typed)
    name = read_name(full_name)
    sheet = sheet_of(view, track_set)
    if sheet is None:
        return name, None
    for trait in matching_traits(name, sheet.traits):
        # The start of a name is enough only for a depleting track: `Blood` finds Blood Pool.
        key = trait_key(trait)
        if key == trait_key(name) or key in view.games.depleting_tracks:
            return trait, max(0, sheet.traits[trait])
    synonym = synonym_among(name, sheet.traits, view.games)
    if synonym:
        return synonym, max(0, sheet.traits[synonym])
    return name, None


def _usual_name_and_maximum(
    view: View, track_set: TrackSet, name: str, rating: int | None
) -> tuple[str, int | None]:
    """Return the name and maximum of a new track for which no `max` was typed.

    The maximum is None if there is no usual one. A track that is not on the sheet is spelled as its
    game spells it.
    """
    key = trait_key(name)
    points_on_sheet = rating or 0
    if key in view.games.depleting_tracks:  # It starts full: `Willpower 6` means 6 of 6.
        if points_on_sheet == 0:
            return name, None
        return name, points_on_sheet
    if is_experience_track(name):  # It has no natural maximum.
        return name, MAX_POINTS

    # A game's `own_tracks` are those that every character of that game has.
    for game in view.games.vocabularies:
        for name_in_game, maximum_in_game in game.own_tracks.items():
            if trait_key(name_in_game) == key and could_be_of_game(view, track_set.holder, game):
                if rating is None:
                    name = name_in_game
                maximum = maximum_in_game or MAX_POINTS  # The game may set no maximum.
                return name, max(maximum, points_on_sheet)

    # Any other track needs a rating on the sheet, unless it is a character's burden such as Stress.
    if key not in view.games.usual_maxima:
        return name, None
    usual_maximum = view.games.usual_maxima[key]
    if rating is not None:
        return name, max(usual_maximum, rating)
    for burden in BURDENS:
        if trait_key(burden) == key and track_set.holder:
            return burden, usual_maximum
    return name, None


def could_be_of_game(view: View, who: Person | None, game: Vocabulary) -> bool:
    """Whether a character has a tracker or a trait of this game, or has no traits at all."""
    if who is None:
        return False
    holds_tracker_of_game = any(
        tracker.kind in game.tracker_kinds for tracker in view.held_by(Tracker, who)
    )
    if holds_tracker_of_game:
        return True
    traits: list[str] = []
    for sheet in view.held_by(Character, who):
        traits.extend(sheet.traits)
    return not traits or game.knows_any(traits)


def require_room_for_track(table: Table, track_set: TrackSet, track: Track) -> None:
    """Refuse a track that could not be stored. Call this before rolling dice that change it."""
    # This limit is above `MAX_TRACKS`, so that a roll that costs Stress can still start that track.
    if len(track_set.tracks) >= MAX_STORED_TRACKS and not track_set.track_named(track.name):
        raise Refusal(TOO_MANY_TRACKS)
    table.require_free_name_and_room(track_set)  # The table must have room for the set too.


def save_track(table: Table, track_set: TrackSet, track: Track) -> None:
    """Store one track. It replaces any rating of that name on the sheet.

    The caller reports the change. Unless it does so in secret, the track is marked as `shown`,
    which lets the other players see its figures from then on.
    """
    require_room_for_track(table, track_set, track)
    # A blind roll or a private hit leaves a mark that holds the points from before it. `shown` then
    # stays as it is, so that the other players still see those points.
    has_secret_change = track.blind_roll_mark is not None or track.private_hit_mark is not None
    if not has_secret_change:
        before = track_set.track_named(track.name)
        track = track.but(shown=_shown_after_change(table, before))
    save_track_set(table, track_set.with_track(track))

    sheet = sheet_of(table, track_set)
    if sheet and track.name in sheet.traits:
        table.put(sheet.without([track.name]))


def shown_here(table: Table, points_before: int | None) -> Shown:
    """Return a record that a track's points were posted in this move's scene or channel.

    `points_before` is None for a new track.
    """
    if table.scene:
        return Shown(scene=table.scene, points_before=points_before)
    return Shown(linked_channel=table.state.linked_channel, points_before=points_before)


def is_shown_here(table: Table, track: Track) -> bool:
    """Whether the track's figures were last posted where this move is made."""
    if track.shown is None:
        return False
    here = shown_here(table, points_before=None)
    return track.shown.scene == here.scene and track.shown.linked_channel == here.linked_channel


def _shown_after_change(table: Table, before: Track | None) -> Shown | None:
    """Return the mark that the players here know a track's figures, or None if they do not.

    The mark keeps the points that the track had before the first change that they saw.
    """
    if table.is_speaking_secretly:
        return None
    if before is None:
        return shown_here(table, points_before=None)
    if is_shown_here(table, before):
        return before.shown
    return shown_here(table, points_before=before.points)


def save_track_set(table: Table, track_set: TrackSet) -> None:
    """Store a set of tracks if it has changed, or remove it if it is empty."""
    before = track_set_of(table, track_set.holder)
    if track_set.tracks == before.tracks:
        return
    if track_set.tracks:
        table.add(track_set)
    else:
        table.remove(track_set)
    if track_set.holder:
        table.fire_event(TracksChanged(track_set.holder, before))
