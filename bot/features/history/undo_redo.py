"""Find the entry that `/undo` or Redo means, and reverse it.

An entry's label is the number that members see, and its revision is its key in the store. Its
reversals hold the trackers that it changed, as they were before.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.features.history.entry_search import find_by_label, visible_entries
from bot.store import history
from bot.store.request import Request
from bot.store.store import Store
from bot.table import undo
from bot.table.journal import Entry, Reversal
from bot.table.refusal import Refusal
from bot.table.state import MoveResult
from bot.table.table import Table
from bot.table.undo import GONE, Blocked, Redoable


async def undo_entry(
    store: Store, request: Request, *, label: str | None = None, revision: int | None = None
) -> MoveResult:
    """Undo the entry with that label or revision, or else the last one that can be undone."""
    # The search can be long, so it runs outside any transaction and holds up nobody else. This lock
    # only keeps the member's own commands in order.
    async with store.locks.of(request.actor_key):
        table = await store.read_table(request)
        if label:
            revision, _ = await find_by_label(store, table, label)
        if revision is None:
            revision = await _last_undoable_revision(store, table)
        try:
            return await _reverse(store, request, table, revision, undo.undo)
        except Blocked as blocked:
            later_entry = await find_blocking_entry(store, table, blocked)
            if later_entry is None:
                raise
            raise Refusal(blocked.message_naming(later_entry)) from None


async def redo_entry(store: Store, request: Request, undone: Redoable) -> MoveResult:
    """Bring back the entry that a Redo button names."""
    async with store.locks.of(request.actor_key):
        table = await store.read_table(request)
        async for revision, entry in visible_entries(store, table, label=undone.label):
            # After an erase or an import, another entry can have the same label.
            is_same_entry = Redoable.of(entry) == undone
            if is_same_entry:
                return await _reverse(store, request, table, revision, undo.redo)
    raise Refusal(GONE)


async def _reverse(
    store: Store,
    request: Request,
    searched_table: Table,
    revision: int,
    undo_or_redo: Callable[[Table, Entry, Sequence[Reversal]], None],
) -> MoveResult:
    """Undo or redo the entry at a revision. Store new reversals, so that it can be switched back.

    `searched_table` is the table as it was when the revision was found. If an import or an erase
    (a new `generation`) or a link (another `id`) has replaced it since, the revision would belong
    to some other entry, so this refuses.
    """
    async with store.transaction_at(request) as transaction:
        state = transaction.state(request)
        searched_state = searched_table.state
        if state.id != searched_state.id or state.generation != searched_state.generation:
            raise Refusal(GONE)

        entry, reversals = await history.read_entry_and_reversals(transaction, state, revision)
        # A closed tracker is loaded only if the request asks for it.
        tracker_ids = tuple(reversal.id for reversal in reversals)
        await transaction.load([replace(request, closed_ids_to_load=tracker_ids)])

        def move(table: Table) -> None:
            undo_or_redo(table, entry, reversals)

        result = transaction.run(request, move)

        # Undo never touches a permanent tracker, such as the list of GMs.
        new_reversals = [
            Reversal.of(change) for change in result.changes if not change.is_permanent
        ]
        reversed_entry = entry.but(undone=not entry.undone)
        await history.rewrite_entry(transaction, state, revision, reversed_entry, new_reversals)
        return result


async def _last_undoable_revision(store: Store, table: Table) -> int:
    """Find the newest entry that can be undone in this channel and this scene."""
    # Without these two filters, a GM would also get the entries of other scenes and channels.
    entries_from_here = visible_entries(
        store, table, undoable=True, of_all_scenes=False, of_this_channel=True
    )
    async for revision, entry in entries_from_here:
        # `undoable=True` tested the stored entry. This tests the part that the actor may see.
        if entry.is_undoable:
            return revision
    raise Refusal("There is nothing to undo here.")


async def find_blocking_entry(store: Store, table: Table, blocked: Blocked) -> Entry | None:
    """Find the later entry that changed the same tracker, if the actor may read it."""
    if blocked.changed_at is None:
        # The later entry removed the tracker, so there is no revision to go by. Search for the
        # entries that changed a tracker with its id.
        candidates = visible_entries(store, table, changing=blocked.tracker_id, undoable=True)
    else:  # `changed_at` is the revision of the entry that last changed the tracker.
        candidates = visible_entries(store, table, revision=blocked.changed_at)

    newest = await anext(candidates, None)
    if newest is None:
        return None
    _, entry = newest
    if entry.label == blocked.label:  # The search found only the entry that was to be undone.
        return None
    return entry
