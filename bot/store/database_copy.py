"""Copy the whole database into an empty one, to move between SQLite and PostgreSQL."""

import sqlite3

from sqlalchemy import URL, func, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import database, urls, versions
from bot.store.errors import Unusable, cause_of
from bot.store.schema import metadata

ROWS_AT_ONCE = 1000


async def copy(source: URL, target: URL) -> dict[str, int]:
    """Copy a snapshot of the whole database, and return each SQL table's row count.

    The source must have the current schema, and a new target is given it. The rows are written in
    one transaction, so a failure leaves none in the target.
    """
    await versions.require_current(source)
    await versions.create_if_empty(target, advice="Check the URL to copy to.")
    # A patient engine has no time limits, which a large copy could exceed.
    source_engine = database.connect(source, writer=False, is_patient=True)
    target_engine = database.connect(target, writer=True, is_patient=True)
    try:
        async with source_engine.connect() as reader, target_engine.begin() as writer:
            counts_before = await _count_rows(writer)
            if any(counts_before.values()):
                raise Unusable(f"{urls.for_display(target)} is not empty. Nothing was copied.")
            await _copy_rows(reader, writer)
            source_counts = await _count_rows(reader)
            target_counts = await _count_rows(writer)
            if target_counts != source_counts:
                raise Unusable(
                    f"The copy has {target_counts} rows, not {source_counts}, so it was taken back."
                )
        return source_counts
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        cause = cause_of(error, source)  # This hides only the source's passwords.
        cause = urls.without_passwords(cause, target)
        raise Unusable(f"The copy failed: {cause}. Run it again.") from None
    finally:
        await source_engine.dispose()
        await target_engine.dispose()


async def _copy_rows(reader: AsyncConnection, writer: AsyncConnection) -> None:
    for table in metadata.sorted_tables:
        stream = await reader.stream(select(table))
        async for chunk in stream.mappings().partitions(ROWS_AT_ONCE):
            rows = [dict(row) for row in chunk]
            await writer.execute(table.insert(), rows)


async def _count_rows(connection: AsyncConnection) -> dict[str, int]:
    counts = {}
    for table in metadata.sorted_tables:
        query = select(func.count()).select_from(table)
        counts[table.name] = await connection.scalar(query) or 0
    return counts
