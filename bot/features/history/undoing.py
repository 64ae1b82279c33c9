"""Finding the entry that `/undo` means, and reversing it."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.history.searching import labelled
from bot.store import entries
from bot.store.entries import Found, newest_first
from bot.store.store import Store
from bot.store.transaction import Request
from bot.table import undo
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.table import Table


async def undo_entry(store: Store, request: Request, label: str | None) -> Played:
    # The search can be long, so it is done before taking the writer's turn.
    async with store.reading(request) as (connection, table):
        search = labelled(connection, table, label) if label else _last_standing(connection, table)
        where = table.state.id, (await search).revision
    async with store.transaction() as transaction:
        await transaction.load([request])  # for its locks
        stored = await entries.with_changes(transaction, *where)
        if stored is None or transaction.state(request).id != table.state.id:
            raise Refusal("That entry is no longer at this table.")
        entry, changes = stored
        await transaction.load([replace(request, needs=tuple(change.id for change in changes))])
        played = transaction.run(request, lambda table: undo.undo(table, entry, changes))
        await entries.amend(transaction, *where, entry.but(undone=True))
        return played


async def _last_standing(connection: AsyncConnection, table: Table) -> Found:
    async for found in newest_first(connection, table):
        if undo.stands(found.entry):
            return found
    raise Refusal("There is nothing to undo here.")
