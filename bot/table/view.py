"""Read the trackers of one scene, secrets and all. `seen.py` filters them for an audience."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from bot.table.attendance import NOBODY, OUTSIDE_SCENES, Attendance
from bot.table.games import NO_GAMES, Games
from bot.table.index import SHARED, Bucket, Indexed, T, TrackerIndex
from bot.table.text import fold
from bot.table.values import PLAYERS, Person

K = TypeVar("K")
V = TypeVar("V")


class View:
    """A view finds the open trackers of one scene, and those that every scene shares.

    With no `scene`, it shows the table outside any scene.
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
        """Tell whether this view shows what only a GM may see."""
        return True

    def shows_sheet_of(self, who: Person) -> bool:
        """Tell whether this view has someone's whole sheet."""
        return True

    @property
    def attendance(self) -> Attendance:
        """Return who has been in this scene, or outside scenes."""
        return self._attendances.get(self.scene or OUTSIDE_SCENES, NOBODY)

    def in_scene(self, scene: int | None) -> "View":
        """Return the view of another scene."""
        return View(self._index, self.games, scene, self._attendances)

    def all(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind, by holder and then by name."""
        return _in_order(self.unordered(kind))

    def unordered(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind without sorting them, which is quicker than `all`."""
        return self._visible(self._index.of_kind(kind, (SHARED, self.scene)))

    def in_any_scene(self, kind: type[T]) -> list[T]:
        """List the trackers of a kind from every scene of the table."""
        scenes = {SHARED, None, *(tracker.scene for tracker in self._index.values())}
        return _in_order(self._visible(self._index.of_kind(kind, scenes)))

    def _visible(self, trackers: list[T]) -> list[T]:
        return trackers

    def get(self, kind: type[T], tracker_id: str | None) -> T | None:
        """Return the tracker with this id, or None.

        It finds a closed one of any scene too, if that was loaded, so that its buttons still work.
        """
        tracker: Any = self._index.find(tracker_id)
        if kind not in type(tracker).__mro__ or (tracker.is_open and not tracker.is_in(self.scene)):
            return None
        found: list[T] = self._visible([tracker])
        return next(iter(found), None)

    def gathered(self, kind: type, gather: Callable[[list[Any]], dict[K, V]]) -> dict[K, V]:
        """Return what `gather` finds in the trackers of a kind. It is cached until they change."""
        found: dict[K, V] = {}
        for bucket in self._index.buckets(kind, (SHARED, self.scene)):
            found |= gathered_in(bucket, gather, with_secrets=self.shows_secrets)
        return found

    def people(self) -> list[Person]:
        """List everyone who holds a tracker or takes part in one."""
        return list(self.gathered(object, people_in).values())

    def held(self, kind: type[T], holder: Person | None) -> list[T]:
        """List the trackers of a kind that this person holds, or that nobody does."""
        if holder is None:
            return [tracker for tracker in self.all(kind) if tracker.holder is None]
        theirs = self._index.of_holder(kind, holder.key)
        return _in_order(self._visible([each for each in theirs if each.is_in(self.scene)]))

    def named(self, kind: type[T], name: str) -> list[T]:
        """List the trackers of a kind that have this name, whatever its case and spacing."""
        wanted = fold(name)
        return _in_order([each for each in self.unordered(kind) if fold(each.name) == wanted])

    def in_slot(self, tracker: T) -> T | None:
        """Return the open tracker that has the same `slot` as this one, or None."""
        slot, kind = tracker.slot, type(tracker)
        is_personal = tracker.holder and tracker.holder.key in slot
        among = self.held(kind, tracker.holder) if is_personal else self.unordered(kind)
        return next((other for other in among if other.slot == slot), None)

    def stored(self, default: T) -> T:
        """Return the tracker in the slot of `default`, or else `default` itself.

        It suits what exists without anyone making it, such as house rules or a character's Stress.
        """
        return self.in_slot(default) or default


def gathered_in(
    bucket: Bucket, gather: Callable[[list[Any]], dict[K, V]], *, with_secrets: bool
) -> dict[K, V]:
    """Return what `gather` finds in a bucket, or in as much of it as every player may see."""
    question = gather, with_secrets
    if question not in bucket.cache:
        trackers = list(bucket.values())
        if not with_secrets:
            trackers = list(filter(None, (each.seen_by(PLAYERS) for each in trackers)))
        bucket.cache[question] = gather(trackers)
    answer: dict[K, V] = bucket.cache[question]
    return answer


def people_in(trackers: list[Indexed]) -> dict[str, Person]:
    """Return by key whoever holds one of these trackers, or takes part in one."""
    return {person.key: person for tracker in trackers for person in tracker.people()}


def _in_order(trackers: list[T]) -> list[T]:
    if len(trackers) > 1:
        trackers.sort(key=lambda t: (t.holder.name if t.holder else "", t.name.casefold(), t.kind))
    return trackers
