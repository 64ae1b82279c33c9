"""Forget me: a member's characters, seats, name and notes leave a table. Tallies stand."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from bot.table.journal import Entry, Reversal, Throw
from bot.table.rewrite import V, rewrite
from bot.table.state import Gms, Ledger
from bot.table.text import bold
from bot.table.tracker import Tracker
from bot.table.values import TAG, Line, Person, new_id

NAMELESS = "A former player"


class Forgetting:
    """Pass each part of a table through one of these."""

    def __init__(self, member: int) -> None:
        self.member = member
        self._keys: dict[str, str] = {}

    def tracker(self, tracker: Tracker) -> Tracker | None:
        if self._holds(tracker):
            return None
        if isinstance(tracker, Gms):
            seats = self._others(tracker.seats)
            return tracker.but(seats=seats, last=tracker.last if tracker.last in seats else None)
        return self._scrubbed(tracker)

    def ledger(self, ledger: Ledger) -> Ledger:
        return ledger.but(roster=self._others(ledger.roster))

    def entry(self, entry: Entry, changes: Sequence[Reversal]) -> tuple[Entry, list[Reversal]]:
        if any(self._holds(change.before) or change.member == self.member for change in changes):
            # Undoing it would bring back what was forgotten.
            entry, changes = entry.but(undo="nobody"), []
        return self._scrubbed(entry), [self._scrubbed(change) for change in changes]

    def _others(self, people: Iterable[Person]) -> tuple[Person, ...]:
        return tuple(person for person in people if person.member != self.member)

    def _holds(self, tracker: Tracker | None) -> bool:
        return bool(tracker and tracker.holder and tracker.holder.member == self.member)

    def _scrubbed(self, value: V) -> V:
        return rewrite(value, self._scrub)

    def _scrub(self, part: Any) -> Any:
        if isinstance(part, Person) and part.member == self.member:
            return Person(key=self._keys.setdefault(part.key, new_id()), name=NAMELESS)
        if isinstance(part, Throw) and part.member == self.member:
            return part.but(member=None)
        if not isinstance(part, Line):
            return part
        if part.member == self.member:
            return part.but(text="", member=None, reader=None)
        text = TAG.sub(
            lambda tag: bold(NAMELESS) if int(tag["member"]) == self.member else tag[0], part.text
        )
        text = re.sub(rf"\\?<@!?{self.member}\\?>", bold(NAMELESS), text)  # a bare or typed mention
        return part.but(text=text, reader=None if part.reader == self.member else part.reader)
