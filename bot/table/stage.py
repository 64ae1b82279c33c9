"""The scene that a move is made in, and the timers that follow from what it changes."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bot.table.games import Games
from bot.table.holdings import Holdings
from bot.table.journal import Change
from bot.table.scenes import Scene
from bot.table.state import Ledger, State
from bot.table.timers import Pace, Place, Timers
from bot.table.tracker import T, Tracker, View


class Stage(View):
    """The part of a `Table` that keeps other scenes' trackers out of the move's sight."""

    def __init__(self, state: State, now: datetime, games: Games) -> None:
        super().__init__({}, games)
        self.state, self.now = state, now
        self.rearrange(state.trackers)
        self._first_scene = self.scene
        self.timers = Timers(state.ledger.timers, now)

    @property
    def everything(self) -> dict[str, Tracker]:
        """A move sees only its own scene. These are the trackers of all of them."""
        return self._elsewhere | dict(self.trackers.items())

    def rearrange(self, everything: Mapping[str, Tracker]) -> None:
        """Takes all of the table anew, and finds which scene the move is in."""
        self._held, self._elsewhere = Holdings(everything), dict[str, Tracker]()
        scenes = {each.scene for each in self._held.of_kind(Scene)}
        self.scene = next((each for each in self.state.place if each in scenes), None)
        if scenes:
            self._elsewhere = {key: x for key, x in everything.items() if not self._reaches(x)}
            self._held = Holdings({k: x for k, x in everything.items() if k not in self._elsewhere})

    def _reaches(self, tracker: Tracker) -> bool:
        """What is over stays within reach of its own channel, even once the scene has ended."""
        return tracker.is_in(self.scene) or (
            not tracker.is_open and tracker.scene in self.state.place
        )

    def put(self, tracker: T) -> T:
        stamped = self.stamped(tracker, None if tracker.is_shared else self.scene)
        self.trackers[tracker.id] = stamped
        return stamped

    def stamped(self, tracker: T, scene: int | None) -> T:
        return tracker.but(revision=self.state.ledger.revision + 1, scene=scene)

    def remove(self, tracker: Tracker) -> None:
        self.trackers.pop(tracker.id, None)
        self._elsewhere.pop(tracker.id, None)

    @property
    def _entry_scene(self) -> int | None:
        """A move that starts or ends a scene belongs to it."""
        return next((x for x in self.state.place if x in (self._first_scene, self.scene)), None)

    def _retimed(self, ledger: Ledger, changes: Sequence[Change], *, is_move: bool) -> Ledger:
        pace = next(iter(self.unordered(Pace)), None)
        for change in changes:
            if place := self.place_of(change.after or change.either, ledger):
                self.timers.follow(change, pace, place)
        known = self.state.ledger.scenes.get(self.scene or 0)
        is_new_pace = any(type(change.either) is Pace for change in changes)
        if is_new_pace or (is_move and known and not known.home):
            for tracker in self.everything.values():
                is_taken_up = is_new_pace or tracker.scene == self.scene
                if is_taken_up and (place := self.place_of(tracker, ledger)):
                    self.timers.take_up(tracker, pace, place)
        timers = tuple(self.timers)
        return ledger if timers == ledger.timers else ledger.but(timers=timers)

    def place_of(self, tracker: Tracker, ledger: Ledger) -> Place | None:
        """Where its timers speak."""
        if tracker.scene == self.scene:
            return self.state.place
        if tracker.scene is None:
            return Place(self.state.id, self.state.id)
        log = ledger.scenes.get(tracker.scene)
        return Place(tracker.scene, log.home) if log and log.home else None
