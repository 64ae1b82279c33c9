"""Work out what has changed, by comparing each tracker as it was with how it is.

The news goes into a *recap*, for one member, or a *wrap-up*, which a GM posts for all the players.
The `stretch` sums up the recent journal entries. An entry is unreadable if it is secret from the
reader, or was made in another scene. A later entry has a higher `revision`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.features.clocks.trackers import Clock
from bot.features.evenings.stretch import PostedText, Stretch, TrackerBefore, is_newsworthy
from bot.features.tracks.trackers import TrackSet
from bot.table.character import Condition
from bot.table.seen import Seen
from bot.table.text import MAX_NOTE, quote
from bot.table.tracker import Importance, Tracker
from bot.table.values import short_hash
from bot.table.view import View


class News(NamedTuple):
    """One item of a recap or a wrap-up: a tracker, and its net change in words."""

    tracker: Tracker
    text: str
    importance: Importance


def news_of(stretch: Stretch, view: View, closed_trackers: Iterable[Tracker]) -> list[News]:
    """List each net change, comparing only what the audience could see before and can see now.

    `closed_trackers` are those that the stretch changed and that `view` no longer has.
    """
    seen = Seen(view, stretch.audience)
    closed_by_id = {tracker.id: tracker for tracker in closed_trackers}
    news_by_id: dict[str, News] = {}
    for tracker_id in stretch.changed_ids:
        present = closed_by_id.get(tracker_id) or view.get(Tracker, tracker_id)
        earlier = _state_to_compare_with(stretch, seen, tracker_id, present)
        if earlier is None:
            continue

        was = None  # A tracker that was in another scene is new to this reader.
        if earlier.tracker and earlier.tracker.is_in(view.scene):
            was = seen.visible_copy(earlier.tracker)
        now = _as_known_now(stretch, seen, present)
        news = _news_of_change(seen, was, now)
        if news and news.text:
            news_by_id[tracker_id] = news

    all_news = _with_posted_texts(news_by_id, stretch.posted_texts)
    return sorted(all_news, key=_sort_key)


def _state_to_compare_with(
    stretch: Stretch, seen: Seen, tracker_id: str, present: Tracker | None
) -> TrackerBefore | None:
    """Return the earlier state to compare a tracker with, or None if the reader gets no news of it.

    Usually that is its state before the first readable entry. But an unreadable entry may have
    changed it earlier. If the tracker itself is no secret from the reader, a recap then starts from
    before that entry. A wrap-up does so only for a clock that is now hidden or deleted.
    """
    before_readable = stretch.trackers_before.get(tracker_id)
    before_unreadable = stretch.trackers_before_unreadable.get(tracker_id)
    if before_unreadable is None:
        return before_readable
    is_readable_first = before_readable and before_readable.revision < before_unreadable.revision
    if is_readable_first:
        return before_readable

    counts_unreadable = stretch.is_recap or _is_clock_out_of_sight(seen, before_unreadable, present)
    if counts_unreadable and _may_hear_of_unreadable_change(seen, before_unreadable, present):
        return before_unreadable
    return before_readable


def _may_hear_of_unreadable_change(
    seen: Seen, earlier: TrackerBefore, present: Tracker | None
) -> bool:
    """Whether the reader can follow the tracker now or, if it is closed or gone, could before."""
    if present and present.is_open:
        return _can_reader_follow(seen, present)
    has_closed_in_another_scene = present and not present.is_in(seen.scene)
    if has_closed_in_another_scene:
        return False
    return earlier.tracker is not None and _can_reader_follow(seen, earlier.tracker)


def _is_clock_out_of_sight(seen: Seen, earlier: TrackerBefore, present: Tracker | None) -> bool:
    """Whether it is a clock that is now hidden or deleted. Players cannot tell which."""
    if not isinstance(earlier.tracker, Clock):
        return False
    return present is None or seen.visible_copy(present) is None


def _can_reader_follow(seen: Seen, tracker: Tracker) -> bool:
    """Whether the tracker is on the reader's lists here, so that its changes are no secret."""
    holder = tracker.holder
    is_held_by_npc = holder is not None and holder.is_npc
    if is_held_by_npc and not seen.shows_secrets:  # It may have changed before players met the NPC.
        return False
    if not tracker.is_in(seen.scene):
        return False
    is_readers_own = holder is not None and holder.member == seen.audience.member
    return is_readers_own or seen.belongs_on_list(tracker)


