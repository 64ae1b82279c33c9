"""The few statements that every command runs, built once.

On SQLite they go straight to the driver, in one trip to its thread where SQLAlchemy makes three.
Lists go there as JSON, since sqlite3 would take Python's lock back after each row.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from pydantic_core import to_json
from sqlalchemy import (
    BigInteger,
    Table,
    Text,
    bindparam,
    cast,
    delete,
    func,
    literal_column,
    null,
    select,
    true,
    union_all,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import journal, links, servers, tables, trackers

Row: TypeAlias = dict[str, Any]

REMOVE_TRACKER = delete(trackers).where(trackers.c.id == bindparam("gone"))
LOCK = (
    select(tables.c.id)
    .where(tables.c.id.in_(bindparam("homes", expanding=True)))
    .order_by(tables.c.id)
    .with_for_update()
)
IN_USE = (
    update(tables)
    .where(tables.c.id == bindparam("used"))
    .values(left_at=None, server_id=bindparam("server"))
)


async def load(connection: AsyncConnection, wanted: Mapping[str, list[Any]]) -> Any:
    """All that a batch reads for these lists of ids, as rows of (what, key, text, 3 numbers)."""
    if connection.dialect.name == "sqlite":
        return await _on_sqlite(connection, _load(True, *wanted), wanted)
    return await connection.execute(_load(False, *wanted), wanted)


async def insert(
    connection: AsyncConnection, table: Table, rows: Sequence[Row], replacing: Sequence[str] | None
) -> None:
    """A row that is there already gets the columns `replacing`. With None, it is an error."""
    if rows and connection.dialect.name == "sqlite":
        statement = _insert(table, replacing, *rows[0])
        await _on_sqlite(connection, statement, {"rows": [list(row.values()) for row in rows]})
    elif rows:
        await connection.execute(_insert(table, replacing), rows)


async def link_messages(connection: AsyncConnection, messages: Mapping[int, int]) -> None:
    """By interaction."""
    if connection.dialect.name == "sqlite":
        await _on_sqlite(connection, _link(True), {"rows": list(messages.items())})
    else:
        rows = [{"interaction": key, "message": message} for key, message in messages.items()]
        await connection.execute(_link(False), rows)


async def _on_sqlite(connection: AsyncConnection, statement: Any, lists: Mapping[str, Any]) -> Any:
    if not connection.in_transaction():
        await connection.begin()
    driver: Any = (await connection.get_raw_connection()).driver_connection
    as_json = {name: to_json(items).decode() for name, items in lists.items()}
    return await driver.execute_fetchall(_sql(statement), as_json)


@cache
def _sql(statement: Any) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


def _items(name: str) -> Any:
    return func.json_each(bindparam(name)).table_valued("value").c.value


def _columns_of_rows(columns: int) -> list[Any]:
    row = _items("rows")
    return [func.json_extract(row, literal_column(f"'$[{n}]'")) for n in range(columns)]


@cache
def _insert(table: Table, replacing: Sequence[str] | None, *from_json: str) -> Any:
    statement: Any = postgresql.insert(table)
    if from_json:  # Without a WHERE, SQLite would take ON CONFLICT for a join.
        rows = select(*_columns_of_rows(len(from_json))).where(true())
        statement = sqlite.insert(table).from_select(from_json, rows)
    if replacing:
        values = {name: statement.excluded[name] for name in replacing}
        return statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
    return statement if replacing is None else statement.on_conflict_do_nothing()


@cache
def _link(from_json: bool) -> Any:
    key, message = _columns_of_rows(2) if from_json else map(bindparam, ("interaction", "message"))
    return update(journal).where(journal.c.interaction_id == key).values(message_id=message)


@cache
def _load(from_json: bool, *lists: str) -> Any:
    def rows(
        name: str, what: str, key: Any, text: Any = None, *numbers: Any, by: Any = None
    ) -> Any:
        padded = (cast(n, BigInteger) for n in [*numbers, *[null()] * (3 - len(numbers))])
        ids = select(_items(name)) if from_json else bindparam(name, expanding=True)
        found = select(
            literal_column(f"'{what}'"), key, cast(null() if text is None else text, Text), *padded
        )
        return found.where((key if by is None else by).in_(ids))

    table, tracker = tables.c, trackers.c
    reads = {
        "homes": [
            rows("homes", "table", table.id, None, table.stamp, table.server_id, table.left_at),
            rows("homes", "link", links.c.channel_id, None, links.c.table_id),
        ],
        "unparsed": [
            rows("unparsed", "ledger", table.id, table.ledger),
            rows("unparsed", "open", tracker.table_id, tracker.body).where(
                tracker.is_open == true()
            ),
        ],
        "needs": [
            rows("needs", "needed", tracker.table_id, tracker.body, by=tracker.id).where(
                ~tracker.is_open
            )
        ],
        "servers": [rows("servers", "role", servers.c.id, None, servers.c.gm_role)],
        "interactions": [rows("interactions", "seen", journal.c.interaction_id)],
    }
    return union_all(*(read for name in lists for read in reads[name]))
