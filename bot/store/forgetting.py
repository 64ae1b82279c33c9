"""Forget me, at every table where a member is named."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from sqlalchemy import bindparam, delete, or_, select, update

from bot.store.closed import pages_of_closed
from bot.store.parsing import REVERSALS, members_in
from bot.store.replacing import mark_for_sweeping
from bot.store.request import Request
from bot.store.schema import journal, presence, proposals, trackers
from bot.store.store import Store
from bot.store.sweeping import sweep
from bot.store.transaction import Transaction, checked_row
from bot.table.forgetting import Forgetting
from bot.table.journal import Entry

T = TypeVar("T")

ROWS_AT_ONCE = 100
SECONDS_AT_ONCE = 0.01


async def forget(store: Store, request: Request) -> list[Request]:
    """In small commits, so that other tables play on between. Returns a way to each table.

    A table stays listed until its last commit, so asking again finishes an interrupted run.
    """
    member = request.actor.person.member
    assert member
    async with store.connection() as connection:
        where = select(presence.c.table_id).where(presence.c.member_id == member)
        table_ids = (await connection.scalars(where)).all()
    for table_id in table_ids:
        await _forget_at(store, table_id, Forgetting(member))
    await sweep(store)
    await store.shred()
    return [replace(request, interaction=None, home=table_id) for table_id in table_ids]


async def _forget_at(store: Store, table_id: int, forgetting: Forgetting) -> None:
    naming, here = str(forgetting.member), trackers.c.table_id == table_id
    async with store.transaction() as transaction:
        await transaction.lock(table_id)
        await transaction.connection.execute(delete(proposals).filter_by(table_id=table_id))
        await mark_for_sweeping(transaction, table_id)
        marks = (trackers.c.body.contains(start + naming) for start in ('"member":"', "<@", "<@!"))
        still_open = select(trackers.c.id).where(here, trackers.c.is_open, or_(*marks))
        waiting = list(await transaction.connection.scalars(still_open))
    async for page in pages_of_closed(store, table_id, naming):
        waiting += [key for key, _ in page]
    while waiting:
        async with store.transaction() as transaction:
            ledger = await transaction.lock(table_id)
            del waiting[
                : await _scrub_trackers(transaction, table_id, forgetting, waiting[:ROWS_AT_ONCE])
            ]
            if ledger:
                await transaction.outdate(table_id, ledger)
    done: int | None = -(2**31)
    while done is not None:
        async with store.transaction() as transaction:
            ledger = await transaction.lock(table_id)
            done = await _scrub_entries(transaction, table_id, forgetting, done)
            if done is None:
                # Those that moves made or changed meanwhile.
                late = list(await transaction.connection.scalars(still_open))
                while late:
                    del late[: await _scrub_trackers(transaction, table_id, forgetting, late)]
                await transaction.connection.execute(
                    delete(presence).filter_by(table_id=table_id, member_id=forgetting.member)
                )
                if ledger:
                    await transaction.outdate(table_id, forgetting.ledger(ledger))


def _for_a_moment(items: Iterable[T]) -> Iterator[T]:
    """At least one of them."""
    deadline = time.perf_counter() + SECONDS_AT_ONCE
    for item in items:
        yield item
        if time.perf_counter() > deadline:
            return


async def _scrub_entries(
    transaction: Transaction, table_id: int, forgetting: Forgetting, done: int
) -> int | None:
    """Returns the revision reached, or None at the end of the journal."""
    execute, here = transaction.connection.execute, journal.c.table_id == table_id
    following = select(journal).where(here, journal.c.revision > done).order_by(journal.c.revision)
    rows, scrubbed = (await execute(following.limit(ROWS_AT_ONCE))).all(), []
    for row in _for_a_moment(rows):
        done = row.revision
        if str(forgetting.member) in row.entry + row.changes:
            entry, changes = forgetting.entry(
                Entry.model_validate_json(row.entry), transaction.parser.reversals(row.changes)
            )
            dumped = REVERSALS.dump_json(changes).decode()
            scrubbed.append({"at": row.revision, "entry": entry.to_json(), "changes": dumped})
    if scrubbed:
        await execute(update(journal).where(here, journal.c.revision == bindparam("at")), scrubbed)
    is_at_end = len(rows) < ROWS_AT_ONCE and (not rows or done == rows[-1].revision)
    return None if is_at_end else done


async def _scrub_trackers(
    transaction: Transaction, table_id: int, forgetting: Forgetting, ids: Sequence[str]
) -> int:
    """Returns how many of them it got through."""
    execute = transaction.connection.execute
    found = await execute(select(trackers).where(trackers.c.id.in_(ids)))
    rows, done, named, kept = {row.id: row for row in found}, [], [], []
    for key in _for_a_moment(ids):
        done.append(key)
        if not (row := rows.get(key)) or forgetting.member not in members_in(row.body):
            continue
        named.append(key)
        if left := forgetting.tracker(transaction.parser.tracker(row.body)):
            kept.append(checked_row(table_id, left))
            kept[-1]["is_open"] &= row.is_open  # It may be erased, and only await its sweep.
    await execute(delete(trackers).where(trackers.c.id.in_(named)))
    await transaction.put(trackers, kept)
    return len(done)
