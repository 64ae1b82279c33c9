"""Deleting what was erased, in commits so small that other tables play on between them."""

import asyncio
import json
import logging
from typing import NamedTuple

from sqlalchemy import delete, not_, select

from bot.store.closed import pages_of_closed
from bot.store.errors import Unavailable
from bot.store.portions import for_small_commits
from bot.store.schema import journal, proposals, sweeps, tables, trackers
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.table.state import Ledger

log = logging.getLogger(__name__)

ROWS_AT_ONCE = 200


async def sweep(store: Store, pause: float = 0) -> None:
    """Finishes whatever any process began. `pause` leaves SQLite's lock free for another."""
    async with store.sweeping:
        async with store.connection() as connection:
            table_ids = (await connection.scalars(select(sweeps.c.table_id))).all()
        for table_id in table_ids:
            await _sweep_table(store, table_id, pause)
        if table_ids:
            await store.shred()


async def sweep_or_log(store: Store) -> None:
    try:
        await sweep(store)
    except Unavailable as error:
        log.warning("Erased rows stay in the database until the next sweep: %s", error)


class _Marks(NamedTuple):
    """What tells a table's dead rows from the others."""

    erased: int = 0
    reserved: int = 0
    kept: tuple[tuple[int, int], ...] = ()
    """The revisions of the last import, and of one that awaits Confirm."""

    def is_dead(self, revision: int) -> bool:
        """For good: a later import gets revisions below those reserved so far."""
        is_kept = any(first <= revision <= last for first, last in self.kept)
        return self.reserved <= revision <= self.erased and not is_kept


async def _marks(transaction: Transaction, table_id: int) -> _Marks:
    ledger = await transaction.lock(table_id) or Ledger()
    waiting = select(proposals.c.first_revision, proposals.c.last_revision).filter_by(
        table_id=table_id
    )
    found = await transaction.connection.execute(waiting)
    kept = filter(None, [ledger.imported, *found])
    return _Marks(ledger.erased, ledger.reserved, tuple((a, b) for a, b in kept if a is not None))


async def _sweep_table(store: Store, table_id: int, pause: float) -> None:
    """The trackers are gone through again if the marks have moved meanwhile."""
    swept_for = _Marks()
    while True:
        async with store.transaction() as transaction:
            marks = await _marks(transaction, table_id)
            has_more = await _delete_entries(transaction, table_id, marks)
            if not has_more and marks == swept_for:
                await _finish(transaction, table_id, marks)
                return
        if not has_more:
            await _delete_closed(store, table_id, marks, pause)
            swept_for = marks
        await asyncio.sleep(pause)


async def _delete_entries(transaction: Transaction, table_id: int, marks: _Marks) -> bool:
    """Some of them. Returns whether there were any."""
    revision = journal.c.revision
    dead = select(revision).filter_by(table_id=table_id).where(revision <= marks.erased)
    dead = dead.where(*(not_(revision.between(*each)) for each in marks.kept))
    dead = dead.order_by(revision.desc()).limit(ROWS_AT_ONCE)
    deleting = delete(journal).filter_by(table_id=table_id).where(revision.in_(dead))
    return bool((await transaction.connection.execute(deleting)).rowcount)


async def _delete_closed(store: Store, table_id: int, marks: _Marks, pause: float) -> None:
    async for page in pages_of_closed(store, table_id):
        rows = ({"id": key, "body": body} for key, body in page)
        dead = (row for row in rows if marks.is_dead(json.loads(row["body"])["revision"]))
        for some in for_small_commits(dead):
            async with store.transaction() as transaction:
                ids = [row["id"] for row in some]
                await transaction.connection.execute(delete(trackers).where(trackers.c.id.in_(ids)))
            await asyncio.sleep(pause)


async def _finish(transaction: Transaction, table_id: int, marks: _Marks) -> None:
    execute, ledger = transaction.connection.execute, await transaction.lock(table_id)
    await execute(delete(sweeps).filter_by(table_id=table_id))
    # Purged, and not used since: an erase would have left an entry.
    if ledger and 0 < ledger.erased == ledger.revision and not marks.kept:
        await execute(delete(tables).filter_by(id=table_id))
