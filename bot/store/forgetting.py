"""Forget me, at every table where a member is named."""

from dataclasses import replace

from sqlalchemy import bindparam, delete, select, update

from bot.store.schema import journal, presence, proposals, tables, trackers
from bot.store.store import Store
from bot.store.transaction import CHANGES, Request, Transaction
from bot.table.forgetting import Forgetting
from bot.table.journal import Entry
from bot.table.state import Ledger

CHUNK = 100


async def forget(store: Store, request: Request) -> list[Request]:
    """In small commits, so that other tables play on between. Returns a way to each table.

    A table stays listed until its last commit, so asking again finishes an interrupted run.
    """
    member = request.actor.person.member
    assert member
    async with store.reading(request) as (connection, _):
        where = select(presence.c.table_id).where(presence.c.member_id == member)
        table_ids = (await connection.scalars(where)).all()
    for table_id in table_ids:
        forgetting = Forgetting(member)
        done: int | None = 0
        while done is not None:
            async with store.transaction() as transaction:
                locked = select(tables.c.ledger).where(tables.c.id == table_id).with_for_update()
                ledger = await transaction.connection.scalar(locked)
                done = await _next_entries(transaction, table_id, forgetting, done)
                if done is None:
                    await _trackers(transaction, table_id, forgetting)
                    kept = forgetting.ledger(Ledger.model_validate_json(ledger or "{}"))
                    transaction.set_table(table_id, kept, {})
    await store.shred()
    return [replace(request, interaction=None, home=table_id) for table_id in table_ids]


async def _next_entries(
    transaction: Transaction, table_id: int, forgetting: Forgetting, done: int
) -> int | None:
    """Returns the revision reached, or None at the end of the journal."""
    execute, here = transaction.connection.execute, journal.c.table_id == table_id
    following = select(journal).where(here, journal.c.revision > done).order_by(journal.c.revision)
    rows = (await execute(following.limit(CHUNK))).all()
    scrubbed = []
    for row in rows:
        if str(forgetting.member) in row.entry + row.changes:
            entry, changes = forgetting.entry(
                Entry.model_validate_json(row.entry), transaction.parse_changes(row.changes)
            )
            dumped = CHANGES.dump_json(changes).decode()
            scrubbed.append({"at": row.revision, "entry": entry.to_json(), "changes": dumped})
    if scrubbed:
        await execute(update(journal).where(here, journal.c.revision == bindparam("at")), scrubbed)
    return rows[-1].revision if len(rows) == CHUNK else None


async def _trackers(transaction: Transaction, table_id: int, forgetting: Forgetting) -> None:
    execute, member = transaction.connection.execute, forgetting.member
    naming = trackers.c.table_id == table_id, trackers.c.body.contains(str(member))
    bodies = (await execute(select(trackers.c.body).where(*naming))).scalars().all()
    await execute(delete(trackers).where(*naming))
    kept = filter(None, (forgetting.tracker(transaction.parse_tracker(body)) for body in bodies))
    await transaction.put(
        trackers, [transaction.tracker_row(table_id, tracker) for tracker in kept]
    )
    await execute(delete(proposals).where(proposals.c.table_id == table_id))
    await execute(delete(presence).filter_by(table_id=table_id, member_id=member))
