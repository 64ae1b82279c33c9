"""Store a character's tracks, or the crew's, which belong to the whole table.

Two kinds of secret roll can change a track. What a blind roll does is known only to the GMs.
A private hit is damage that is known only to the GMs and to the player who suffers it.
Both change only damage or Stress. No game lets those pass a maximum, so `NO_GAMES` will do.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from bot.features.ratings.traits import Ratings, RatingSource
from bot.table.games import NO_GAMES, Games, trait_key
from bot.table.text import bold, escape, join_with_dots
from bot.table.tracker import Quota
from bot.table.values import Audience, Count, Name, Person, Snowflake, Value, short_hash, stored_as
from bot.table.view import View

HIT_POINTS = ("HP", "Hit Points")
DAMAGE = "Damage Taken"
"""The track that counts the damage of a character who has no hit points on record."""
EXPERIENCE = ("XP", "Experience", "Experience Points")
BURDENS = ("Stress", "Heat", "Trauma", "Paradox")
"""A cost adds points to these tracks. From any other track, it takes points away."""
SPENT_ON_ROLLS = ("Willpower",)
"""Public cards have a button to spend these, so it is no secret that a character has one."""
MAX_TRACKS = 20
MAX_STORED_TRACKS = MAX_TRACKS + 10
"""Higher than `MAX_TRACKS`, so that a cost can start its track for a character at that limit."""
MAX_POINTS = 999_999
"""Also stored as the maximum of a track that has none, such as XP."""
TRACK_ID_LENGTH = 8


class Shown(Value):
    """Marks a track whose current figures were posted in public, so that the players know them."""

    scene: Snowflake | None = None
    """Where they were posted."""
    linked_channel: Annotated[Snowflake | None, stored_as("linked")] = None
    """The linked channel, if they were posted in one outside any scene."""
    points_before: Annotated[Count | None, stored_as("start")] = None
    """Its points before the first posted change. None if that change created the track."""


class SecretRollMark(Value):
    """Marks a track that a secret roll has changed. Players have not been told its real points."""

    known_points: Annotated[int, Field(ge=0, le=MAX_POINTS), stored_as("left")]
    """The points that it had before, which the players still see."""
    revision: int
    """The journal revision of the last such roll. Revealing that roll removes the mark."""
    points_before_roll: Annotated[Count | None, stored_as("start")] = None
    """The points just before that roll, which its card shows once it is revealed."""


class Track(Value):
    """One pool of points, such as Blood."""

    name: Name
    points: Annotated[int, Field(ge=0), stored_as("left")]
    """Its current points, even if they count up, as Stress and XP do."""
    maximum: Annotated[int, Field(ge=1, le=MAX_POINTS), stored_as("most")]
    ceiling: Annotated[int, Field(ge=0, le=MAX_POINTS)] = 0
    """A higher limit, while the track is above its maximum, as Rage may be. Otherwise 0."""
    shown: Shown | None = None
    blind_roll_mark: Annotated[SecretRollMark | None, stored_as("untold")] = None
    private_hit_mark: Annotated[SecretRollMark | None, stored_as("unposted")] = None
    emptied_in_secret: int | None = None
    """The journal revision of the secret roll that took the last of these hit points."""

    @model_validator(mode="after")
    def _check_maximum(self) -> Self:
        if self.points > max(self.maximum, self.ceiling):
            raise ValueError("a track is past its maximum")
        return self

    @property
    def id(self) -> str:
        """A short id for the track's buttons, which have no room for its name."""
        return short_hash(trait_key(self.name), TRACK_ID_LENGTH)

    @property
    def is_hit_points(self) -> bool:
        return _is_one_of(self.name, HIT_POINTS)

    @property
    def counts_damage(self) -> bool:
        return _is_one_of(self.name, (*HIT_POINTS, DAMAGE))

    @property
    def is_burden(self) -> bool:
        return _is_one_of(self.name, BURDENS)

    @property
    def is_full(self) -> bool:
        return self.points >= self.maximum

    @property
    def figures(self) -> str:
        """The points as a card shows them, such as `7/10`."""
        return figures_for_card(self.points, self.maximum)

    @property
    def without_blind_rolls(self) -> Self:
        """The track as its player knows it, without what blind rolls have done to it."""
        if self.blind_roll_mark is None:
            return self
        return self.with_points(self.blind_roll_mark.known_points, NO_GAMES)

    @property
    def without_secret_rolls(self) -> Self:
        """The track as the other players know it, without blind rolls or private hits."""
        if self.private_hit_mark is None:
            return self.without_blind_rolls
        # These are the points before any secret roll, whether a private hit or a blind one.
        return self.with_points(self.private_hit_mark.known_points, NO_GAMES)

    def with_points(self, points: int, games: Games) -> Self:
        """Return the track with these points, or with the nearest number that it can hold.

        `games` may let it pass its maximum, as Rage does. With `NO_GAMES` it stops there.
        The new number is no secret: any mark of a secret roll is removed.
        """
        new_points = nearest_points_that_fit(self.name, points, self.maximum, games)
        ceiling = 0
        if new_points > self.maximum:
            ceiling = games.ceilings[trait_key(self.name)]
        return self.but(
            points=new_points,
            ceiling=ceiling,
            blind_roll_mark=None,
            private_hit_mark=None,
            emptied_in_secret=None,
        )

    def moved_keeping_secrets(self, by: int, games: Games) -> Self:
        """Return the track with `by` added, both to its real points and to those that players know.

        Unlike `with_points`, this keeps the marks that secret rolls have left.
        """
        after = self.with_points(self.points + by, games)
        if after.points == 0:  # If a secret roll emptied it, that is still a secret.
            after = after.but(emptied_in_secret=self.emptied_in_secret)
        if self.blind_roll_mark:
            as_known = self.with_points(self.blind_roll_mark.known_points + by, games)
            moved_mark = self.blind_roll_mark.but(known_points=as_known.points)
            after = after.but(blind_roll_mark=moved_mark)
        if self.private_hit_mark:
            as_posted = self.with_points(self.private_hit_mark.known_points + by, games)
            moved_mark = self.private_hit_mark.but(known_points=as_posted.points)
            after = after.but(private_hit_mark=moved_mark)
        return after

    def merged(self, other: Self) -> Self:
        """Combine two tracks of one name. Stress, XP and the like add up. Otherwise keep `self`."""
        has_no_maximum = self.maximum == MAX_POINTS
        if self.is_burden or has_no_maximum:
            return self.with_points(self.points + other.points, NO_GAMES)
        return self


