"""Gather what a wrap-up or a recap needs from a stretch, that is, a run of recent journal entries.

A wrap-up sums up an evening for the table, and a recap tells one reader what they have missed. They
need to know how trackers stood before, the luckiest and unluckiest rolls, and any clock's sealed
text (a GM's secret until the clock fills) that was made public.

An entry's changes come as `Reversal`s, each with one tracker as it was `before` the entry.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from math import sqrt
from typing import Literal, NamedTuple

from bot.features.clocks.trackers import MAX_SEALED, Clock
from bot.features.tracks.trackers import TrackSet
from bot.table.journal import Entry, Reversal, Throw
from bot.table.text import quote
from bot.table.tracker import Tracker
from bot.table.values import ESCAPED_CHARACTER, Audience, Line

MOST_ENTRIES = 3000
"""How far back a stretch reaches at most."""
QUOTATION = re.compile(r"“(?P<escaped_text>.+)”")
TONES_WORST_FIRST = ("bad", "mixed", "good")

Start = Literal["beginning", "wrap-up", "own entry", "import", "limit"]
"""What a stretch reaches back to: the start of the history, the last wrap-up, the last move of a
recap's reader, imported entries (which do not say what they changed), or `MOST_ENTRIES`."""


class RankedRoll(NamedTuple):
    """A player's roll in any game. Rolls sort by their outcome, and then by their luck."""

    outcome: int
    """The index of its verdict's tone in `TONES_WORST_FIRST`."""
    luck: float
    """How far its dice were above the mean, in standard deviations."""
    verdict: str
    """The line that announced its result."""


class PostedText(NamedTuple):
    """A clock's sealed text that has been made public."""

    text: str
    clock_id: str | None
    """None unless the players know which clock it came from."""


class TrackerBefore(NamedTuple):
    """A tracker as it was before an entry changed it."""

    revision: int
    """The revision of that entry."""
    tracker: Tracker | None
    """None if that entry made it."""


@dataclass
class Stretch:
    """A summary of the entries that an audience may read, which are added from the newest back."""

    audience: Audience
    unranked_members: Collection[int | None]
    """Those whose rolls are never the luckiest or unluckiest, such as the GMs."""
    is_recap: bool
    start: Start = "beginning"
    entry_count: int = 0
    first_entry_at: datetime | None = None
    reaches_wrap_up: bool = False
    """Whether it reaches the last wrap-up. A recap does if its reader has not played since."""
    trackers_before: dict[str, TrackerBefore] = field(default_factory=dict)
    """By id, each changed tracker as it was before all of these entries."""
    trackers_before_unreadable: dict[str, TrackerBefore] = field(default_factory=dict)
    """The same, for the entries in that time that are secret or were made in another scene."""
    track_set_history: dict[str, list[TrackerBefore]] = field(default_factory=dict)
    """By id, the earlier states of a character's tracks (such as HP), one for each entry that
    changed them, newest first."""
    track_set_versions: dict[tuple[str, int], TrackSet] = field(default_factory=dict)
    """By id and revision, every earlier state of a character's tracks, even if it is unreadable."""
    posted_texts: list[PostedText] = field(default_factory=list)
    """Newest first."""
    amended_labels: set[str] = field(default_factory=set)
    """The labels of the entries whose rolls were corrected later, and so are not ranked."""
    best_roll: RankedRoll | None = None
    worst_roll: RankedRoll | None = None

    @property
    def changed_ids(self) -> list[str]:
        """The ids of the trackers that may be news."""
        return list(self.trackers_before | self.trackers_before_unreadable)

    def add_entry(self, revision: int, entry: Entry, changes: Sequence[Reversal]) -> None:
        """Add the next older entry. An entry that was undone is only counted."""
        self.entry_count += 1
        self.first_entry_at = entry.at
        if entry.undone:
            return

        for change in _newsworthy_changes(changes):
            before = change.before
            earlier = TrackerBefore(revision, before)
            self.trackers_before[change.id] = earlier
            # A tracker that the entry made has no `before` to tell its kind by.
            may_be_track_set = before is None or isinstance(before, TrackSet)
            if may_be_track_set:
                self.track_set_history.setdefault(change.id, []).append(earlier)
            self._keep_if_track_set(before)
        self.posted_texts += _texts_posted_by(entry, changes)
        if entry.amends:  # This is the label of an older entry, whose roll it corrects.
            self.amended_labels.add(entry.amends)
        elif entry.label not in self.amended_labels:
            self._rank_roll(entry)

    def add_unreadable_changes(self, revision: int, changes: Sequence[Reversal]) -> None:
        """Add the changes of the next older entry that is secret, or was made elsewhere."""
        for change in _newsworthy_changes(changes):
            self.trackers_before_unreadable[change.id] = TrackerBefore(revision, change.before)
            self._keep_if_track_set(change.before)

    def _keep_if_track_set(self, tracker: Tracker | None) -> None:
        if isinstance(tracker, TrackSet):
            self.track_set_versions[tracker.id, tracker.revision] = tracker

    def _rank_roll(self, entry: Entry) -> None:
        """Keep the entry's verdict if it is a player's best or worst roll so far."""
        rollers = {throw.member for throw in entry.throws}  # A throw is one person's dice.
        if len(rollers) != 1:
            return
        roller = rollers.pop()
        if roller is None or roller in self.unranked_members:
            return
        verdict = _public_verdict(entry, roller)
        if verdict is None:
            return

        outcome = TONES_WORST_FIRST.index(verdict.tone)
        roll = RankedRoll(outcome, _luck(entry.throws), verdict.text)
        # Outcome and luck must agree, since high dice can still fail and low dice can succeed.
        if verdict.tone == "good" and roll.luck > 0:
            if self.best_roll is None or roll > self.best_roll:
                self.best_roll = roll
        elif verdict.tone != "good" and roll.luck < 0:
            if self.worst_roll is None or roll < self.worst_roll:
                self.worst_roll = roll


