"""A table's closed trackers, which can be as many as its rolls."""

from collections.abc import AsyncIterator, Callable

from sqlalchemy import select

from bot.store.schema import trackers
from bot.store.store import Store
from bot.table.kinds import kind_of
from bot.table.state import State
from bot.table.tracker import T

PAGE = 100


async def pages_of_closed(
    store: Store, table_id: int, holding: str = ""
) -> AsyncIterator[list[tuple[str, str]]]:
    """Ids with their bodies; only those whose text has `holding` in it."""
    query = select(trackers.c.id, trackers.c.body).filter_by(table_id=table_id, is_open=False)
    query = query.where(trackers.c.body.contains(holding)).order_by(trackers.c.id).limit(PAGE)
    after: str | None = ""
    while after is not None:
        async with store.connection() as connection:
            rows = (await connection.execute(query.where(trackers.c.id > after))).all()
        yield [(row.id, row.body) for row in rows]
        after = rows[-1].id if len(rows) == PAGE else None


async def latest_closed(
    store: Store, state: State, kind: type[T], wanted: Callable[[T], bool], most: int
) -> list[T]:
    """Oldest first. It reads all of that kind, so it is not for everyday commands."""
    found: list[T] = []
    async for page in pages_of_closed(store, state.id, f'{{"kind":"{kind_of(kind)}"'):
        parsed = (kind.model_validate_json(body) for _, body in page)
        found += [each for each in parsed if state.ledger.has(each.revision) and wanted(each)]
        found = sorted(found, key=lambda each: each.revision)[-most:]
    return found
