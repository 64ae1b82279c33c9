"""Carry out Forget me, which removes a member from every table that names them.

`presence` lists those tables. A member can be named in a table's ledger, trackers and journal
entries. Trackers and entries belong to a generation of the table. An import or an erase starts a
new generation, and `sweep` deletes the rows of old ones.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Table,
    and_,
    bindparam,
    delete,
    func,
    select,
    true,
    update,
)

from bot.store.chunks import in_chunks
from bot.store.generations import drop_proposal, sweep
from bot.store.request import Request
from bot.store.rows import entry_row, members_column, parse_reversals, parse_tracker, tracker_row
from bot.store.schema import journal, presence, tables, trackers
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.table.forget_me import MemberEraser
from bot.table.journal import Entry
from bot.table.state import Ledger

TRACKER_SIZE = func.length(trackers.c.body)
ENTRY_SIZE = func.length(journal.c.entry) + func.length(journal.c.changes)


async def forget(
    store: Store, request: Request, after_each: Callable[[Request], None] = lambda _: None
) -> int:
    """Forget the actor in small commits, and return how many tables named them.

    `after_each` is called with a request for each of those tables, as soon as that one is done.
    A table stays in `presence` until it is fully scrubbed, so a second call finishes the work of
    one that was interrupted.
    """
    member = request.actor.person.member
    assert member
    # The lock makes this wait for the member's earlier requests.
    async with store.locks.of(request.actor_key), store.connection() as connection:
        query = select(presence.c.table_id).where(presence.c.member_id == member)
        result = await connection.scalars(query)
        table_ids = result.all()
    for table_id in table_ids:
        await _forget_at_table(store, table_id, member)
        after_each(replace(request, interaction=None, home=table_id))
    await sweep(store)
    await store.empty_write_ahead_log()  # Deleted rows would linger in it.
    return len(table_ids)


async def _forget_at_table(store: Store, table_id: int, member: int) -> None:
    """Scrub the table's current generation. Any other is left to the sweep."""
    select_generation = select(tables.c.generation).filter_by(id=table_id)
    async with store.transaction() as transaction:
        ledger_at_start = await transaction.lock_table(table_id) or Ledger()
        generation = await transaction.connection.scalar(select_generation)
        # An import that waits to be confirmed may name the member too.
        await drop_proposal(transaction, table_id)

    scrubber = _Scrubber(table_id, generation, member)
    await scrubber.scrub_trackers_in_chunks(store)
    await scrubber.scrub_entries_in_chunks(store)

    async with store.transaction() as transaction:
        ledger = await transaction.lock_table(table_id)
        current_generation = await transaction.connection.scalar(select_generation)
        if current_generation != generation:
            return  # It was erased or replaced meanwhile.

        has_play_gone_on = ledger is not None and ledger.revision > ledger_at_start.revision
        if has_play_gone_on:  # A move between the chunks may have named the member anew.
            is_any_tracker = true()
            await scrubber.scrub_trackers(transaction, is_any_tracker)
            is_new_entry = journal.c.revision > ledger_at_start.revision
            await scrubber.scrub_entries(transaction, is_new_entry)

        await transaction.connection.execute(
            delete(presence).filter_by(table_id=table_id, member_id=member)
        )
        if ledger:
            await transaction.write_ledger(table_id, scrubber.eraser.erase_from_ledger(ledger))


class _Scrubber:
    """Takes one member out of the trackers and journal entries of one generation of a table."""

    def __init__(self, table_id: int, generation: int | None, member: int) -> None:
        self._table_id = table_id
        self._generation = generation
        self._generation_key = {"table_id": table_id, "generation": generation}
        self.eraser = MemberEraser(member)

    async def scrub_trackers_in_chunks(self, store: Store) -> None:
        for tracker_ids in await self._keys_in_chunks(store, trackers.c.id, TRACKER_SIZE):
            async with store.transaction() as transaction:
                ledger = await transaction.lock_table(self._table_id)
                await self.scrub_trackers(transaction, trackers.c.id.in_(tracker_ids))
                if ledger:  # Writing it back unchanged makes every process drop its cached table.
                    await transaction.write_ledger(self._table_id, ledger)

    async def scrub_entries_in_chunks(self, store: Store) -> None:
        for revisions in await self._keys_in_chunks(store, journal.c.revision, ENTRY_SIZE):
            async with store.transaction() as transaction:
                await transaction.lock_table(self._table_id)
                await self.scrub_entries(transaction, journal.c.revision.in_(revisions))

    async def _keys_in_chunks(
        self, store: Store, key_column: Column[Any], size: ColumnElement[int]
    ) -> Iterator[list[Any]]:
        """Return the keys of the rows that name the member, in lists that each fit one commit."""
        query = select(key_column, size).where(self._names_the_member(key_column.table))
        async with store.connection() as connection:
            result = await connection.execute(query)
        size_by_key = {}
        for key, row_size in result.all():
            size_by_key[key] = row_size
        return in_chunks(size_by_key.keys(), size_of=lambda key: size_by_key[key])

    def _names_the_member(self, sql_table: Table) -> ColumnElement[bool]:
        """Match the rows of this generation, in `trackers` or `journal`, that name the member."""
        id_between_spaces = members_column([self.eraser.member])
        return and_(
            sql_table.c.table_id == self._table_id,
            sql_table.c.generation == self._generation,
            sql_table.c.members.contains(id_between_spaces),
        )

    async def scrub_trackers(
        self, transaction: Transaction, condition: ColumnElement[bool]
    ) -> None:
        """Take the member out of the matching trackers. The member's own trackers are deleted."""
        # Delete them all, and put back those that are left after scrubbing.
        statement = (
            delete(trackers)
            .where(self._names_the_member(trackers), condition)
            .returning(trackers.c.body)
        )
        result = await transaction.connection.scalars(statement)
        scrubbed_rows = []
        for body in result.all():
            tracker = parse_tracker(body, transaction.loader.kinds)
            scrubbed = self.eraser.erase_from_tracker(tracker)
            if scrubbed:
                scrubbed_rows.append(tracker_row(scrubbed) | self._generation_key)
        await transaction.put(trackers, scrubbed_rows)

    async def scrub_entries(self, transaction: Transaction, condition: ColumnElement[bool]) -> None:
        """Take the member out of the matching entries, and out of what undoing them restores."""
        query = select(journal).where(self._names_the_member(journal), condition)
        scrubbed_rows = []
        for row in await transaction.connection.execute(query):
            reversals = parse_reversals(row.changes, transaction.loader.kinds)
            entry = Entry.model_validate_json(row.entry)
            scrubbed_entry, scrubbed_reversals = self.eraser.erase_from_entry(entry, reversals)
            columns = entry_row(scrubbed_entry, scrubbed_reversals)
            # "at" picks the row to update. SQLAlchemy reserves the name "revision" for SET.
            scrubbed_rows.append({**columns, "at": row.revision})
        statement = update(journal).filter_by(**self._generation_key, revision=bindparam("at"))
        await transaction.execute_each(statement, scrubbed_rows)
