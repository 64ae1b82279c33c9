"""Erase all data of a server or a channel. Unlike a GM's erase, this drops the list of GMs too."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import generations
from bot.store.schema import journal, links, servers, tables, trackers
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.table.state import Ledger


class ToPurge(NamedTuple):
    """What a purge would delete, so that the host can confirm it."""

    table_ids: Sequence[int]
    tracker_count: int
    entry_count: int
    link_count: int
    """Links to these tables, and the channel's own link to another."""
    has_gm_role: bool


async def find_to_purge(
    store: Store, *, server: int | None = None, channel: int | None = None
) -> ToPurge:
    """Return what is stored for a server, or for a channel."""
    if server:
        select_ids = select(tables.c.id).where(tables.c.server_id == server)
    else:
        select_ids = select(tables.c.id).where(tables.c.id == channel)
    is_link_to_these_tables = links.c.table_id.in_(select_ids)
    is_link_from_the_channel = links.c.channel_id == channel  # None matches no row.

    async with store.connection() as connection:
        result = await connection.scalars(select_ids)
        table_ids = result.all()
        tracker_count = await _count_rows(connection, trackers.c.table_id.in_(select_ids))
        entry_count = await _count_rows(connection, journal.c.table_id.in_(select_ids))
        link_count = await _count_rows(
            connection, or_(is_link_to_these_tables, is_link_from_the_channel)
        )
        has_gm_role = False
        if server:
            has_role = servers.c.gm_role.is_not(None)  # The row stays when a role is removed.
            has_gm_role = await _count_rows(connection, servers.c.id == server, has_role) > 0
    return ToPurge(table_ids, tracker_count, entry_count, link_count, has_gm_role)


async def count_tables_without_server(store: Store) -> int:
    """Count the tables of DMs, and any others whose server was never recorded."""
    async with store.connection() as connection:
        return await _count_rows(connection, tables.c.server_id.is_(None))


async def _count_rows(connection: AsyncConnection, *conditions: ColumnElement[bool]) -> int:
    query = select(func.count()).where(*conditions)
    return await connection.scalar(query) or 0


async def purge_all(
    store: Store, found: ToPurge, *, server: int | None = None, channel: int | None = None
) -> None:
    """Empty the tables that `find_to_purge` found, and drop their links and the GM role.

    `generations.sweep` then deletes their rows.
    """
    for table_id in found.table_ids:
        async with store.transaction() as transaction:
            await purge_table(transaction, table_id)
    async with store.transaction() as transaction:
        # Whichever of `server` and `channel` is None matches no row.
        await transaction.connection.execute(delete(servers).filter_by(id=server))
        await transaction.connection.execute(delete(links).filter_by(channel_id=channel))


async def purge_table(transaction: Transaction, table_id: int) -> None:
    """Empty a table, and drop the links to it. Its old rows stay hidden until the next sweep."""
    ledger = await transaction.lock_table(table_id)
    if ledger is None:  # The table is gone already.
        return
    await transaction.connection.execute(delete(links).filter_by(table_id=table_id))
    # These columns say that the bot was removed or the channel deleted, which schedules a purge.
    # Clear them, so that the table is not purged again.
    await transaction.connection.execute(
        update(tables).filter_by(id=table_id).values(left_at=None, channel_deleted=None)
    )
    # Start a new, empty generation of the table's rows. A new `Ledger` has its counters at zero.
    await generations.switch(transaction, table_id, Ledger())
