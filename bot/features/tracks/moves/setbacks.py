"""Record what the dice did to a character, such as damage or Stress.

A track's new points would give away a secret roll, so such a roll leaves a mark that holds the old
points. Those who may not know the result see the old points until the roll is revealed.
After a "blind" roll only the GMs see the new points. After a "private" hit, the player who was hit
sees them too. The secret lasts only until the next change whose new points they are told, since
those give it away.

A roll's `revision` is its serial number in the journal. A track's `emptied_in_secret` is the
revision of the secret roll that took its last hit point.
"""

from bot.features.secret_rolls.moves import Revealed, Secrecy
from bot.features.tracks.moves.costs import report_change
from bot.features.tracks.moves.lookup import (
    is_shown_here,
    new_track,
    require_room_for_track,
    save_track,
    save_track_set,
    shown_here,
    stored_or_new_track,
)
from bot.features.tracks.trackers import (
    DAMAGE,
    HIT_POINTS,
    MAX_POINTS,
    SecretRollMark,
    Shown,
    Track,
    TrackSet,
    track_set_of,
)
from bot.table.character import WentDown
from bot.table.table import Table
from bot.table.values import Person


def suffer(table: Table, who: Person, before: Track, by: int, secrecy: Secrecy | None) -> Track:
    """Add `by` points, stopping at empty or full. Store the track, say so, and return it."""
    after = before.with_points(before.points + by, table.games)
    _save_after_roll(table, who, before, after, secrecy)
    report_change(table, who, before, after)
    return after


def record_unharmed(table: Table, who: Person, track: Track, secrecy: Secrecy | None) -> None:
    """Record a roll that left a track unchanged.

    After a secret roll, a player's track is saved just as if it had changed. Otherwise they could
    tell from the track whether the roll had hurt them.
    """
    if secrecy and who.member:
        # Setting the points, even to what they are, clears the marks of earlier secret rolls.
        unmarked = track.with_points(track.points, table.games)
        _save_after_roll(table, who, before=track, after=unmarked, secrecy=secrecy)


def _save_after_roll(
    table: Table, who: Person, before: Track, after: Track, secrecy: Secrecy | None
) -> None:
    """Store the track. Whoever may not know of a secret roll goes on reading the old points.

    `after` comes without any marks, and gets those that hold from now on.
    """
    revision_of_this_roll = table.next_revision
    if secrecy and after.is_hit_points and after.points == 0:
        was_empty_already = before.points == 0
        if was_empty_already:
            after = after.but(emptied_in_secret=before.emptied_in_secret)
        else:
            after = after.but(emptied_in_secret=revision_of_this_roll)

    # Only a player's track needs a mark, since players cannot see an NPC's tracks.
    # Of a private roll, only damage needs one. Any other track is simply no longer shown to the
    # others, but hit points that vanished from a fight's card would tell them of the hit.
    # A private roll tells its player the real points, so an earlier blind roll's mark is dropped.
    if secrecy == "private" and who.member and after.counts_damage:
        posted_points = before.without_secret_rolls.points
        mark = SecretRollMark(
            known_points=posted_points,
            revision=revision_of_this_roll,
            points_before_roll=before.points,
        )
        after = after.but(private_hit_mark=mark)
    if secrecy == "blind" and who.member:
        known_points = before.without_blind_rolls.points
        mark = SecretRollMark(
            known_points=known_points,
            revision=revision_of_this_roll,
            points_before_roll=before.points,
        )
        # A blind roll tells the other players nothing, so an earlier private hit stays secret.
        after = after.but(blind_roll_mark=mark, private_hit_mark=before.private_hit_mark)
    save_track(table, track_set_of(table, who), after)


