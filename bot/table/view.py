"""A table's trackers for reading: those of one scene, as one audience may see them."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.table.games import NO_GAMES, Games
from bot.table.holdings import SHARED, Holdings
from bot.table.refusal import Refusal
from bot.table.text import fold
from bot.table.tracker import T, Tracker
from bot.table.values import Audience, Person

K = TypeVar("K")
V = TypeVar("V")


class View:
    """With no `scene`, it is the table outside any. With no `audience`, it hides nothing."""

    def __init__(
        self,
        trackers: Holdings,
        games: Games = NO_GAMES,
        scene: int | None = None,
        audience: Audience | None = None,
    ) -> None:
        self._held, self.games, self.scene, self._audience = trackers, games, scene, audience

    @property
    def shows_secrets(self) -> bool:
        return self._audience is None or self._audience.gm

    def seen_by(self, audience: Audience) -> "View":
        """The only way by which state reaches a card."""
        assert self.shows_secrets or not audience.gm, "what is hidden stays hidden"
        return View(self._held, self.games, self.scene, audience)

    def in_scene(self, scene: int | None) -> "View":
        return View(self._held, self.games, scene, self._audience)

    def all(self, kind: type[T]) -> list[T]:
        return _in_order(self.unordered(kind))

    def unordered(self, kind: type[T]) -> list[T]:
        return self._visible(self._held.of_kind(kind, (SHARED, self.scene)))

    def in_any_scene(self, kind: type[T]) -> list[T]:
        scenes = {SHARED, None, *(tracker.scene for tracker in self._held.values())}
        return _in_order(self._visible(self._held.of_kind(kind, scenes)))

    def _visible(self, trackers: list[T]) -> list[T]:
        """Filters only what is asked for, so a command pays nothing for what it leaves alone."""
        if (audience := self._audience) is None:
            return trackers
        return [seen for each in trackers if (seen := each.seen_by(audience))]

    def get(self, kind: type[T], tracker_id: str | None) -> T | None:
        """What is over stays within reach of its buttons, even once its scene has ended."""
        tracker: Any = self._held.find(tracker_id)
        if kind not in type(tracker).__mro__ or (tracker.is_open and not tracker.is_in(self.scene)):
            return None
        seen: T | None = tracker.seen_by(self._audience) if self._audience else tracker
        return seen

    def gathered(self, kind: type[T], gather: Callable[[list[T]], dict[K, V]]) -> dict[K, V]:
        """What `gather` finds in the trackers of a kind. It runs again only on what changed."""
        found: dict[K, V] = {}
        question = gather, self.shows_secrets
        for shelf in self._held.shelves(kind, (SHARED, self.scene)):
            if question not in shelf.digests:
                trackers: list[Any] = list(shelf.values())
                shelf.digests[question] = gather(self._visible(trackers))
            found |= shelf.digests[question]
        return found

    def people(self) -> list[Person]:
        """Everyone who holds something or takes part in it."""
        return list(self.gathered(Tracker, _people_in).values())

    def held(self, kind: type[T], holder: Person | None) -> list[T]:
        if holder is None:
            return [tracker for tracker in self.all(kind) if tracker.holder is None]
        theirs = self._held.of_holder(kind, holder.key)
        return (
            _in_order(self._visible([each for each in theirs if each.is_in(self.scene)]))
            if theirs
            else []
        )

    def named(self, kind: type[T], name: str) -> list[T]:
        wanted = fold(name)
        return _in_order([each for each in self.unordered(kind) if fold(each.name) == wanted])

    def in_slot(self, tracker: T) -> T | None:
        """The open tracker that has this one's name and holder."""
        slot, kind = tracker.slot, type(tracker)
        is_personal = tracker.holder and tracker.holder.key in slot
        among = self.held(kind, tracker.holder) if is_personal else self.unordered(kind)
        return next((other for other in among if other.slot == slot), None)

    def stored(self, default: T) -> T:
        """For what exists without being made: house rules, a character's Stress."""
        return self.in_slot(default) or default


def _people_in(trackers: list[Tracker]) -> dict[str, Person]:
    return {person.key: person for tracker in trackers for person in tracker.people()}


def _in_order(trackers: list[T]) -> list[T]:
    if len(trackers) > 1:
        trackers.sort(key=lambda t: (t.holder.name if t.holder else "", t.name.casefold(), t.kind))
    return trackers


class Outdated(Refusal):
    """Comes with the tracker's card as it now stands, for one who pressed an older one."""

    def __init__(self, message: str, tracker: Tracker, seen: View) -> None:
        super().__init__(message)
        self.tracker_id, self.seen = tracker.id, seen