def _as_known_now(stretch: Stretch, seen: Seen, present: Tracker | None) -> Tracker | None:
    """Return the tracker as the reader knows it, or None if it is gone or hidden from them."""
    if present is None:
        return None
    if isinstance(present, TrackSet) and present.holder:
        may_read_sheet = seen.shows_sheet_of(present.holder)
        if not may_read_sheet:
            return _as_last_shown_here(stretch, seen, present)
    return seen.visible_copy(present)


def _as_last_shown_here(stretch: Stretch, seen: Seen, present: TrackSet) -> TrackSet | None:
    """Rebuild the tracks of a sheet that the reader may not read, from the readable entries alone.

    Each track has the figures that were last shown here, even if it has changed unseen since.
    """
    visible_now = seen.visible_copy(present)
    if visible_now is None:
        return None

    # Start with no tracks, and replay the readable changes from the oldest on.
    track_set = visible_now.but(tracks=())
    changes_newest_first = stretch.track_set_history.get(present.id, [])
    for revision, before in reversed(changes_newest_first):
        after = _version_left_by_entry(stretch, present, revision)
        if after is None:
            continue
        visible_after = seen.visible_copy(after)
        if visible_after is None:
            continue
        for track in visible_after.tracks:
            is_unchanged = isinstance(before, TrackSet) and track in before.tracks
            if not is_unchanged:
                track_set = track_set.with_track(track)
    return track_set


def _version_left_by_entry(stretch: Stretch, present: TrackSet, revision: int) -> TrackSet | None:
    """Return the set of tracks as the entry with this revision left it, if that is known."""
    if present.revision == revision:
        return present
    return stretch.track_set_versions.get((present.id, revision))


def _news_of_change(seen: Seen, was: Tracker | None, now: Tracker | None) -> News | None:
    """Ask the tracker for a line on what has changed or, if it is gone, for a line that says so."""
    # Lists leave out a private sheet's tracks, but what was shown of them here is still news.
    if now and not now.is_part_of_sheet and not seen.belongs_on_list(now):
        return None  # It last changed in another scene, and is news only there.
    if now and is_newsworthy(type(now)):  # Its kind is on the board, and is not short-lived.
        return News(now, now.news(was, seen), _importance(was, now))
    if was and was.is_open:
        return News(was, was.news_of_removal(seen), Importance.USUAL)
    return None


def _importance(was: Tracker | None, now: Tracker) -> Importance:
    """Rank a character's conditions and hit points first. Any other tracker ranks itself."""
    if isinstance(now, Condition):
        return Importance.MAJOR
    if _hit_points_if_hurt(now) != _hit_points_if_hurt(was):
        return Importance.MAJOR
    return now.importance(was)


def _hit_points_if_hurt(tracker: Tracker | None) -> list[int]:
    """List the points left in each track of hit points that is not full."""
    if not isinstance(tracker, TrackSet):
        return []
    return [track.points for track in tracker.tracks if track.is_hit_points and not track.is_full]


def _with_posted_texts(
    news_by_id: dict[str, News], texts_newest_first: Sequence[PostedText]
) -> list[News]:
    """Add the sealed texts (a GM's secret until a clock fills) that were posted, oldest first.

    A clock's first text goes under that clock's news, if it has any. Every other text stands alone.
    A secret clock's text has no `clock_id`, since players were not told where it came from.
    """
    news_by_id = dict(news_by_id)
    ids_with_text = set()
    standalone_news = []
    for sealed_text, clock_id in reversed(texts_newest_first):
        text = quote(sealed_text, MAX_NOTE)
        if clock_id in news_by_id and clock_id not in ids_with_text:
            news = news_by_id[clock_id]
            news_by_id[clock_id] = News(news.tracker, f"{news.text}\n  {text}", Importance.MAJOR)
            ids_with_text.add(clock_id)
        else:
            # All news needs a tracker, so this makes one that gives nothing of the clock away.
            placeholder = Clock(id=short_hash(text), name="News", sealed_text=sealed_text)
            standalone_news.append(News(placeholder, f"News: {text}", Importance.MAJOR))
    return [*news_by_id.values(), *standalone_news]


def _sort_key(news: News) -> tuple[Importance, bool, bool, str, str]:
    """Sort by importance, then ended before open, then clocks last, as there are many of them."""
    tracker = news.tracker
    is_clock = isinstance(tracker, Clock)
    return news.importance, tracker.is_open, is_clock, tracker.heading, news.text
