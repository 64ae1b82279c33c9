"""Read the trackers of one scene, secrets included. The subclass `Seen` filters them for a reader.

A tracker is anything that a table stores, such as a clock or a sheet. Its `holder` is the person
whom it belongs to, if any.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from bot.table.attendance import EMPTY_ATTENDANCE, OUTSIDE_SCENES, Attendance
from bot.table.games import NO_GAMES, Games
from bot.table.index import EVERY_SCENE, Bucket, Indexed, T, TrackerIndex
from bot.table.text import fold
from bot.table.values import PLAYERS, Person

K = TypeVar("K")
V = TypeVar("V")


class View:
    """Finds the open trackers of one scene, and those that every scene has.

    With no `scene`, it shows the table outside any scene. A `kind` is a class of tracker, and
    includes its subclasses. An *open* tracker is one that is still in play. The index files those
    that every scene has under the scene `EVERY_SCENE`.
    """

    def __init__(
        self,
        trackers: TrackerIndex[Any],
        games: Games = NO_GAMES,
        scene: int | None = None,
        attendances: Mapping[int, Attendance] | None = None,
    ) -> None:
        self._index = trackers
        self._attendances = attendances or {}
        self.games = games
        self.scene = scene

    @property
    def shows_secrets(self) -> bool:
        """Whether this view shows what only a GM may see. `Seen` overrides it."""
        return True

    def shows_sheet_of(self, who: Person) -> bool:
        """Whether this view has someone's whole sheet. `Seen` overrides it."""
        return True

    def _visible(self, trackers: list[T]) -> list[T]:
        """Return the trackers without whatever this view hides. `Seen` overrides it."""
        return trackers

    @property
    def attendance(self) -> Attendance:
        """Who has been in this scene, or outside scenes."""
        return self._attendances.get(self.scene or OUTSIDE_SCENES, EMPTY_ATTENDANCE)

    def in_scene(self, scene: int | None) -> "View":
        return View(self._index, self.games, scene, self._attendances)

    def all(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind, by holder and then by name."""
        return _in_order(self.unordered(kind))

    def unordered(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind without sorting them, which is quicker than `all`."""
        return self._visible(self._index.of_kind(kind, (EVERY_SCENE, self.scene)))

    def in_any_scene(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind from every scene of the table."""
        scenes = {EVERY_SCENE, None}  # None is the table outside any scene.
        scenes.update(tracker.scene for tracker in self._index.values())
        trackers = self._index.of_kind(kind, scenes)
        return _in_order(self._visible(trackers))

    def get(self, kind: type[T], tracker_id: str | None) -> T | None:
        """Return the tracker with this id, or None.

        It also finds a closed tracker of any scene, so that its buttons still work, but only if
        the move has asked the store for it: closed trackers are not loaded with the table.
        """
        tracker: T | None = self._index.find(tracker_id)
        if tracker is None:
            return None
        # The same test as `isinstance`, which is slow on pydantic's classes.
        if kind not in type(tracker).__mro__:
            return None
        if tracker.is_open and not tracker.is_in(self.scene):
            return None
        visible = self._visible([tracker])
        return visible[0] if visible else None

    def gathered(self, kind: type, gather: Callable[[list[Any]], dict[K, V]]) -> dict[K, V]:
        """Call `gather` on each bucket of trackers of a kind, and merge the dicts that it returns.

        A bucket is the trackers of one class in one scene. Its dict is cached until they change.
        The cache is keyed by `gather`, so a new lambda for each call would never find its dict.
        """
        merged: dict[K, V] = {}
        for bucket in self._index.buckets(kind, (EVERY_SCENE, self.scene)):
            merged |= gather_from_bucket(bucket, gather, with_secrets=self.shows_secrets)
        return merged

    def people(self) -> list[Person]:
        """List everyone who holds a tracker or takes part in one."""
        people_by_key = self.gathered(kind=object, gather=people_in)  # Trackers of any kind.
        return list(people_by_key.values())

    def held_by(self, kind: type[T], holder: Person | None) -> list[T]:
        """List this person's trackers of a kind. For None, list those that have no holder."""
        if holder is None:
            return [tracker for tracker in self.all(kind) if tracker.holder is None]
        in_all_scenes = self._index.of_holder(kind, holder.key)
        in_this_scene = [tracker for tracker in in_all_scenes if tracker.is_in(self.scene)]
        return _in_order(self._visible(in_this_scene))

    def named(self, kind: type[T], name: str) -> list[T]:
        """List the trackers of a kind that have this name, whatever its case and spacing."""
        wanted = fold(name)
        matches = [tracker for tracker in self.unordered(kind) if fold(tracker.name) == wanted]
        return _in_order(matches)

    def in_same_slot(self, tracker: T) -> T | None:
        """Return the open tracker that has the same `slot` as this one, or None.

        A slot is what makes a tracker unique: usually its kind, its holder and its name.
        """
        slot = tracker.slot
        # A slot such as (kind, holder's key, name) can only match that same holder's trackers.
        if tracker.holder and tracker.holder.key in slot:
            candidates = self.held_by(type(tracker), tracker.holder)
        else:
            candidates = self.unordered(type(tracker))
        for candidate in candidates:
            if candidate.slot == slot:
                return candidate
        return None

    def stored_or(self, default: T) -> T:
        """Return the tracker in the slot of `default`, or else `default` itself.

        Use it for a tracker that is not stored until it first changes, such as the house rules.
        """
        return self.in_same_slot(default) or default


def gather_from_bucket(
    bucket: Bucket, gather: Callable[[list[Any]], dict[K, V]], *, with_secrets: bool
) -> dict[K, V]:
    """Return `gather`'s cached result for a bucket. Without secrets, it gets what players see."""
    cache_key = (gather, with_secrets)
    if cache_key not in bucket.cache:
        if with_secrets:
            trackers = list(bucket.values())
        else:
            trackers = _as_players_see(bucket.values())
        bucket.cache[cache_key] = gather(trackers)
    return cast("dict[K, V]", bucket.cache[cache_key])


def _as_players_see(trackers: Iterable[T]) -> list[T]:
    visible_trackers = []
    for tracker in trackers:
        visible = tracker.seen_by(PLAYERS)
        if visible is not None:
            visible_trackers.append(visible)
    return visible_trackers


def people_in(trackers: list[Indexed]) -> dict[str, Person]:
    """Return by key whoever holds one of these trackers, or takes part in one."""
    people = {}
    for tracker in trackers:
        for person in tracker.people():
            people[person.key] = person
    return people


def _in_order(trackers: list[T]) -> list[T]:
    """Sort the list in place, and return it."""
    if len(trackers) > 1:
        trackers.sort(key=_by_holder_and_name)
    return trackers


def _by_holder_and_name(tracker: Indexed) -> tuple[str, ...]:
    holder_name = tracker.holder.name if tracker.holder else ""
    return holder_name, tracker.name.casefold(), tracker.kind
