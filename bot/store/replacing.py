"""Replacing all that a table holds, without holding up the writer.

An import's history is laid ready in small commits, where no reader looks. One more small commit
then switches the table to it, and `sweeping` deletes what was there before.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.parsing import members_in
from bot.store.request import Request
from bot.store.schema import TAKEN, journal, presence, proposals, sweeps, trackers
from bot.store.statements import Row
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.table.holdings import Holdings
from bot.table.state import Ledger
from bot.table.values import new_id

ROWS_AT_ONCE, CHARACTERS_AT_ONCE = 500, 500_000


class Proposal(NamedTuple):
    body: str | None
    """None for an erase."""
    imported: tuple[int, int] | None


async def propose(
    store: Store,
    request: Request,
    body: str | None,
    history: Sequence[tuple[str, str]] = (),
    named: Iterable[int] = (),
    token: str | None = None,
) -> str | None:
    """`history` is labels with their entries, oldest first.

    Returns the token for Confirm, or None if a newer proposal took its place meanwhile.
    """
    token = token or new_id()
    async with store.transaction() as transaction:
        await transaction.load([request])
        state = transaction.state(request)
        transaction.set_ledger(state, state.ledger)  # so that it has a row
        first = await _lowest_revision(transaction, state.id) - len(history)
        row = {
            "token": token,
            "archive": body,
            "first_revision": first,
            "last_revision": first + len(history) - 1,
        }
        await transaction.put(proposals, [{"table_id": state.id, **row}], *row)
        await mark_for_sweeping(transaction, state.id)
        transaction.note_presence(state.id, named)
    for rows in _in_batches(state.id, first, history):
        async with store.transaction() as transaction:
            await transaction.lock(state.id)
            if not await _is_waiting(transaction.connection, state.id, token):
                return None
            await transaction.put(journal, rows)
    return token


async def _lowest_revision(transaction: Transaction, table_id: int) -> int:
    stored = select(func.min(journal.c.revision)).filter_by(table_id=table_id)
    reserved = select(proposals.c.first_revision).filter_by(table_id=table_id)
    return min(0, *[await transaction.connection.scalar(each) or 0 for each in (stored, reserved)])


def _in_batches(
    table_id: int, first: int, history: Sequence[tuple[str, str]]
) -> Iterator[list[Row]]:
    rows: list[Row] = []
    size = 0
    for revision, (label, entry) in enumerate(history, first):
        rows.append(
            {
                "table_id": table_id,
                "revision": revision,
                "label": label,
                "entry": entry,
                "changes": "[]",
            }
        )
        size += len(entry)
        if len(rows) == ROWS_AT_ONCE or size > CHARACTERS_AT_ONCE:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


async def _is_waiting(connection: AsyncConnection, table_id: int, token: str) -> bool:
    found = select(proposals.c.token).filter_by(table_id=table_id, token=token)
    return await connection.scalar(found) is not None


async def proposed(store: Store, table_id: int, token: str) -> Proposal | None:
    async with store.connection() as connection:
        rows = await connection.execute(select(proposals).filter_by(table_id=table_id, token=token))
    if (row := rows.one_or_none()) is None:
        return None
    return Proposal(
        row.archive, None if row.first_revision is None else (row.first_revision, row.last_revision)
    )


async def take(transaction: Transaction, table_id: int, token: str) -> bool:
    """Whether the proposal was still there."""
    await mark_for_sweeping(transaction, table_id)
    taking = update(proposals).filter_by(table_id=table_id, token=token).values(token=TAKEN)
    return bool((await transaction.connection.execute(taking)).rowcount)


async def mark_for_sweeping(transaction: Transaction, table_id: int) -> None:
    await transaction.put(sweeps, [{"table_id": table_id}])


async def restart(
    transaction: Transaction,
    table_id: int,
    ledger: Ledger,
    lasting: Holdings,
    named: Iterable[int] = (),
) -> None:
    """Leaves only the `lasting` trackers, and the history that the ledger calls imported."""
    execute = transaction.connection.execute
    await execute(delete(presence).filter_by(table_id=table_id))
    still_open = update(trackers).filter_by(table_id=table_id, is_open=True)
    # Closing is quick, and the sweep deletes them with the rest.
    await execute(still_open.where(trackers.c.id.not_in(list(lasting))).values(is_open=False))
    await mark_for_sweeping(transaction, table_id)
    kept = (tracker.model_dump_json() for tracker in lasting.values())
    transaction.note_presence(table_id, {*named, *members_in(*kept)})
    transaction.set_table(table_id, ledger.but(erased=ledger.revision), lasting)
