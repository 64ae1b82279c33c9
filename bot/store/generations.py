"""Replace all that a table holds, by an import or an erase, without holding up other moves.

An import is written as a new generation of the table, in small commits, and nobody can see it yet.
One more commit switches the table to it. A sweep then deletes the old one, in small commits too.

A generation is a random number on each row of `trackers` and `journal`. Only the rows that have
their table's current number are shown. `sweeps` lists the generations that are still to be deleted.
"""

import asyncio
import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import Column, delete, exists, select, update

from bot.store import chunks
from bot.store.errors import Unavailable
from bot.store.request import Request
from bot.store.rows import Row, members_of_rows, tracker_row
from bot.store.schema import journal, presence, proposals, sweeps, tables, trackers
from bot.store.store import Store
from bot.store.tables import random_id
from bot.store.transaction import Transaction
from bot.table.state import Ledger
from bot.table.tracker import Tracker
from bot.table.values import new_id

log = logging.getLogger(__name__)


class Proposal(NamedTuple):
    """An import or an erase that waits for Confirm. A table has at most one."""

    body: str | None
    """The JSON of all that is imported apart from trackers and entries, or None for an erase.

    It is stored in the column `archive`.
    """
    generation: int
    """The generation of its rows."""


async def propose(
    store: Store,
    request: Request,
    body: str | None,
    imported_trackers: Sequence[Row] = (),
    imported_entries: Sequence[Row] = (),
    named_members: Iterable[int] = (),
) -> str | None:
    """Write a proposal and its rows as a new generation, and return the token for Confirm.

    Return None if a newer proposal took its place meanwhile. `body` is None for an erase, and the
    entries come oldest first.
    """
    token = new_id()
    generation = random_id()
    async with store.transaction_at(request) as transaction:
        table_id = transaction.table_id(request)
        await drop_proposal(transaction, table_id)
        # Saving the ledger, unchanged, gives even a new table its row in `tables`. Without that, a
        # purge (which deletes a table for good) would not find the proposal.
        state = transaction.state(request)
        transaction.set_ledger(state, state.ledger)
        generation_key: Row = {"table_id": table_id, "generation": generation}
        await transaction.put(proposals, [{**generation_key, "token": token, "archive": body}])
        transaction.note_presence(table_id, named_members)  # So that Forget me finds this table.

    entry_rows = _numbered_entry_rows(imported_entries, generation_key)
    if not await _write_unless_dropped(store, table_id, token, journal, entry_rows):
        return None
    tracker_rows = (row | generation_key for row in imported_trackers)
    if not await _write_unless_dropped(store, table_id, token, trackers, tracker_rows):
        return None
    return token


def _numbered_entry_rows(history: Sequence[Row], generation_key: Row) -> Iterator[Row]:
    # Negative revisions put the imported entries before all that the table will write.
    for revision, row in enumerate(history, start=-len(history)):
        yield {**row, **generation_key, "revision": revision}


async def _write_unless_dropped(
    store: Store, table_id: int, token: str, sql_table: sqlalchemy.Table, rows: Iterable[Row]
) -> bool:
    """Write a proposal's rows in small commits. Stop and return False if it has been dropped."""
    for chunk in chunks.in_chunks(rows, _characters_in):
        async with store.transaction() as transaction:
            if not await is_proposal_waiting(transaction, table_id, token):
                return False
            await transaction.put(sql_table, chunk)
    return True


def _characters_in(row: Row) -> int:
    return sum(len(value) for value in row.values() if isinstance(value, str))


async def find_proposal(store: Store, table_id: int, token: str) -> Proposal | None:
    """Return the table's proposal, if it still has this token."""
    query = select(proposals.c.archive, proposals.c.generation).filter_by(
        table_id=table_id, token=token
    )
    async with store.connection() as connection:
        result = await connection.execute(query)
        row = result.first()
    if row is None:
        return None
    return Proposal(body=row.archive, generation=row.generation)


async def is_proposal_waiting(transaction: Transaction, table_id: int, token: str) -> bool:
    """Lock the table's proposal for this transaction, and return whether it has this token."""
    query = select(proposals.c.token).filter_by(table_id=table_id).with_for_update()
    current_token = await transaction.connection.scalar(query)
    return bool(current_token == token)