def _public_verdict(entry: Entry, member: int) -> Line | None:
    """Return the first public line that gives this member's result as good, mixed or bad."""
    member_tag = f"<@{member} "  # A stored line names a member as `<@id Name>`.
    for line in entry.lines:
        is_public_verdict = line.part == "verdict" and not line.secret
        if is_public_verdict and line.tone and line.text.startswith(member_tag):
            return line
    return None


def _newsworthy_changes(changes: Sequence[Reversal]) -> list[Reversal]:
    """Keep the changes to newsworthy trackers, and to new ones, whose kind is not recorded."""
    newsworthy = []
    for change in changes:
        if change.before is None or is_newsworthy(type(change.before)):
            newsworthy.append(change)
    return newsworthy


def _texts_posted_by(entry: Entry, changes: Sequence[Reversal]) -> list[PostedText]:
    """List the sealed texts that an entry made public.

    They are read from the entry's lines. The clocks as they were before would not do, since one
    edit may both give a clock its text and post it.
    """
    changed_clocks = [change.before for change in changes if isinstance(change.before, Clock)]
    if not changed_clocks:
        return []
    posted_texts = []
    for line in entry.lines:
        is_note = line.member is not None  # A member's typed note is in quotation marks too.
        quotation = QUOTATION.fullmatch(line.text)
        if quotation and not line.secret and not is_note:
            text = ESCAPED_CHARACTER.sub(r"\1", quotation["escaped_text"])  # Drop the backslashes.
            posted_texts.append(PostedText(text, _id_of_source_clock(line, changed_clocks)))
    return posted_texts


def _id_of_source_clock(line: Line, changed_clocks: Sequence[Clock]) -> str | None:
    """Return the id of the clock whose text this line posts.

    Return None if that clock is secret, or if the text could have come from several.
    """
    sources = [
        clock for clock in changed_clocks if quote(clock.sealed_text, MAX_SEALED) == line.text
    ]
    if not sources:  # The entry may have sealed the text too, so no clock had it before.
        sources = list(changed_clocks)
    if len(sources) > 1 or sources[0].is_secret:
        return None
    return sources[0].id


def _luck(throws: Sequence[Throw]) -> float:
    """Return how far the sum of all the dice is above its mean, in standard deviations."""
    deviations = []
    variances = []
    for throw in throws:
        mean_of_die = (throw.sides + 1) / 2
        for face in throw.faces:
            deviations.append(face - mean_of_die)
        # A fair die with n sides has a variance of (n² − 1) / 12.
        variances.append(len(throw.faces) * (throw.sides**2 - 1) / 12)
    variance = sum(variances)
    if variance == 0:
        return 0
    return sum(deviations) / sqrt(variance)


def is_newsworthy(kind: type[Tracker]) -> bool:
    """Whether trackers of this kind are listed on the board, and are not short-lived."""
    return kind.board_section is not None and not kind.is_transient