def _is_one_of(name: str, names: Iterable[str]) -> bool:
    """Whether a name is among these, whatever its case and spacing."""
    return trait_key(name) in map(trait_key, names)


def nearest_points_that_fit(name: str, points: int, most: int, games: Games) -> int:
    """Return the number nearest to `points` that a track of this name and maximum can hold."""
    ceiling = games.ceilings.get(trait_key(name), 0)
    highest = max(most, ceiling)
    return max(0, min(points, highest))


def synonym_among(name: str, names: Iterable[str], games: Games) -> str | None:
    """Return whichever of the `names` means the same track, as Experience does for XP."""
    groups: list[Sequence[str]] = [HIT_POINTS, EXPERIENCE]
    for game in games.vocabularies:
        groups += game.synonyms
    synonyms: list[str] = []
    for group in groups:
        if _is_one_of(name, group):
            synonyms += group
    if not synonyms:
        return None
    for other in names:
        if _is_one_of(other, synonyms):
            return other
    return None


def is_experience_track(name: str) -> bool:
    return _is_one_of(name, EXPERIENCE)


def starting_points(name: str, maximum: int, games: Games) -> int:
    """Return a new track's points. XP and Stress start empty, and Blood starts full."""
    has_no_maximum = maximum == MAX_POINTS
    if has_no_maximum or is_experience_track(name):
        return 0
    if trait_key(name) in games.filling_tracks:
        return 0
    return maximum


