"""An index of a table's trackers, so that a command finds a few without going through them all.

A tracker is one thing that a game keeps, such as a clock or a sheet. Each is filed in a bucket
under `(its class, its scene)`, where the scene is a channel's id, or None outside any scene. A
tracker that is open (still in play) and has a holder (a person whom it belongs to) is also filed
under the holder's key.
"""

from collections.abc import Collection, Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property, lru_cache
from typing import Any, Protocol, Self, TypeVar

from bot.table.values import Audience, Person

EVERY_SCENE = 0
"""Takes the scene's place in a bucket's key, for the trackers that all scenes share."""
CLOSED = -1
"""Takes the scene's place in a bucket's key, for the trackers that are no longer in play."""


class Indexed(Protocol):
    """All that an index or a view needs of a tracker. `Tracker` explains each member."""

    @property
    def kind(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def holder(self) -> Person | None: ...
    @property
    def scene(self) -> int | None: ...
    @property
    def is_open(self) -> bool: ...
    @property
    def is_in_every_scene(self) -> bool: ...
    @property
    def slot(self) -> tuple[str, ...]: ...
    def is_in(self, scene: int | None) -> bool: ...
    def people(self) -> list[Person]: ...
    def seen_by(self, audience: Audience) -> Self | None: ...


T = TypeVar("T", bound=Indexed)


class Bucket(dict[str, Any]):
    """By id, the trackers of one class in one scene, or those of one holder."""

    @cached_property
    def cache(self) -> dict[Hashable, Any]:
        """A place for callers to keep results that they have worked out from these trackers.

        It cannot go stale, because an index replaces a bucket with a new one to change it.
        """
        return {}


EMPTY_BUCKET = Bucket()


class TrackerIndex(Mapping[str, T]):
    """Trackers by id. An index never changes, and a copy shares its unchanged buckets."""

    def __init__(self, trackers: Iterable[T] = ()) -> None:
        self._by_id = {tracker.id: tracker for tracker in trackers}
        self._buckets: dict[object, Bucket] = {}
        for tracker_id, tracker in self._by_id.items():
            for key in _bucket_keys(tracker):
                bucket = self._buckets.setdefault(key, Bucket())
                bucket[tracker_id] = tracker
        classes = map(type, self._by_id.values())
        self._classes: tuple[type, ...] = tuple(dict.fromkeys(classes))  # Each once, in order.

    def changed(self, put: Iterable[T] = (), gone: Iterable[str] = ()) -> Self:
        """Return a copy without the ids in `gone`, and with the trackers in `put`."""
        copy = object.__new__(type(self))  # Skips `__init__`, since its fields are all set here.
        copy._by_id = self._by_id.copy()
        copy._buckets = self._buckets.copy()
        copy._classes = self._classes
        for tracker_id in gone:
            copy._remove(tracker_id)
        for tracker in put:
            copy._put(tracker)
        return copy

    def _put(self, tracker: T) -> None:
        keys = _bucket_keys(tracker)
        previous = self._by_id.get(tracker.id)
        # A tracker that stays in the same buckets is not removed, so it keeps its place in them.
        if previous and _bucket_keys(previous) != keys:
            self._remove(tracker.id)
        self._by_id[tracker.id] = tracker
        for key in keys:
            # Change a copy, since other indexes share the old bucket.
            bucket = Bucket(self._buckets.get(key, EMPTY_BUCKET))
            bucket[tracker.id] = tracker
            self._buckets[key] = bucket
        if type(tracker) not in self._classes:
            self._classes += (type(tracker),)

    def _remove(self, tracker_id: str) -> None:
        tracker = self._by_id.pop(tracker_id, None)
        if tracker is None:
            return
        for key in _bucket_keys(tracker):
            # Change a copy, since other indexes share the old bucket.
            bucket = Bucket(self._buckets[key])
            del bucket[tracker_id]
            self._buckets[key] = bucket

    def __getitem__(self, tracker_id: str) -> T:
        return self._by_id[tracker_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def values(self) -> ValuesView[T]:
        """Quicker than the method that `Mapping` supplies."""
        return self._by_id.values()

    def items(self) -> ItemsView[str, T]:
        """Quicker than the method that `Mapping` supplies."""
        return self._by_id.items()

    def find(self, tracker_id: str | None) -> T | None:
        if tracker_id is None:
            return None
        return self._by_id.get(tracker_id)

    def of_kind(self, kind: type, scenes: Collection[int | None]) -> list[Any]:
        """List the trackers of this class or its subclasses that are in one of these scenes."""
        trackers: list[T] = []
        for bucket in self.buckets(kind, scenes):
            trackers += bucket.values()
        return trackers

    def buckets(self, kind: type, scenes: Collection[int | None]) -> list[Bucket]:
        """List the buckets of this class and its subclasses in these scenes, unless empty."""
        buckets = []
        for subclass in _subclasses_among(kind, self._classes):
            for scene in scenes:
                bucket = self._buckets.get((subclass, scene))
                if bucket:
                    buckets.append(bucket)
        return buckets

    def of_holder(self, kind: type, holder_key: str) -> list[Any]:
        """List, from every scene, the open trackers of this class whose holder has this key."""
        trackers = self._buckets.get(holder_key, EMPTY_BUCKET).values()
        # The same test as `isinstance`, which is slow on pydantic's classes.
        return [tracker for tracker in trackers if kind in type(tracker).__mro__]

    def without_closed(self) -> Self:
        closed_ids: list[str] = []
        for bucket in self.buckets(kind=object, scenes=[CLOSED]):  # Trackers of any class.
            closed_ids += bucket.keys()
        if not closed_ids:
            return self
        return self.changed(gone=closed_ids)


def _bucket_keys(tracker: Indexed) -> tuple[object, ...]:
    """Return the keys of the one or two buckets that a tracker is filed in."""
    if not tracker.is_open:
        closed_key = (type(tracker), CLOSED)
        return (closed_key,)
    scene = EVERY_SCENE if tracker.is_in_every_scene else tracker.scene
    scene_key = (type(tracker), scene)
    if tracker.holder:
        return (scene_key, tracker.holder.key)
    return (scene_key,)


@lru_cache(maxsize=4096)
def _subclasses_among(base: type, classes: tuple[type, ...]) -> list[type]:
    return [candidate for candidate in classes if issubclass(candidate, base)]
