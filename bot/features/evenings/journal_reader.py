"""Read recent journal entries, newest first, and sum them up in a digest.

The entries that a digest covers are its stretch. Secret entries and those of other scenes are
unreadable: their text is never used, only their changes to trackers.
"""

from collections.abc import Sequence

from bot.features.evenings.digest import Digest
from bot.features.evenings.news import news_of
from bot.features.evenings.stretch import MOST_ENTRIES, Start, Stretch, is_newsworthy
from bot.features.evenings.trackers import last_wrap_up
from bot.interactions.bot import Bot
from bot.store.history import RawEntry, closed_among, newest_first, unreadable_entries_with_changes
from bot.store.request import Request
from bot.store.rows import parse_reversals
from bot.table.journal import Entry, Reversal
from bot.table.members import Away, absences
from bot.table.table import Table
from bot.table.tracker import Kinds
from bot.table.values import PLAYERS


async def read_digest(bot: Bot, request: Request, table: Table, *, is_recap: bool) -> Digest:
    """Digest this scene's journal.

    A wrap-up covers what all players may know, back to the last wrap-up. A recap covers what the
    actor may know, back to their own last move. `slow_jobs.compute` calls a function in a thread.
    """
    store = bot.store
    is_public = not is_recap
    reader = _StretchReader(table, store.kinds, is_recap=is_recap)
    stretch = reader.stretch
    async with bot.slow_jobs.long_job(request):
        async for page in newest_first(store, table, public=is_public, with_changes=True):
            wants_more = await bot.slow_jobs.compute(reader.add_page, page)
            if not wants_more:
                break

        # Unreadable entries are needed for two things. An entry stores only how a character's
        # tracks stood before it, so how they stood after it is in the next entry that changed them,
        # which may be unreadable. And an entry that hid a clock is unreadable.
        if reader.oldest_revision is not None:
            pages = unreadable_entries_with_changes(
                store, table, after=reader.oldest_revision, public=is_public
            )
            async for page in pages:
                wants_more = await bot.slow_jobs.compute(reader.add_unreadable_page, page)
                if not wants_more:
                    break

        # The table has loaded only the trackers in play, so the closed ones come from the store.
        newsworthy_kinds = [name for name, kind in store.kinds.items() if is_newsworthy(kind)]
        missing_ids = [
            tracker_id for tracker_id in stretch.changed_ids if tracker_id not in table.trackers
        ]
        closed_trackers = await closed_among(store, missing_ids, newsworthy_kinds)
        news = await bot.slow_jobs.compute(news_of, stretch, table, closed_trackers)
    return Digest(
        stretch, news, revision=table.state.ledger.revision, last_wrap_up=reader.last_wrap_up
    )


class _StretchReader:
    """Fills a stretch from pages of entries, newest first, and finds where it starts."""

    def __init__(self, table: Table, kinds: Kinds, *, is_recap: bool) -> None:
        self._kinds = kinds
        self._member = table.me.member
        self._has_played = self._member in table.attendance.played
        self._unreadable_count = 0

        self._own_absence_ids = set()
        """The ids of the member's `Away` trackers, present and past."""
        absences_by_member = absences(table)
        if self._member in absences_by_member:
            self._own_absence_ids.add(absences_by_member[self._member].id)

        audience = table.audience if is_recap else PLAYERS
        # A GM's roll is never the luckiest or unluckiest. Whoever wraps up is, or becomes, a GM.
        unranked_members = table.gm_ids | {self._member}
        self.stretch = Stretch(audience, unranked_members, is_recap=is_recap)
        self.last_wrap_up = last_wrap_up(table)
        self.oldest_revision: int | None = None
        """The revision of the oldest entry that was looked at. Later unreadable entries are read
        too. It is never below 0, which leaves out the imported ones."""

    def add_page(self, page: list[RawEntry]) -> bool:
        """Add a page of entries to the stretch, and return whether an older page is needed."""
        for raw_entry in page:
            entry = raw_entry.seen_by(self.stretch.audience)
            if entry is None:  # None of its lines is for this audience.
                continue
            self.oldest_revision = max(raw_entry.revision, 0)  # An imported entry's is negative.
            changes = parse_reversals(raw_entry.changes, self._kinds)
            self._note_own_absences(changes)
            start = self._start_at(raw_entry.revision, entry, changes)
            if start:
                self.stretch.start = start
                return False
            self.stretch.add_entry(raw_entry.revision, entry, changes)
        return True

    def add_unreadable_page(self, page: list[RawEntry]) -> bool:
        """Add the changes of entries that cannot be read here, and return whether to go on."""
        for raw_entry in page:
            entry = Entry.model_validate_json(raw_entry.body)
            if not entry.undone:
                changes = parse_reversals(raw_entry.changes, self._kinds)
                self.stretch.add_unreadable_changes(raw_entry.revision, changes)
        self._unreadable_count += len(page)
        return self._unreadable_count < MOST_ENTRIES

    def _start_at(self, revision: int, entry: Entry, changes: Sequence[Reversal]) -> Start | None:
        """Return why the stretch starts just after this entry, or None if the entry is part of it.

        This also notes when the stretch has reached the last wrap-up.
        """
        stretch = self.stretch
        if revision <= 0:  # Imported entries do not say what they changed.
            return "import"
        if stretch.is_recap and self._is_own_move(entry, changes):
            return "own entry"
        if self.last_wrap_up and revision <= self.last_wrap_up.revision:
            stretch.reaches_wrap_up = True
            # A recap goes on past the wrap-up, unless its reader has no own move to go back to.
            looks_for_own_move = stretch.is_recap and self._has_played
            if not looks_for_own_move:
                return "wrap-up"
        if stretch.entry_count == MOST_ENTRIES:
            return "limit"
        return None

    def _note_own_absences(self, changes: Sequence[Reversal]) -> None:
        for change in changes:
            if isinstance(change.before, Away) and change.before.holder.member == self._member:
                self._own_absence_ids.add(change.id)

    def _is_own_move(self, entry: Entry, changes: Sequence[Reversal]) -> bool:
        """Whether the member made this entry in the course of play.

        Going away and coming back do not count. Nor does what nobody can undo, such as a nudge.
        """
        if entry.actor.member != self._member or entry.undo_right == "nobody":
            return False
        return not any(change.id in self._own_absence_ids for change in changes)
