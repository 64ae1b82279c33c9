"""Take a member's characters, name and words out of a table, for the button Forget me.

What they added to something shared, such as an action's successes, stays.

A tracker is one thing that the table keeps, such as a sheet or a clock, and its `holder` is whom it
belongs to. An `Entry` records one command or button press for `/history`. Each of its `Reversal`s
keeps a tracker as it was `before`, for undo. A `Throw` is the dice that one person rolled in an
entry. The `Ledger` holds the table's lists of members.
"""

import re
from collections.abc import Iterable, Sequence, Set
from typing import Any

from bot.table.journal import Entry, Reversal, Throw
from bot.table.members import Gms
from bot.table.state import Ledger
from bot.table.text import bold
from bot.table.tracker import Tracker
from bot.table.values import MEMBER_TAG, Line, Person, V, leading_line, new_id, rewrite

NAMELESS = "A former player"
FORGOTTEN = f"{bold(NAMELESS)} was part of this entry, and asked to be forgotten."


class MemberEraser:
    """Removes one member from each tracker, ledger and journal entry that is passed to it.

    It searches values by type (`Person`, `Line`, `Throw`, `str`) and not by field name, so a new
    kind of tracker needs no code here.
    """

    def __init__(self, member: int) -> None:
        self.member = member
        # The member's own key has their id in it, so a random one takes its place.
        self._old_key = Person.of_member(member, name="").key
        self._new_key = new_id()
        # `<@123>` or `<@!123>`, whether or not its brackets are escaped.
        self._mention = re.compile(rf"\\?<@!?{member}\\?>")
        # Stored text names a member as `<@123 Name>`.
        self._tag_start = f"<@{member} "

    def erase_from_tracker(self, tracker: Tracker) -> Tracker | None:
        """Return the tracker without the member, or None if it was theirs."""
        if tracker.holder and tracker.holder.member == self.member:
            return None
        if isinstance(tracker, Gms):
            return self._erase_from_gms(tracker)
        remainder = tracker.without_member(self.member)
        if remainder is None:  # It has no use without them, as with a Roll again for them.
            return None
        return self._scrubbed(remainder)

    def _erase_from_gms(self, gms: Gms) -> Gms:
        """End the member's appointment, and any pings that they get as the GM who acted last."""
        appointed = self._others(gms.appointed)
        last_active = gms.last_active
        if last_active and last_active.member == self.member:
            last_active = None
        return gms.but(appointed=appointed, last_active=last_active)

    def erase_from_ledger(self, ledger: Ledger) -> Ledger:
        """Return the ledger without the member in any of its lists."""
        attendances = {}
        for place, attendance in ledger.attendances.items():
            attendances[place] = attendance.without(self.member)
        return ledger.but(
            roster=self._others(ledger.roster),
            attendances=attendances,
            gms_by_role=tuple(gm for gm in ledger.gms_by_role if gm != self.member),
        )

    def erase_from_entry(
        self, entry: Entry, changes: Sequence[Reversal]
    ) -> tuple[Entry, list[Reversal]]:
        """Return an entry, and what undoing it would restore, without the member."""
        holders = _holders_in(changes)
        lines = self._remaining_lines(entry, holders, has_changes=bool(changes))
        erased_entry = self._scrubbed(entry.but(lines=lines))
        if self.member in holders:  # Undoing it would bring back what was forgotten.
            return erased_entry.but(undo_right="nobody"), []

        reversals = []
        for change in changes:
            before = self.erase_from_tracker(change.before) if change.before else None
            reversals.append(change.but(before=before))
        return erased_entry, reversals

    def _remaining_lines(
        self, entry: Entry, holders: Set[int | None], *, has_changes: bool
    ) -> tuple[Line, ...]:
        """Return the entry's lines, without those that may hold the member's words or ratings.

        Stored text does not mark which words are whose, so this goes by whose entry it is:

        - An entry that is only about the member loses its text.
        - An entry in which the member changed only others' or shared trackers keeps its text, with
          their name hidden.
        - Any other entry loses the rows of text that name the member.

        `holders` are the members whose trackers the entry changed.
        """
        is_actor = entry.actor.member == self.member
        has_rolled = any(throw.member == self.member for throw in entry.throws)
        changed_only_their_trackers = holders == {self.member}
        is_all_theirs = changed_only_their_trackers or (is_actor and not has_changes)
        acted_only_on_others = is_actor and self.member not in holders
        main_line = leading_line(entry.lines)  # Its headline, or else its first line.

        lines = []
        for line in entry.lines:
            if line.member == self.member:  # Their note, or something about their sheet.
                continue
            # Keep another member's line, and a lasting fact such as a GM's appointment.
            if line.member or line.survives_undo:
                lines.append(self._with_name_hidden(line))
                continue
            if is_all_theirs:
                continue
            # The details ("words") and small print ("working") of the member's own move or roll
            # may quote their ratings.
            is_explanation = line.part in ("words", "working") and line is not main_line
            if is_explanation and (is_actor or has_rolled):
                continue
            if acted_only_on_others:
                lines.append(self._with_name_hidden(line))
            else:
                lines.append(self._without_their_rows(line))
        lines = [line for line in lines if line.text]

        is_named_in_main_line = self._tag_start in main_line.text
        is_subject_of_anothers_entry = is_named_in_main_line and not is_actor
        if is_all_theirs or is_subject_of_anothers_entry or not lines:
            headline = Line(text=FORGOTTEN, part="verdict", secret=entry.is_secret)
            lines.insert(0, headline)
        return tuple(lines)

    def _with_name_hidden(self, line: Line) -> Line:
        return line.but(text=MEMBER_TAG.sub(self._replacement_for_tag, line.text))

    def _replacement_for_tag(self, tag: re.Match[str]) -> str:
        if int(tag["member"]) == self.member:
            return bold(NAMELESS)
        return tag.group()  # Another member's tag stays as it is.

    def _without_their_rows(self, line: Line) -> Line:
        """Drop each row of the line's text that names the member."""
        rows = [row for row in line.text.split("\n") if self._tag_start not in row]
        return line.but(text="\n".join(rows))

    def _others(self, people: Iterable[Person]) -> tuple[Person, ...]:
        return tuple(person for person in people if person.member != self.member)

    def _scrubbed(self, value: V) -> V:
        """Return a copy with `_scrub_part` applied to everything inside it, at any depth."""
        return rewrite(value, self._scrub_part)

    def _scrub_part(self, part: Any) -> Any:
        """Return one nested value without the member's key, id, name or text."""
        match part:
            case str() if type(part) is str:  # Not a subclass, such as an enum's member.
                if part == self._old_key:
                    return self._new_key
                return self._mention.sub(NAMELESS, part)
            case Person(member=self.member):
                # `rewrite` goes innermost first, so the old key has been replaced already.
                return Person(key=part.key, name=NAMELESS)
            case Line(member=self.member):
                return part.but(text="", member=None, reader=None)
            case Line():
                # A line's `reader` is the one player who may read it if it is secret.
                reader = None if part.reader == self.member else part.reader
                return self._without_their_rows(part).but(reader=reader)
            case Throw(member=self.member):
                return part.but(member=None)
        return part


def _holders_in(changes: Sequence[Reversal]) -> set[int | None]:
    """Return the members who held any of the changed trackers, before or after."""
    holders_after = {change.holder_after for change in changes}
    holders_before = set()
    for change in changes:
        if change.before and change.before.holder:
            holders_before.add(change.before.holder.member)
    return (holders_before | holders_after) - {None}  # None stands for an NPC, or for no holder.
