"""Trackers by id, indexed so that a command pays little for those that it leaves alone."""

from collections.abc import ItemsView, Iterator, Mapping, MutableMapping, ValuesView
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.table.tracker import Tracker


class Holdings(MutableMapping[str, "Tracker"]):
    """A copy shares each shelf of its indexes with the original, until either changes that one."""

    def __init__(self, trackers: Mapping[str, "Tracker"]) -> None:
        self._by_id: dict[str, Tracker] = {}
        self._shelves: dict[object, dict[str, Tracker]] = {}
        if isinstance(trackers, Holdings):
            self._by_id, self._shelves = trackers._by_id.copy(), trackers._shelves.copy()
            self._kinds: tuple[type, ...] = trackers._kinds
            return
        for key, tracker in trackers.items():
            self._by_id[key] = tracker
            for shelf in _shelves_of(tracker):
                self._shelves.setdefault(shelf, {})[key] = tracker
        self._kinds = tuple(dict.fromkeys(map(type, self._by_id.values())))

    def __setitem__(self, key: str, tracker: "Tracker") -> None:
        if (old := self._by_id.get(key)) and _shelves_of(old) != _shelves_of(tracker):
            del self[key]
        self._by_id[key] = tracker
        for shelf in _shelves_of(tracker):
            self._shelves[shelf] = {**self._shelves.get(shelf, {}), key: tracker}
        if type(tracker) not in self._kinds:
            self._kinds += (type(tracker),)

    def __delitem__(self, key: str) -> None:
        for shelf in _shelves_of(self._by_id.pop(key)):
            self._shelves[shelf] = rest = self._shelves[shelf].copy()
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

    def of_kind(self, kind: type) -> list[Any]:
        # `isinstance` and `issubclass` are slow on pydantic's classes.
        shelves = [self._shelves[each] for each in self._kinds if kind in each.__mro__]
        return [tracker for shelf in shelves for tracker in shelf.values()]

    def of_holder(self, kind: type, holder: str | None) -> list[Any]:
        shelf = self._shelves.get(holder, {}).values() if holder else self.of_kind(kind)
        return [x for x in shelf if kind in type(x).__mro__ and bool(x.holder) == bool(holder)]

    def unlike(self, other: "Holdings") -> list[str]:
        """The ids of those that are not the very same in both."""
        ours, theirs = self._by_id, other._by_id
        changed = [key for key, tracker in ours.items() if theirs.get(key) is not tracker]
        return changed + sorted(theirs.keys() - ours.keys())


def _shelves_of(tracker: "Tracker") -> tuple[object, ...]:
    return (type(tracker), tracker.holder.key) if tracker.holder else (type(tracker),)
