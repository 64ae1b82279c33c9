"""Forget me: a member's characters, seats, name and notes leave a table. Tallies stand."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from bot.play.journal import Change, Entry, Throw
from bot.play.rewrite import V, people_in, rewrite
from bot.play.state import Gms, Ledger
from bot.play.tracker import Tracker
from bot.play.values import Line, Person, Value, new_id

NAMELESS = "A former player"


class Forgetting:
    """Show it all of a table with `learn`, then pass each part through it."""

    def __init__(self, member: int) -> None:
        self._member = member
        self._names = {f"<@{member}>"}
        self._keys: dict[str, str] = {}

    def learn(self, values: Iterable[Value]) -> None:
        people = people_in(tuple(values))
        self._names |= {str(person) for person in people if person.member == self._member}

    def concerns(self, stored: str) -> bool:
        """A quick look at JSON, so that most of a long history need not be parsed."""
        marks = (json.dumps(name, ensure_ascii=False)[1:-1] for name in self._names)
        return str(self._member) in stored or any(mark in stored for mark in marks)

    def tracker(self, tracker: Tracker) -> Tracker | None:
        if self._holds(tracker):
            return None
        if isinstance(tracker, Gms):
            seats = self._others(tracker.seats)
            return tracker.but(seats=seats, last=tracker.last if tracker.last in seats else None)
        return self._scrubbed(tracker)

    def ledger(self, ledger: Ledger) -> Ledger:
        return ledger.but(roster=self._others(ledger.roster))

    def entry(self, entry: Entry, changes: Sequence[Change]) -> tuple[Entry, list[Change]]:
        if any(self._holds(change.before) or self._holds(change.after) for change in changes):
            # Undoing it would bring back what was forgotten.
            entry, changes = entry.but(undo="nobody"), []
        return self._scrubbed(entry), [self._scrubbed(change) for change in changes]

    def _others(self, people: Iterable[Person]) -> tuple[Person, ...]:
        return tuple(person for person in people if person.member != self._member)

    def _holds(self, tracker: Tracker | None) -> bool:
        return bool(tracker and tracker.holder and tracker.holder.member == self._member)

    def _scrubbed(self, value: V) -> V:
        return rewrite(value, self._scrub)

    def _scrub(self, part: Any) -> Any:
        if isinstance(part, Person) and part.member == self._member:
            return Person(key=self._keys.setdefault(part.key, new_id()), name=NAMELESS)
        if isinstance(part, Throw) and part.member == self._member:
            return part.but(member=None)
        if not isinstance(part, Line):
            return part
        if part.member == self._member:
            return part.but(text="", member=None, reader=None)
        text = part.text
        for name in self._names:  # A person is always written in bold, which users' text never is.
            text = text.replace(name, f"**{NAMELESS}**")
        return part.but(text=text, reader=None if part.reader == self._member else part.reader)
