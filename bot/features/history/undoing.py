"""Finding the entry that `/undo` means, and reversing it."""

from dataclasses import replace

from bot.features.history.searching import labelled, visible
from bot.store import entries
from bot.store.request import Request
from bot.store.store import Store
from bot.table import undo
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.table import Table


async def undo_entry(store: Store, request: Request, label: str | None) -> Played:
    # The search can be long, so it is done before taking the writer's turn.
    table = await store.look(request)
    revision = (
        (await labelled(store, table, label))[0] if label else await _last_standing(store, table)
    )
    async with store.transaction_at(request) as transaction:
        state = transaction.state(request)
        stored = await entries.with_reversals(transaction, state, revision)
        if stored is None or state.id != table.state.id:
            raise Refusal("That entry is no longer at this table.")
        entry, reversals = stored
        await transaction.load([replace(request, needs=tuple(each.id for each in reversals))])
        played = transaction.run(request, lambda table: undo.undo(table, entry, reversals))
        await entries.amend(transaction, state.id, revision, entry.but(undone=True))
        return played


async def _last_standing(store: Store, table: Table) -> int:
    async for revision, entry in visible(store, table, undoable=True, of_all_scenes=False):
        if undo.stands(entry):
            return revision
    raise Refusal("There is nothing to undo here.")
