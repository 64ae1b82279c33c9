"""Purge a table some time after its server removed the bot, or its channel was deleted.

A table is all that is stored for one channel, and has that channel's id. A link lets another
channel play at it too. Setting a table's `left_at` starts the countdown to its purge, and
`IS_IN_USE` means that this is unset. Using the table clears it, in `Transaction.load`.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, and_, delete, exists, or_, select, update

from bot.store.purge import purge_table
from bot.store.schema import IS_IN_USE, links, servers, sweeps, tables
from bot.store.store import Store
from bot.store.transaction import Transaction

IS_CHANNEL_DELETED = tables.c.channel_deleted.is_(True)
HAS_OWN_CHANNEL = tables.c.channel_deleted.is_not(True)  # The column may be NULL.
HAS_LINKED_CHANNELS = exists().where(links.c.table_id == tables.c.id)
HAS_A_CHANNEL = or_(HAS_OWN_CHANNEL, HAS_LINKED_CHANNELS)


async def bot_removed(store: Store, server: int, channels: Collection[int], now: int) -> None:
    """Start the countdown for the server's tables.

    A table may have no server on record, so first record it for each of the server's `channels`.
    """
    record_server = update(tables).where(tables.c.id.in_(channels)).values(server_id=server)
    start_countdown = (
        update(tables).filter_by(server_id=server).where(IS_IN_USE).values(left_at=now)
    )
    async with store.transaction() as transaction:
        await transaction.connection.execute(record_server)
        await transaction.connection.execute(start_countdown)


async def bot_added(store: Store, server: int) -> None:
    """Stop the countdown for the server's tables, except those that have no channel left."""
    is_counting_down = and_(tables.c.server_id == server, ~IS_IN_USE, HAS_A_CHANNEL)
    # The bot calls this for every server when it starts, so read first and write only if needed.
    async with store.connection() as connection:
        is_any_counting_down = await connection.scalar(select(exists().where(is_counting_down)))
    if not is_any_counting_down:
        return
    stop_countdown = update(tables).where(is_counting_down).values(left_at=None)
    async with store.transaction() as transaction:
        await transaction.connection.execute(stop_countdown)


async def channel_deleted(store: Store, channel: int, now: int) -> None:
    """Drop the channel's link, and start the countdown for a table that has no channel left."""
    has_table_or_link = await store.has_table(channel)
    if not has_table_or_link:  # Most threads have neither, so this saves a write.
        return
    mark_deleted = update(tables).filter_by(id=channel).values(channel_deleted=True)
    drop_link = delete(links).filter_by(channel_id=channel).returning(links.c.table_id)
    async with store.transaction() as transaction:
        await transaction.connection.execute(mark_deleted)
        linked_table_ids = await transaction.connection.scalars(drop_link)
        await start_countdown_if_abandoned(transaction, [channel, *linked_table_ids], now)


async def start_countdown_if_abandoned(
    transaction: Transaction, table_ids: Sequence[int], now: int
) -> None:
    """Start the countdown for those tables whose channel is deleted, and that have no links."""
    start_countdown = (
        update(tables)
        .where(tables.c.id.in_(table_ids), IS_CHANNEL_DELETED, ~HAS_LINKED_CHANNELS, IS_IN_USE)
        .values(left_at=now)
    )
    await transaction.connection.execute(start_countdown)


async def servers_left_before(store: Store, cutoff: int) -> list[int]:
    """List the servers that had removed the bot by the time `cutoff`, and still have a table.

    A table that has a channel counts down only because its server removed the bot.
    """
    query = select(tables.c.server_id).where(tables.c.left_at <= cutoff, HAS_A_CHANNEL).distinct()
    async with store.connection() as connection:
        server_ids = await connection.scalars(query)
        return [server for server in server_ids if server]  # A table may have no server on record.


async def purge_left_before(store: Store, cutoff: int, departed_servers: Collection[int]) -> int:
    """Purge the tables whose countdown had started by the time `cutoff`, and return how many.

    A table that still has a channel is purged only if its server is among `departed_servers`,
    which Discord has just confirmed that the bot is not in.
    """
    is_unreachable = or_(~HAS_A_CHANNEL, tables.c.server_id.in_(departed_servers))
    is_due = and_(tables.c.left_at <= cutoff, is_unreachable)
    async with store.connection() as connection:
        result = await connection.scalars(select(tables.c.id).where(is_due))
        due_table_ids = result.all()

    purged_count = 0
    for table_id in due_table_ids:
        async with store.transaction() as transaction:
            if await _purge_if_still_due(transaction, table_id, is_due):
                purged_count += 1
    return purged_count


async def _purge_if_still_due(
    transaction: Transaction, table_id: int, is_due: ColumnElement[bool]
) -> bool:
    """Lock the table, and purge it unless it was used meanwhile. Return whether it was purged."""
    await transaction.lock_table(table_id)
    query = select(tables.c.server_id, IS_CHANNEL_DELETED).filter_by(id=table_id).where(is_due)
    result = await transaction.connection.execute(query)
    row = result.one_or_none()
    if row is None:
        return False
    await purge_table(transaction, table_id)
    server, is_channel_deleted = row
    if not is_channel_deleted:  # So it was purged because its server removed the bot.
        await _drop_gm_role_if_unused(transaction, server)
    return True


async def _drop_gm_role_if_unused(transaction: Transaction, server: int) -> None:
    """Forget the GM role of a server that removed the bot, unless a table there is still in use."""
    # Purging clears a table's `left_at`, so that it is not purged twice, and leaves its rows to be
    # deleted bit by bit. Meanwhile it would pass for a table in use, but `sweeps` lists it.
    is_not_being_swept = tables.c.id.not_in(select(sweeps.c.table_id))
    has_table_in_use = exists().where(
        and_(tables.c.server_id == server, IS_IN_USE, is_not_being_swept)
    )
    await transaction.connection.execute(
        delete(servers).filter_by(id=server).where(~has_table_in_use)
    )