def reveal_with_roll(table: Table, who: Person, roll_revision: int) -> None:
    """Make what this move did to their tracks known when that earlier secret roll is revealed.

    If a later secret roll has marked them too, they stay secret, or its result would show as well.
    """
    for track in track_set_of(table.fresh_copy(), who).tracks:  # as they were before this move
        for mark in (track.blind_roll_mark, track.private_hit_mark):
            if mark and mark.revision > roll_revision:
                return

    for track in track_set_of(table, who).tracks:
        blind_mark = track.blind_roll_mark
        if blind_mark and blind_mark.revision == table.next_revision:
            track = track.but(blind_roll_mark=blind_mark.but(revision=roll_revision))
        private_mark = track.private_hit_mark
        if private_mark and private_mark.revision == table.next_revision:
            track = track.but(private_hit_mark=private_mark.but(revision=roll_revision))
        save_track_set(table, track_set_of(table, who).with_track(track))


def reveal_tracks(table: Table, event: Revealed) -> None:
    """Let players know what a revealed roll did to tracks, and whose last hit point it took."""
    for track_set in table.all(TrackSet):
        for track in track_set.tracks:
            if track_set.holder:  # The crew's tracks have no holder.
                _reveal_track(table, track_set.holder, track, event.revision)


def _reveal_track(table: Table, who: Person, track: Track, revision: int) -> None:
    """Remove the marks that the roll of this revision left on the track, if it left any."""
    took_last_hit_point = track.emptied_in_secret == revision
    if track.blind_roll_mark and track.blind_roll_mark.revision == revision:
        # It was the last change, so its card shows everyone the real points, and no secret is left.
        shown = _shown_once_revealed(table, track, track.blind_roll_mark)
        track = track.but(
            shown=shown, blind_roll_mark=None, private_hit_mark=None, emptied_in_secret=None
        )
    elif track.private_hit_mark and track.private_hit_mark.revision == revision:
        # A blind roll may have come after it, and that stays secret.
        shown = _shown_once_revealed(table, track, track.private_hit_mark)
        track = track.but(shown=shown, private_hit_mark=None)
        if took_last_hit_point or not track.blind_roll_mark:
            track = track.but(emptied_in_secret=None)
    elif took_last_hit_point:
        track = track.but(emptied_in_secret=None)
    else:
        return
    save_track_set(table, track_set_of(table, who).with_track(track))
    if took_last_hit_point:
        # The revealed roll says already that they are down, so this move must not say it again.
        table.entry.falls_announced.add(who.key)
        table.fire_event(WentDown(who))  # Lets other features, such as a fight, react.


def _shown_once_revealed(table: Table, track: Track, mark: SecretRollMark) -> Shown:
    """Return the record that lets the players of this scene or channel see the track's points.

    It holds the first points that were posted there, from which a wrap-up measures the change. So
    an existing record stands, and a new one starts from the points before the revealed roll.
    """
    if track.shown and is_shown_here(table, track):
        return track.shown
    return shown_here(table, points_before=mark.points_before_roll)


def damage_track(table: Table, who: Person) -> Track:
    """Return the character's hit points or, if they have none on record, a count of damage."""
    track_set = track_set_of(table, who)
    track = _hit_points(table, track_set)
    if track is None:
        track = stored_or_new_track(table, who, DAMAGE, maximum=MAX_POINTS)
    require_room_for_track(table, track_set, track)
    return track


def _hit_points(table: Table, track_set: TrackSet) -> Track | None:
    """Return the track of hit points, or a new one if the sheet has them as a rating."""
    for track in track_set.tracks:
        if track.is_hit_points:
            return track
    for name in HIT_POINTS:
        track_from_rating = new_track(table, track_set, name)
        if track_from_rating and track_from_rating.is_hit_points:
            return track_from_rating
    return None


def take_damage(table: Table, who: Person, damage: int, secrecy: Secrecy | None) -> None:
    """Take the damage off the character's hit points or, without those, add it to their count."""
    track = damage_track(table, who)
    if track.is_hit_points:
        suffer(table, who, track, by=-damage, secrecy=secrecy)
    else:
        suffer(table, who, track, by=damage, secrecy=secrecy)
        table.say_secretly_if_npc(who).small_print(f"{who} has no HP on record")
