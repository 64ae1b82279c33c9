"""Reading the journal a page at a time, and marking an entry of it undone."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, or_, select, update

from bot.store.schema import journal
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.table.journal import Entry, Reversal
from bot.table.state import Ledger, State
from bot.table.table import Table
from bot.table.values import Audience

FIRST_PAGE, LARGEST_PAGE = 16, 1000


class Stored(NamedTuple):
    """An entry that is not parsed yet, and so not filtered either."""

    revision: int
    message: int | None
    body: str

    def seen_by(self, audience: Audience) -> Entry | None:
        entry = Entry.model_validate_json(self.body).seen_by(audience)
        return entry.but(message=self.message or entry.message) if entry else None


def is_history(ledger: Ledger) -> ColumnElement[bool]:
    """`Ledger.has`, in SQL."""
    own = journal.c.revision > ledger.erased
    return or_(own, journal.c.revision.between(*ledger.imported)) if ledger.imported else own


def _is_from_here(table: Table) -> ColumnElement[bool]:
    """A scene's entries are read only from its channel, even after it has ended.

    Users' text cannot forge the field, because its quotes are escaped.
    """
    text = journal.c.entry
    if table.scene:
        return text.contains(f'"scene":"{table.scene}"')
    ended_here = (text.contains(f'"scene":"{each}"') for each in table.state.place)
    return or_(~text.contains('"scene":"'), *ended_here)


async def newest_first(
    store: Store,
    table: Table,
    *,
    label: str | None = None,
    naming: int | None = None,
    undoable: bool = False,
    of_all_scenes: bool = False,
) -> AsyncIterator[list[Stored]]:
    """Those of the actor's scene. The other filters only save reading, and may pass too many."""
    ledger, text = table.state.ledger, journal.c.entry
    columns = journal.c.revision, journal.c.interaction_id, journal.c.message_id, text
    query = select(*columns).filter_by(table_id=table.state.id)
    if not table.is_gm:
        query = query.where(~journal.c.label.startswith("S"))
    if ledger.scenes and not of_all_scenes:
        query = query.where(_is_from_here(table))
    if label:
        query = query.filter_by(label=label)
    if naming:
        query = query.where(text.contains(str(naming)))
    if undoable:
        query = query.where(text.contains('"undo":'), ~text.contains('"undone":'))
    query, size = query.order_by(journal.c.revision.desc()), FIRST_PAGE
    for first, last in filter(None, [(ledger.erased + 1, ledger.revision), ledger.imported]):
        while first <= last:
            async with store.connection() as connection:
                page = query.where(journal.c.revision.between(first, last)).limit(size)
                rows = (await connection.execute(page)).all()
            # A link to an interaction's id opens the channel at that moment.
            yield [
                Stored(revision, message or store.messages.get(interaction) or interaction, body)
                for revision, interaction, message, body in rows
            ]
            last = rows[-1].revision - 1 if len(rows) == size else first - 1
            size = min(LARGEST_PAGE, size * 2)


async def count_up_to(store: Store, state: State, revision: int) -> int:
    older = journal.c.table_id == state.id, journal.c.revision <= revision, is_history(state.ledger)
    async with store.connection() as connection:
        return await connection.scalar(select(func.count()).where(*older)) or 0


async def with_reversals(
    transaction: Transaction, state: State, revision: int
) -> tuple[Entry, list[Reversal]] | None:
    found = select(journal).filter_by(table_id=state.id, revision=revision)
    rows = await transaction.connection.execute(found.where(is_history(state.ledger)))
    if row := rows.one_or_none():
        return Entry.model_validate_json(row.entry), transaction.parser.reversals(row.changes)
    return None


async def amend(transaction: Transaction, table_id: int, revision: int, entry: Entry) -> None:
    found = update(journal).filter_by(table_id=table_id, revision=revision)
    await transaction.connection.execute(found.values(entry=entry.to_json()))
