"""What a table keeps. Undo, the board, export and secrecy rely on these two classes alone."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple, Self, TypeVar

from pydantic import Field

from bot.table.games import NO_GAMES, Games
from bot.table.holdings import Holdings
from bot.table.refusal import Refusal
from bot.table.rewrite import rewrite
from bot.table.text import bold, fold
from bot.table.values import Audience, Count, Person, Snowflake, Value, Words, new_id


class Quota(NamedTuple):
    most: int
    what: str


class Wait(NamedTuple):
    """Someone's turn. They are pinged when a wait appears that was not there before."""

    person: Person | None
    """None for a GM."""
    what: str


class Tracker(Value):
    kind: str
    id: str = Field(default_factory=new_id, pattern="^[0-9a-f]{16}$")
    revision: Count = 0
    """The journal entry that last changed it."""
    name: Words = ""
    holder: Person | None = None
    """Whose it is. It goes when they do."""
    scene: Snowflake | None = None
    """The channel of the scene that it belongs to. `Table.put` sets it."""

    noun: ClassVar[str] = "tracker"
    how_to_start: ClassVar[str] = ""
    section: ClassVar[str | None] = None
    """Its heading on the board, if it belongs there."""
    quota: ClassVar[Quota | None] = Quota(200, "open trackers")
    lasting: ClassVar[bool] = False
    """Left as it is by undo, export, import and erase."""

    @property
    def is_open(self) -> bool:
        """A closed tracker is stored, but loaded only for a button or an undo that names it."""
        return True

    @property
    def is_shared(self) -> bool:
        """Every scene has it. Otherwise it stays in the one where it was made."""
        return False

    @property
    def period(self) -> int | None:
        """Seconds after which it falls due, again and again."""
        return None

    @property
    def is_exported(self) -> bool:
        return self.is_open and not self.lasting

    @property
    def is_imposed(self) -> bool:
        """Its holder cannot be rid of it without a GM, not even by deleting the character."""
        return False

    @property
    def slot(self) -> tuple[str, ...]:
        """No two open trackers of a scene share one."""
        return self.kind, self.holder.key if self.holder else "", fold(self.name)

    @property
    def namesakes(self) -> tuple[str, ...]:
        """What it shares with those that a GM could not tell it from. Usually its slot."""
        return self.slot

    def seen_by(self, audience: Audience) -> Self | None:
        """With its secrets removed; None if its very existence is one."""
        return self

    def summary(self, view: "View") -> str:
        """Its state in one line, for the board and for undo. Empty if there is nothing to say."""
        return ""

    def people(self) -> list[Person]:
        """Whom it makes known at the table, so that they can be named."""
        return [self.holder] if self.holder else []

    def handed(self, old: Person, who: Person) -> Self:
        """With `who` wherever it names `old`."""
        return rewrite(self, lambda x: who if isinstance(x, Person) and x.key == old.key else x)

    def merged(self, other: Self) -> Self | None:
        """One in place of two, when handing over has put both in one slot. None if it cannot be."""
        return None

    def waits(self) -> list[Wait]:
        return []

    def is_in(self, scene: int | None) -> bool:
        return self.scene == scene or self.is_shared

    def __str__(self) -> str:
        return bold(self.name)


T = TypeVar("T", bound=Tracker)


class View:
    """A table's trackers, for reading."""

    def __init__(
        self, trackers: Mapping[str, Tracker], games: Games = NO_GAMES, scene: int | None = None
    ) -> None:
        self._held, self.games, self.scene = Holdings(trackers), games, scene
        self.shows_secrets = True

    @property
    def trackers(self) -> Holdings:
        return self._held

    def seen_by(self, audience: Audience) -> "View":
        """The only way by which state reaches a card."""
        return _Seen(self, audience)

    def all(self, kind: type[T]) -> list[T]:
        found = self.unordered(kind)
        return _in_order(found) if len(found) > 1 else found

    def unordered(self, kind: type[T]) -> list[T]:
        return self._visible(self._held.of_kind(kind))

    def _visible(self, trackers: Iterable[T]) -> list[T]:
        return [tracker for tracker in trackers if tracker.is_open]

    def get(self, kind: type[T], tracker_id: str | None) -> T | None:
        tracker = self._held.find(tracker_id)
        return tracker if isinstance(tracker, kind) else None

    def people(self) -> list[Person]:
        """Everyone who holds something or takes part in it."""
        found: dict[str, Person] = {}
        for tracker in self._held.values():
            if tracker.holder and tracker.holder.key in found:  # What is held names no one else.
                continue
            if [person for person in tracker.people() if person.key not in found]:
                found |= {x.key: x for seen in self._visible([tracker]) for x in seen.people()}
        return list(found.values())

    def held(self, kind: type[T], holder: Person | None) -> list[T]:
        return _in_order(self._visible(self._held.of_holder(kind, holder.key if holder else None)))

    def named(self, kind: type[T], name: str) -> list[T]:
        wanted = fold(name)
        return _in_order(
            tracker for tracker in self.unordered(kind) if fold(tracker.name) == wanted
        )

    def in_slot(self, tracker: T) -> T | None:
        """The open tracker that has this one's name and holder."""
        slot, kind = tracker.slot, type(tracker)
        is_personal = tracker.holder and tracker.holder.key in slot
        among = self.held(kind, tracker.holder) if is_personal else self.unordered(kind)
        return next((other for other in among if other.slot == slot), None)

    def stored(self, default: T) -> T:
        """For what exists without being made: house rules, a character's Stress."""
        return self.in_slot(default) or default


def _in_order(trackers: Iterable[T]) -> list[T]:
    return sorted(
        trackers, key=lambda t: (t.holder.name if t.holder else "", t.name.casefold(), t.kind)
    )


class _Seen(View):
    """Filters only what is asked for, so a command pays nothing for trackers it leaves alone."""

    def __init__(self, whole: View, audience: Audience) -> None:
        super().__init__(whole.trackers, whole.games, whole.scene)
        self._audience, self.shows_secrets = audience, audience.gm and whole.shows_secrets

    @property
    def trackers(self) -> Holdings:
        seen = (tracker.seen_by(self._audience) for tracker in self._held.values())
        return Holdings({tracker.id: tracker for tracker in seen if tracker})

    def _visible(self, trackers: Iterable[T]) -> list[T]:
        seen = (tracker.seen_by(self._audience) for tracker in trackers if tracker.is_open)
        return [tracker for tracker in seen if tracker]

    def get(self, kind: type[T], tracker_id: str | None) -> T | None:
        tracker = super().get(kind, tracker_id)
        return tracker.seen_by(self._audience) if tracker else None


class Outdated(Refusal):
    """Comes with the tracker's card as it now stands, for one who pressed an older one."""

    def __init__(self, message: str, tracker: Tracker, seen: View) -> None:
        super().__init__(message)
        self.tracker_id, self.seen = tracker.id, seen
