"""Reading the journal, and marking an entry of it undone."""

from collections.abc import AsyncIterator, Mapping
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import journal
from bot.store.transaction import Transaction
from bot.table.journal import Change, Entry
from bot.table.table import Table

FIRST_CHUNK, LARGEST_CHUNK = 16, 256


class Found(NamedTuple):
    revision: int
    entry: Entry


async def newest_first(
    connection: AsyncConnection,
    table: Table,
    messages: Mapping[int, int] | None = None,
    label: str | None = None,
) -> AsyncIterator[Found]:
    """The entries that the actor may see, as they may see them. Reads no more than is taken."""
    columns = journal.c.revision, journal.c.interaction_id, journal.c.message_id, journal.c.entry
    query = select(*columns).where(journal.c.table_id == table.state.id)
    if label:
        query = query.where(journal.c.label == label)
    query, audience = query.order_by(journal.c.revision.desc()), table.audience
    last, size = table.state.ledger.revision, FIRST_CHUNK
    while rows := (
        await connection.execute(query.where(journal.c.revision <= last).limit(size))
    ).all():
        for revision, interaction, message, body in rows:
            if entry := Entry.model_validate_json(body).seen_by(audience):
                # A link to an interaction's id opens the channel at that moment.
                message = message or (messages or {}).get(interaction) or interaction
                yield Found(revision, entry.but(message=message or entry.message))
        last, size = rows[-1].revision - 1, min(LARGEST_CHUNK, size * 2)


async def count_up_to(connection: AsyncConnection, table_id: int, revision: int) -> int:
    older = journal.c.table_id == table_id, journal.c.revision <= revision
    return await connection.scalar(select(func.count()).where(*older)) or 0


async def with_changes(
    transaction: Transaction, table_id: int, revision: int
) -> tuple[Entry, list[Change]] | None:
    found = select(journal).filter_by(table_id=table_id, revision=revision)
    if row := (await transaction.connection.execute(found)).one_or_none():
        return Entry.model_validate_json(row.entry), transaction.parse_changes(row.changes)
    return None


async def amend(transaction: Transaction, table_id: int, revision: int, entry: Entry) -> None:
    found = update(journal).filter_by(table_id=table_id, revision=revision)
    await transaction.connection.execute(found.values(entry=entry.to_json()))
