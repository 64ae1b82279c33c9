"""Sum up a stretch of the journal by comparing each tracker as it was with how it is."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from math import sqrt
from typing import Literal, NamedTuple

from bot.features.evenings.trackers import WrapUp
from bot.table.journal import Entry, Reversal, Throw
from bot.table.seen import Seen
from bot.table.text import count
from bot.table.tracker import Tracker
from bot.table.values import Audience
from bot.table.view import View

MOST_ENTRIES = 3000
OUTCOMES = "bad", "mixed", "good"

Start = Literal["beginning", "wrap-up", "own entry", "import", "limit"]


class RankedRoll(NamedTuple):
    """This is a player's roll, ranked.

    Rolls of any game sort by outcome, and then by their dice.
    """

    outcome: int
    luck: float
    """How far its dice were above the mean, in standard deviations."""
    verdict: str


@dataclass
class Stretch:
    """A stretch sums up the entries that an audience may read, taken in from the newest back."""

    audience: Audience
    gms: Collection[int | None]
    start: Start = "beginning"
    """What it reaches back to."""
    entries: int = 0
    first_at: datetime | None = None
    earliest: dict[str, Tracker | None] = field(default_factory=dict)
    """By id, each changed tracker as it was before all of them. None if it was not there."""
    best: RankedRoll | None = None
    worst: RankedRoll | None = None

    def take(self, entry: Entry, changes: Sequence[Reversal]) -> None:
        """Add the next older entry. One that was undone counts, but has changed nothing."""
        self.entries, self.first_at = self.entries + 1, entry.at
        if entry.undone:
            return
        for change in changes:
            if change.before is None or is_newsworthy(type(change.before)):
                self.earliest[change.id] = change.before
        self._rank(entry)

    def _rank(self, entry: Entry) -> None:
        """Keep the entry's verdict if it is a player's best or worst roll so far."""
        rollers = {throw.member for throw in entry.throws}
        if len(rollers) != 1 or (roller := rollers.pop()) is None or roller in self.gms:
            return
        verdicts = (x for x in entry.lines if x.part == "verdict" and x.tone and not x.secret)
        if verdict := next((x for x in verdicts if x.text.startswith(f"<@{roller} ")), None):
            roll = RankedRoll(OUTCOMES.index(verdict.tone), _luck(entry.throws), verdict.text)
            # A wound can follow a perfect soak, and a success can come of poor dice.
            if verdict.tone == "good" and roll.luck > 0:
                self.best = max(roll, self.best or roll)
            elif verdict.tone != "good" and roll.luck < 0:
                self.worst = min(roll, self.worst or roll)


def _luck(throws: Sequence[Throw]) -> float:
    above = sum(face - (throw.sides + 1) / 2 for throw in throws for face in throw.faces)
    variance = sum(len(throw.faces) * (throw.sides**2 - 1) / 12 for throw in throws)
    return above / sqrt(variance) if variance else 0


def is_newsworthy(kind: type[Tracker]) -> bool:
    return kind.section is not None and not kind.is_passing


class News(NamedTuple):
    """This is one item of a digest: a tracker, and its net change in words."""

    tracker: Tracker
    text: str


def news_of(stretch: Stretch, view: View, closed: Iterable[Tracker]) -> list[News]:
    """Tell each net change, comparing only what the audience could see before and can see now."""
    seen = Seen(view, stretch.audience)
    over = {each.id: each for each in closed}
    told = []
    for key, before in stretch.earliest.items():
        was = seen.filtered(before) if before and before.is_in(view.scene) else None
        now = seen.filtered(over[key]) if key in over else seen.get(Tracker, key)
        if now and not now.is_part_of_sheet and not seen.lists(now):
            continue  # How it stands now is another scene's news.
        if now and is_newsworthy(type(now)):
            told.append(News(now, now.news(was, seen)))
        elif was and was.is_open:
            told.append(News(was, was.farewell(seen)))
    return sorted((each for each in told if each.text), key=_order)


def _order(news: News) -> tuple[bool, str, str]:
    """Put what has ended first, and the rest in the order of the board."""
    return news.tracker.is_open, news.tracker.heading, news.text


class Digest(NamedTuple):
    """A digest holds a stretch of the journal, and the net changes that it made."""

    stretch: Stretch
    news: list[News]
    revision: int
    """The table's revision when it was read."""
    wrap_up: WrapUp | None
    """The last one here."""

    @property
    def reach(self) -> str:
        """Say how far back the digest looks, as in `since the last wrap-up`."""
        stretch = self.stretch
        day = f" (from <t:{int(stretch.first_at.timestamp())}:D>)" if stretch.first_at else ""
        return {
            "wrap-up": "since the last wrap-up",
            "own entry": "since you last acted",
            "beginning": f"since play began here{day}",
            "import": f"since the import{day}",
            "limit": f"in the last {MOST_ENTRIES:,} entries{day}",
        }[stretch.start]

    def rows(self, most: int) -> list[str]:
        """List the changes, and say how many are left out."""
        rows = [f"- {each.text}" for each in self.news[:most]]
        if left_out := len(self.news[most:]):
            rows.append(f"- and {count(left_out, 'more change')}: see `/history`")
        return rows
