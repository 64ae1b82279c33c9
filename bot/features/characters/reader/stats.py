"""Join all the mentions of one trait into a rating or a track.

`Blood 12` and `Max Blood 15` make a track of 12/15. `Strength 2/5` is a rating of 2, since the 5 is
only the number of dots in the row. `Wits 2` and `Wits 3` disagree, and make neither.

A *mention* is one place where the text gives the trait a figure. It gives one *part* of the trait:
the "rating", the points "left", or the "most" points. The mention `Blood 4/10` has a `value` of 4
and an `out_of` of 10.

`role` is a set of flags. It says whether the games know the trait as a plain TRAIT (Strength), a
TRACK of points (Blood), or a RATED_TRACK that is both (Willpower).
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.characters.reader.dots import DOTS_IN_A_GROUP, USUAL_SCALES
from bot.features.characters.reader.lexicon import Lexicon, Role
from bot.features.characters.reader.values import Mention
from bot.features.tracks.trackers import MAX_POINTS, is_experience_track
from bot.table.character import MAX_RATING
from bot.table.games import trait_key


class Stat(NamedTuple):
    """A rating or a track."""

    value: int
    """The rating, or the points that are left."""
    maximum: int | None
    """A track's maximum. A rating has none."""
    sources: list[Mention]
    """The mentions that it was made from. The first gives it its name and its note.

    Any other mention is reported as not read, unless it only repeats the first.
    """


def stat_of(
    mentions: Sequence[Mention], role: Role, lexicon: Lexicon, *, sheet_rates_out_of_five: bool
) -> Stat | None:
    """Join a trait's mentions into one stat, or return None if they disagree or make no sense."""
    by_part = _fullest_of_each_part(mentions)
    if not by_part:
        return None
    rating = by_part.get("rating")
    left = by_part.get("left")
    most = by_part.get("most")

    if role & Role.RATED_TRACK:
        if rating and most and not left:  # Beside `Max Willpower 6`, `Willpower 4` is the points.
            return _rated_track(lexicon, rating=most, left=rating)
        return _rated_track(lexicon, rating=rating or most, left=left)
    if not role & Role.TRACK:
        if role & Role.TRAIT:
            return _rating(rating or left, scale=most)
        # An unknown `Flight 2/5` is a rating among other ratings, and elsewhere a track.
        is_under_heading = bool(mentions[0].heading)
        is_among_ratings = sheet_rates_out_of_five or is_under_heading
        # `Current Flight 2/5` and `"Flight" 2/5` are tracks wherever they stand.
        is_marked_as_track = left is not None or mentions[0].is_quoted
        if is_among_ratings and not is_marked_as_track and _is_out_of_five(most or rating):
            return _rating(rating, scale=most)

    points = left or rating
    if points and most:  # `Blood 4` and `Max Blood 10`
        return _track(points.value, most.value, sources=[points, most])
    if points and points.out_of is not None:  # `Blood 4/10`
        return _track(points.value, points.out_of, sources=list(by_part.values()))
    if left and rating:  # Beside `Current Blood 4`, the 10 of `Blood 10` is the maximum.
        maximum = rating.out_of or rating.value
        return _track(left.value, maximum, sources=[left, rating])

    return _from_single_figure(role, lexicon, points=points, most=most)


def _fullest_of_each_part(mentions: Sequence[Mention]) -> dict[str, Mention] | None:
    """Return the mention that says most about each part, or None if another contradicts it."""
    by_part: dict[str, Mention] = {}
    for mention in sorted(mentions, key=_fullest_first):
        if mention.part not in by_part:
            by_part[mention.part] = mention
        elif not agree(by_part[mention.part], mention):
            return None
    return by_part


def _from_single_figure(
    role: Role, lexicon: Lexicon, *, points: Mention | None, most: Mention | None
) -> Stat | None:
    """Make a rating of a trait's only figure, or a track if that is too high for a rating."""
    mention = points or most
    if mention and mention.value > MAX_RATING:
        if is_experience_track(mention.name):  # Such as `XP 120`, which has no natural maximum.
            return _track(mention.value, MAX_POINTS, sources=[mention])
        # `HP 120` is a full track, but `HP +120` may be a change.
        if lexicon.starts_full(mention.name) and not mention.is_signed:
            return _track(mention.value, mention.value, sources=[mention])
    is_known_to_a_game = role != Role.NONE
    if points or is_known_to_a_game:
        return _rating(mention)
    return None  # It is only a maximum, of something that no game knows.


def agree(mention: Mention, other: Mention) -> bool:
    """Whether `other` only repeats figures of `mention`, as `Willpower 6` does `Willpower 4/6`."""
    if other.out_of is None:
        return other.value in (mention.value, mention.out_of)
    return other.value == mention.value and other.out_of == mention.out_of


def _fullest_first(mention: Mention) -> tuple[bool, bool]:
    """Return a sort key that puts mentions with a maximum first, and then those with a note."""
    lacks_maximum = mention.out_of is None
    lacks_note = mention.note is None
    return lacks_maximum, lacks_note


def _is_out_of_five(mention: Mention | None) -> bool:
    """Whether either figure is five, as in `Flight 2/5` or `Max Flight 5`."""
    return mention is not None and DOTS_IN_A_GROUP in (mention.value, mention.out_of)


def _rated_track(lexicon: Lexicon, *, rating: Mention | None, left: Mention | None) -> Stat | None:
    """Join the figures of a trait such as Willpower, whose rating is its maximum."""
    if rating and left and rating.value == left.value:
        # In `Willpower 4/6, Current Willpower 4`, the second only repeats the points. But the 10 of
        # `Willpower 4/10` may be no more than the number of dots that the sheet prints.
        for maximum in (rating.out_of, left.out_of):
            if maximum and maximum > left.value and maximum not in USUAL_SCALES:
                return _track(left.value, maximum, sources=[rating, left])
    if rating and left:
        # A few tracks, such as Rage, may hold more points than their rating.
        ceiling = lexicon.ceilings.get(trait_key(rating.name), rating.value)
        has_maximum = rating.value != 0
        if has_maximum and 0 <= left.value <= ceiling:
            return Stat(left.value, maximum=rating.value, sources=[rating, left])
        return Stat(rating.value, maximum=None, sources=[rating])

    mention = rating or left
    if mention and mention.out_of is not None:  # People write both 4/6 and 6/4.
        lower, higher = sorted((mention.value, mention.out_of))
        return _track(lower, higher, sources=[mention])
    if rating:
        return Stat(rating.value, maximum=None, sources=[rating])
    return None  # `Current Willpower 4` alone does not give the rating.


def _rating(rating: Mention | None, scale: Mention | None = None) -> Stat | None:
    """Make a plain rating, or return None if the figure is missing, too large or ambiguous.

    `Strength 2/5` is 2, since five dots are usual. In `Glory 1/3`, either may be the rating.
    `scale` is a maximum from another mention. It joins the sources if it is a usual number of dots.
    """
    if rating is None or abs(rating.value) > MAX_RATING:
        return None
    if rating.out_of is not None:
        fits_usual_scale = rating.out_of in USUAL_SCALES and rating.value <= rating.out_of
        if not fits_usual_scale:
            return None
    sources = [rating]
    if scale and scale.value in USUAL_SCALES:
        sources.append(scale)
    return Stat(rating.value, maximum=None, sources=sources)


def _track(points: int, maximum: int, sources: list[Mention]) -> Stat | None:
    """Make a track, or return None if no track could have these figures."""
    if 0 <= points <= maximum and 0 < maximum <= MAX_POINTS:
        return Stat(points, maximum, sources)
    return None