async def drop_proposal(transaction: Transaction, table_id: int) -> None:
    """Drop the table's proposal, if it has one, and leave its rows to the sweep."""
    statement = delete(proposals).filter_by(table_id=table_id).returning(proposals.c.generation)
    generation = await transaction.connection.scalar(statement)
    if generation:
        await transaction.put(sweeps, [{"table_id": table_id, "generation": generation}])


async def switch(
    transaction: Transaction,
    table_id: int,
    ledger: Ledger,
    generation: int | None = None,
    permanent: Sequence[Tracker] = (),
) -> None:
    """Switch a locked table to its proposal's `generation` or, if None, to a new, empty one.

    The `permanent` trackers, such as the list of GMs, move to the new generation. The sweep deletes
    the rest of the old one.
    """
    connection = transaction.connection
    if not generation:
        generation = random_id()
    await transaction.write_ledger(table_id, ledger)

    old_generation = await connection.scalar(select(tables.c.generation).filter_by(id=table_id))
    await transaction.put(sweeps, [{"table_id": table_id, "generation": old_generation}])
    await connection.execute(update(tables).filter_by(id=table_id).values(generation=generation))

    # Delete the confirmed proposal directly, since `drop_proposal` would have its rows swept, and
    # they are now the table's. Then drop any other proposal.
    await connection.execute(delete(proposals).filter_by(table_id=table_id, generation=generation))
    await drop_proposal(transaction, table_id)

    # `presence` lists the members whom the table names, so it starts afresh too.
    await connection.execute(delete(presence).filter_by(table_id=table_id))
    generation_key = {"table_id": table_id, "generation": generation}
    permanent_rows = [tracker_row(tracker) | generation_key for tracker in permanent]
    # In a row that exists already, this changes only the generation.
    await transaction.put(trackers, permanent_rows, replacing=("generation",))
    transaction.note_presence(table_id, members_of_rows(*permanent_rows))


async def sweep(store: Store, pause: float = 0) -> None:
    """Delete the rows of every generation in `sweeps`, whichever process put it there.

    `pause` is the seconds between commits, in which another process can use the database.
    """
    async with store.sweep_lock:
        async with store.connection() as connection:
            result = await connection.execute(select(sweeps))
            old_generations = result.all()
        for table_id, generation in old_generations:
            # The linter takes this loop for polling, but each turn deletes rows.
            while await _delete_some(store, table_id, generation):  # noqa: ASYNC110
                await asyncio.sleep(pause)
        if old_generations:
            await store.empty_write_ahead_log()  # SQLite's log still holds the deleted rows.


async def sweep_or_log(store: Store) -> None:
    """Sweep, and only log it if the database is unavailable."""
    try:
        await sweep(store)
    except Unavailable as error:
        log.warning("Erased rows stay in the database until the next sweep: %s", error)


async def _delete_some(store: Store, table_id: int, generation: int) -> bool:
    """Delete a few rows of the generation in one commit, and return whether there may be more."""
    generation_key = {"table_id": table_id, "generation": generation}
    async with store.transaction() as transaction:
        lock_sweep = select(sweeps).filter_by(**generation_key).with_for_update()
        result = await transaction.connection.execute(lock_sweep)
        if result.first() is None:
            return False  # Another process has finished it.

        if await _delete_chunk(transaction, journal.c.revision, generation_key):
            return True
        if await _delete_chunk(transaction, trackers.c.id, generation_key):
            return True

        await transaction.connection.execute(delete(sweeps).filter_by(**generation_key))
        await _delete_table_if_purged(transaction, table_id)
        return False


async def _delete_chunk(
    transaction: Transaction, key_column: Column[Any], generation_key: Row
) -> int:
    """Delete some of a generation's rows from the SQL table of `key_column`. Return how many."""
    keys = select(key_column).filter_by(**generation_key).limit(chunks.ROWS_AT_ONCE)
    statement = delete(key_column.table).filter_by(**generation_key).where(key_column.in_(keys))
    result = await transaction.connection.execute(statement)
    return result.rowcount


async def _delete_table_if_purged(transaction: Transaction, table_id: int) -> None:
    """Delete a purged table's row in `tables`, unless it was used again or has rows left."""
    ledger = await transaction.lock_table(table_id)
    if ledger != Ledger():  # A purge leaves an empty ledger.
        return
    has_sweep = exists().where(sweeps.c.table_id == table_id)
    has_proposal = exists().where(proposals.c.table_id == table_id)
    await transaction.connection.execute(
        delete(tables).filter_by(id=table_id).where(~has_sweep, ~has_proposal)
    )
