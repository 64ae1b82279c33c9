"""Replacing all that a table holds, without holding up the writer.

An import's entries and trackers are laid ready in small commits, under revisions that are not the
table's yet, so no reader looks at them. One more small commit then switches the table to them,
and `sweeping` deletes what was there before.
"""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import delete, select, update

from bot.store.parsing import Parsed, members_in
from bot.store.portions import for_small_commits
from bot.store.request import Request
from bot.store.schema import journal, presence, proposals, sweeps, trackers
from bot.store.store import Store
from bot.store.transaction import Transaction, tracker_row
from bot.table.state import Ledger
from bot.table.tracker import Tracker
from bot.table.values import new_id

NO_TABLE = Parsed()


class Proposal(NamedTuple):
    body: str | None
    """None for an erase."""
    imported: tuple[int, int] | None


async def propose(
    store: Store,
    request: Request,
    body: str | None,
    brought: Iterable[Tracker] = (),
    history: Sequence[tuple[str, str]] = (),
    named: Iterable[int] = (),
    instead_of: str | None = None,
) -> str | None:
    """`history` is labels with their entries, oldest first.

    Returns the token for Confirm, or None if a newer proposal took its place meanwhile, or the
    one that it comes `instead_of` has gone.
    """
    token = new_id()
    async with store.transaction_at(request) as transaction:
        state = transaction.state(request)
        if instead_of and not await take(transaction, state.id, instead_of):
            return None
        last = min([state.ledger.reserved, *(state.ledger.imported or ())]) - 1  # for the trackers
        first = last - len(history)
        transaction.set_ledger(state, state.ledger.but(reserved=first))
        row = {"token": token, "archive": body, "first_revision": first, "last_revision": last}
        await transaction.put(proposals, [{"table_id": state.id, **row}], *row)
        await mark_for_sweeping(transaction, state.id)
        transaction.note_presence(state.id, named)
    entries = (
        {"table_id": state.id, "revision": n, "label": label, "entry": entry, "changes": "[]"}
        for n, (label, entry) in enumerate(history, first)
    )
    closed = (tracker_row(state.id, x.but(revision=last)) | {"is_open": False} for x in brought)
    for table, rows in (journal, entries), (trackers, closed):
        for some in for_small_commits(rows):
            async with store.transaction() as transaction:
                await transaction.lock(state.id)
                waiting = select(proposals.c.token).filter_by(table_id=state.id)
                if await transaction.connection.scalar(waiting) != token:
                    return None
                await transaction.put(table, some)
    return token


async def proposed(store: Store, table_id: int, token: str) -> Proposal | None:
    async with store.connection() as connection:
        rows = await connection.execute(select(proposals).filter_by(table_id=table_id, token=token))
    if (row := rows.one_or_none()) is None:
        return None
    return Proposal(
        row.archive, None if row.first_revision is None else (row.first_revision, row.last_revision)
    )


async def laid_ready(store: Store, ids: Sequence[str]) -> Parsed:
    """A table of those of a proposal's trackers. It lacks some if the proposal has gone."""
    async with store.connection() as connection:
        bodies = await connection.scalars(select(trackers.c.body).where(trackers.c.id.in_(ids)))
    return await asyncio.to_thread(store.parser.table, None, "{}", bodies.all())


async def take(transaction: Transaction, table_id: int, token: str) -> bool:
    """Whether the proposal was still there."""
    await mark_for_sweeping(transaction, table_id)
    taking = delete(proposals).filter_by(table_id=table_id, token=token)
    return bool((await transaction.connection.execute(taking)).rowcount)


async def mark_for_sweeping(transaction: Transaction, table_id: int) -> None:
    await transaction.put(sweeps, [{"table_id": table_id}])


async def restart(
    transaction: Transaction,
    table_id: int,
    ledger: Ledger,
    brought: Parsed = NO_TABLE,
    lasting: Sequence[Tracker] = (),
    named: Iterable[int] = (),
) -> None:
    """Leaves only the `lasting` trackers, and what the ledger calls imported."""
    bodies = {tracker.id: tracker.model_dump_json() for tracker in lasting}
    sizes = {key: len(body) for key, body in bodies.items()}
    table = brought.after(
        ledger.but(erased=ledger.revision), brought.trackers.changed(lasting), sizes
    )
    execute, changing = transaction.connection.execute, update(trackers)
    # Closing is quick, and the sweep deletes them with the rest.
    await execute(changing.filter_by(table_id=table_id, is_open=True).values(is_open=False))
    await execute(changing.where(trackers.c.id.in_(list(table.trackers))).values(is_open=True))
    await execute(delete(presence).filter_by(table_id=table_id))
    await mark_for_sweeping(transaction, table_id)
    transaction.note_presence(table_id, {*named, *members_in(*bodies.values())})
    transaction.set_table(table_id, table)