def figures_with_maximum(points: int, maximum: int) -> str:
    """Write `3/4`, or `4 (6 points)` above the maximum, since 6/4 would read as a rating of 6."""
    if points > maximum:
        return f"{maximum} ({points} points)"
    return f"{points}/{maximum}"


def figures_for_card(points: int, maximum: int) -> str:
    """Write `7/10`, or only `7` for a track with no maximum, such as XP."""
    if maximum == MAX_POINTS:
        return str(points)
    return figures_with_maximum(points, maximum)


class TrackSet(RatingSource):
    """One character's tracks or, with no holder, the crew's."""

    kind: str = "tracks"
    tracks: Annotated[tuple[Track, ...], Field(max_length=MAX_STORED_TRACKS)] = ()
    withheld: tuple[str, ...] = Field(default=(), exclude=True)
    """In a copy for another player, the tracks whose names they know even without the points."""

    noun: ClassVar[str] = "set of tracks"
    how_to_start: ClassVar[str] = "Make one with `/track` and `max`."
    board_section: ClassVar[str | None] = "Tracks"
    quota: ClassVar[Quota | None] = Quota(200, "characters with tracks")
    is_part_of_sheet: ClassVar[bool] = True

    def seen_by(self, audience: Audience) -> Self | None:
        """Return a copy with only what the audience may know. Players get None for an NPC's set.

        Whoever may not read the sheet gets only the tracks that were posted in this scene.
        """
        if self.holder is None or audience.gm:
            return self
        if self.is_secret:
            return None
        is_own_player = audience.member == self.holder.member
        if is_own_player:
            tracks = tuple(track.without_blind_rolls for track in self.tracks)
        else:
            tracks = tuple(track.without_secret_rolls for track in self.tracks)
        if audience.may_read_sheet_of(self.holder):
            return self.but(tracks=tracks)

        public_tracks = []
        for track in tracks:
            if track.shown and track.shown.scene == audience.scene:
                public_tracks.append(track)
        withheld = [name for name in SPENT_ON_ROLLS if self.track_named(name)]
        # The copy keeps its `revision` and what identifies it. All else is replaced or reset.
        return self.with_only("revision", tracks=tuple(public_tracks), withheld=tuple(withheld))

    @property
    def is_down(self) -> bool:
        """Whether the character has run out of hit points."""
        return any(track.is_hit_points and track.points == 0 for track in self.tracks)

    @property
    def is_openly_down(self) -> bool:
        """Whether the character is down, and not by a secret roll that has yet to be revealed."""
        went_down_in_secret = any(track.emptied_in_secret for track in self.tracks)
        return self.is_down and not went_down_in_secret

    @property
    def names(self) -> list[str]:
        """The names of the tracks that the reader knows of, even if their figures are withheld."""
        visible_names = [track.name for track in self.tracks]
        return [*visible_names, *self.withheld]

    def has_track(self, name: str) -> bool:
        """Whether the reader knows of a track of this name."""
        return _is_one_of(name, self.names)

    @property
    def title(self) -> str:
        owner = self.holder or "the crew"
        return f"Tracks of {owner}"

    @property
    def owner_name(self) -> str:
        return str(self.holder or "The crew")

    @property
    def figures(self) -> str:
        """Every track on one line, such as `**Blood** 7/10 · **XP** 3`."""
        return self._as_line(format_name=bold)

    def _as_line(self, format_name: Callable[[str], str]) -> str:
        return " · ".join(f"{format_name(track.name)} {track.figures}" for track in self.tracks)

    def added_to(self, ratings: Ratings, games: Games) -> Ratings:
        """Return the ratings with each track added as a trait, so that a dice pool can name it.

        A track counts its points, but one such as Willpower counts its maximum.
        Blind rolls are left out of the points, or the pool would show the roller what they did.
        """
        traits = dict(ratings.traits)
        for track in self.tracks:
            if trait_key(track.name) in games.rated_tracks:
                traits[track.name] = track.maximum
            else:
                traits[track.name] = track.without_blind_rolls.points
        return replace(ratings, traits=traits)

    def track_named(self, name: str) -> Track | None:
        """Return the track of this name, whatever its case and spacing."""
        key = trait_key(name)
        for track in self.tracks:
            if trait_key(track.name) == key:
                return track
        return None

    def with_track(self, new_track: Track) -> Self:
        """Return the set with this track added, or in place of the one of the same name."""
        tracks_by_id = {track.id: track for track in self.tracks}
        tracks_by_id[new_track.id] = new_track
        return self.but(tracks=tuple(tracks_by_id.values()))

    def merged(self, other: Self) -> Self | None:
        """Combine both sets when a member takes over an NPC's. None if the tracks are too many."""
        tracks_by_id = {track.id: track for track in other.tracks}
        for track in self.tracks:
            namesake = tracks_by_id.get(track.id)
            if namesake:
                tracks_by_id[track.id] = track.merged(namesake)
            else:
                tracks_by_id[track.id] = track
        if len(tracks_by_id) > MAX_TRACKS:
            return None
        return self.but(tracks=tuple(tracks_by_id.values()))

    def summary(self, view: View) -> str:
        line = self._as_line(format_name=escape)
        if not line:
            return ""
        return f"{self.owner_name}: {line}"

    def news(self, was: Self | None, view: View) -> str:
        """Write a wrap-up's or recap's line on the tracks whose points have changed since `was`.

        A new track is listed too, unless it is still at its starting points.
        """
        changes = []
        for track in self.tracks:
            earlier_points = self._earlier_points(track, was, view)
            if earlier_points is None:
                if track.points != starting_points(track.name, track.maximum, view.games):
                    changes.append(f"{escape(track.name)} {track.figures}")
            elif earlier_points != track.points:
                changes.append(f"{escape(track.name)} {earlier_points} → {track.figures}")
        if not changes:
            return ""
        return f"{self.owner_name}: {join_with_dots(*changes)}"

    def _earlier_points(self, track: Track, was: Self | None, view: View) -> int | None:
        """Return the points that the reader knew a track to have before, or None if it is new."""
        if was:
            earlier_track = was.track_named(track.name)
            if earlier_track:
                return earlier_track.points
        # A reader who may not see the sheet first learned of the track from a public card.
        if track.shown and self.holder and not view.shows_sheet_of(self.holder):
            return track.shown.points_before
        return None

    def news_of_removal(self, view: View) -> str:
        """Say nothing in a wrap-up or a recap when the set is gone."""
        return ""


def track_set_of(view: View, who: Person | None) -> TrackSet:
    """Return a character's tracks, or the crew's if `who` is None. The set may be empty."""
    return view.stored_or(TrackSet(holder=who))


def hit_points(view: View, who: Person) -> list[Track]:
    """List the character's tracks that go by any of the names in `HIT_POINTS`."""
    tracks = []
    for track_set in view.held_by(TrackSet, who):
        for track in track_set.tracks:
            if track.is_hit_points:
                tracks.append(track)
    return tracks


def is_tracked_by_anyone(view: View, name: str) -> bool:
    """Whether anyone has a track of this name. If not, cards offer no button to spend it."""
    # `gathered` caches what the function makes of the track sets, which has to be a dict.
    everyones_track_names = view.gathered(TrackSet, gather=_track_names_by_key)
    return trait_key(name) in everyones_track_names


def _track_names_by_key(track_sets: list[TrackSet]) -> dict[str, str]:
    names_by_key = {}
    for track_set in track_sets:
        for name in track_set.names:
            names_by_key[trait_key(name)] = name
    return names_by_key


@dataclass(frozen=True)
class TracksChanged:
    """The event that follows each change to a character's tracks."""

    who: Person
    before: TrackSet
