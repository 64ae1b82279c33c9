"""Trackers by id, indexed so that a command pays little for those that it leaves alone."""

from collections.abc import Collection, Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from bot.table.tracker import Tracker

SHARED, CLOSED = 0, -1
"""In place of a scene: for what every scene has, and for what is loaded although it is over."""


class Shelf(dict[str, "Tracker"]):
    @cached_property
    def digests(self) -> dict[Hashable, Any]:
        """What has been worked out from these trackers. A changed shelf is a new one."""
        return {}


NOTHING = Shelf()


class Holdings(Mapping[str, "Tracker"]):
    """Never changed. A changed copy shares each shelf of the indexes that it has left as it was."""

    def __init__(self, trackers: Iterable["Tracker"] = ()) -> None:
        self._by_id = {tracker.id: tracker for tracker in trackers}
        self._shelves: dict[object, Shelf] = {}
        self._kinds = tuple(dict.fromkeys(map(type, self._by_id.values())))
        for key, tracker in self._by_id.items():
            for shelf in _shelves_of(tracker):
                self._shelves.setdefault(shelf, Shelf())[key] = tracker

    def changed(self, put: Iterable["Tracker"] = (), gone: Iterable[str] = ()) -> Self:
        new = object.__new__(type(self))
        new._by_id, new._shelves = self._by_id.copy(), self._shelves.copy()
        new._kinds = self._kinds
        for key in gone:
            new._remove(key)
        for tracker in put:
            new._put(tracker)
        return new

    def _put(self, tracker: "Tracker") -> None:
        key, shelves = tracker.id, _shelves_of(tracker)
        if (old := self._by_id.get(key)) and _shelves_of(old) != shelves:
            self._remove(key)
        self._by_id[key] = tracker
        for shelf in shelves:
            self._shelves[shelf] = Shelf(self._shelves.get(shelf, ()), **{key: tracker})
        if type(tracker) not in self._kinds:
            self._kinds += (type(tracker),)

    def _remove(self, key: str) -> None:
        for shelf in _shelves_of(old) if (old := self._by_id.pop(key, None)) else ():
            self._shelves[shelf] = rest = Shelf(self._shelves[shelf])
            del rest[key]

    def __getitem__(self, key: str) -> "Tracker":
        return self._by_id[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def values(self) -> ValuesView["Tracker"]:
        return self._by_id.values()

    def items(self) -> ItemsView[str, "Tracker"]:
        return self._by_id.items()

    def find(self, key: str | None) -> "Tracker | None":
        return self._by_id.get(key or "")

    def of_kind(self, kind: type, scenes: Collection[int | None]) -> list[Any]:
        found: list[Tracker] = []
        for each in _subkinds(kind, self._kinds):
            for scene in scenes:
                if shelf := self._shelves.get((each, scene)):
                    found += shelf.values()
        return found

    def shelves(self, kind: type, scenes: Collection[int | None]) -> list[Shelf]:
        places = product(_subkinds(kind, self._kinds), scenes)
        return [shelf for place in places if (shelf := self._shelves.get(place))]

    def of_holder(self, kind: type, holder: str) -> list[Any]:
        return [x for x in self._shelves.get(holder, NOTHING).values() if kind in type(x).__mro__]

    def without_closed(self) -> Self:
        closed = [key for shelf in self.shelves(object, [CLOSED]) for key in shelf]
        return self.changed(gone=closed) if closed else self


def _shelves_of(tracker: "Tracker") -> tuple[object, ...]:
    if not tracker.is_open:
        return ((type(tracker), CLOSED),)
    by_kind = type(tracker), SHARED if tracker.is_shared else tracker.scene
    return (by_kind, tracker.holder.key) if tracker.holder else (by_kind,)


@lru_cache(maxsize=4096)
def _subkinds(kind: type, among: tuple[type, ...]) -> list[type]:
    return [each for each in among if issubclass(each, kind)]
