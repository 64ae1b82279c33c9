"""Deleting what was erased, in commits so small that other tables play on between them."""

import asyncio
import json
import logging

from sqlalchemy import delete, not_, select

from bot.store.closed import pages_of_closed
from bot.store.errors import Unavailable
from bot.store.schema import TAKEN, journal, proposals, sweeps, tables, trackers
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


async def _sweep_table(store: Store, table_id: int, pause: float) -> None:
    trackers_swept_to = 0
    while True:
        async with store.transaction() as transaction:
            ledger = await transaction.lock(table_id) or Ledger()
            taken = delete(proposals).filter_by(table_id=table_id, token=TAKEN)
            has_more = bool((await transaction.connection.execute(taken)).rowcount)
            has_more = has_more or await _delete_entries(transaction, table_id, ledger)
            if not has_more and trackers_swept_to == ledger.erased:
                await _finish(transaction, table_id, ledger)
                return
        if not has_more:
            await _delete_closed(store, table_id, ledger.erased, pause)
            trackers_swept_to = ledger.erased
        await asyncio.sleep(pause)


async def _delete_entries(transaction: Transaction, table_id: int, ledger: Ledger) -> bool:
    """Some of them. Returns whether there were any."""
    execute, revision = transaction.connection.execute, journal.c.revision
    staged = select(proposals.c.first_revision, proposals.c.last_revision).filter_by(
        table_id=table_id
    )
    kept = [
        each for each in (ledger.imported, *await execute(staged)) if each and each[0] is not None
    ]
    dead = select(revision).filter_by(table_id=table_id).where(revision <= ledger.erased)
    dead = dead.where(*(not_(revision.between(*each)) for each in kept))
    dead = dead.order_by(revision.desc()).limit(ROWS_AT_ONCE)
    return bool(
        (
            await execute(delete(journal).filter_by(table_id=table_id).where(revision.in_(dead)))
        ).rowcount
    )


async def _delete_closed(store: Store, table_id: int, erased: int, pause: float) -> None:
    async for page in pages_of_closed(store, table_id):
        dead = [key for key, body in page if json.loads(body)["revision"] <= erased]
        async with store.transaction() as transaction:
            await transaction.connection.execute(delete(trackers).where(trackers.c.id.in_(dead)))
        await asyncio.sleep(pause)


async def _finish(transaction: Transaction, table_id: int, ledger: Ledger) -> None:
    execute = transaction.connection.execute
    await execute(delete(sweeps).filter_by(table_id=table_id))
    if 0 < ledger.erased == ledger.revision:  # Purged: an erase would have left an entry.
        await execute(delete(tables).filter_by(id=table_id))
