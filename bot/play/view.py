"""Reading a table's trackers."""

from collections.abc import Mapping
from typing import TypeVar

from bot.play.text import fold
from bot.play.tracker import Tracker
from bot.play.values import Audience, Person

T = TypeVar("T", bound=Tracker)


class View:
    def __init__(self, trackers: Mapping[str, Tracker]) -> None:
        self.trackers = dict(trackers)

    def seen_by(self, audience: Audience) -> "View":
        """The only way by which state reaches a card."""
        seen = (tracker.seen_by(audience) for tracker in self.trackers.values())
        return View({tracker.id: tracker for tracker in seen if tracker})

    def all(self, kind: type[T]) -> list[T]:
        found = [t for t in self.trackers.values() if isinstance(t, kind) and t.is_open]
        return sorted(found, key=lambda t: (t.holder.name if t.holder else "", t.name.casefold()))

    def get(self, kind: type[T], tracker_id: str | None) -> T | None:
        tracker = self.trackers.get(tracker_id or "")
        return tracker if isinstance(tracker, kind) else None

    def held(self, kind: type[T], holder: Person | None) -> list[T]:
        key = holder.key if holder else None
        return [t for t in self.all(kind) if (t.holder.key if t.holder else None) == key]

    def named(self, kind: type[T], name: str) -> list[T]:
        wanted = fold(name)
        return [tracker for tracker in self.all(kind) if fold(tracker.name) == wanted]

    def in_slot(self, tracker: T) -> T | None:
        """The open tracker that has this one's name and holder."""
        slot = tracker.slot
        return next((other for other in self.all(type(tracker)) if other.slot == slot), None)

    def stored(self, default: T) -> T:
        """For what exists without being made: house rules, a character's Stress."""
        return self.in_slot(default) or default
