"""The few statements that every command runs, built once.

On SQLite they go straight to the driver, in one trip to its thread where SQLAlchemy makes three.
Many rows go as one statement, since sqlite3 would take Python's lock back after each.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from types import ModuleType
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

ROWS_AT_ONCE = 100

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


async def load(connection: AsyncConnection, wanted: Mapping[str, list[Any]], largest: int) -> Any:
    """All that a batch reads for these lists of ids, as rows of (what, key, text, 3 numbers).

    Of a table past `largest` it reads no open trackers.
    """
    limit = {"largest": largest}
    if connection.dialect.name != "sqlite":
        return await connection.execute(_load(False, *wanted), {**wanted, **limit})
    lists = {name: to_json(ids).decode() for name, ids in wanted.items()}
    return await _on_sqlite(connection, _sql(_load(True, *wanted)), {**lists, **limit})


async def insert(
    connection: AsyncConnection, table: Table, rows: Sequence[Row], replacing: Sequence[str] | None
) -> None:
    """A row that is there already gets the columns `replacing`. With None, it is an error."""
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        if connection.dialect.name != "sqlite":
            await connection.execute(_insert(postgresql, table, replacing), some)
            continue
        sql, columns = _insert_one(table, replacing, *some[0])
        marks = f"({', '.join('?' * len(columns))})"
        sql = sql.replace(marks, ", ".join([marks] * len(some)))
        await _on_sqlite(connection, sql, [row[name] for row in some for name in columns])


async def link_messages(connection: AsyncConnection, messages: Mapping[int, int]) -> None:
    """By interaction."""
    if connection.dialect.name != "sqlite":
        rows = [{"interaction": key, "message": message} for key, message in messages.items()]
        await connection.execute(_link(False), rows)
    else:
        await _on_sqlite(connection, _sql(_link(True)), {"pairs": to_json(messages).decode()})


async def _on_sqlite(connection: AsyncConnection, sql: str, parameters: Any) -> Any:
    if not connection.in_transaction():
        await connection.begin()
    driver: Any = (await connection.get_raw_connection()).driver_connection
    return await driver.execute_fetchall(sql, parameters)


@cache
def _sql(statement: Any) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


def _each(name: str) -> Any:
    return func.json_each(bindparam(name)).table_valued("key", "value").c


@cache
def _insert(dialect: ModuleType, table: Table, replacing: Sequence[str] | None) -> Any:
    statement = dialect.insert(table)
    if replacing:
        new = {name: statement.excluded[name] for name in replacing}
        return statement.on_conflict_do_update(index_elements=table.primary_key, set_=new)
    return statement if replacing is None else statement.on_conflict_do_nothing()


@cache
def _insert_one(
    table: Table, replacing: Sequence[str] | None, *columns: str
) -> tuple[str, list[str]]:
    """With its columns in the order that it takes them."""
    made = _insert(sqlite, table, replacing).compile(dialect=sqlite.dialect(), column_keys=columns)
    return str(made), made.positiontup


@cache
def _link(from_json: bool) -> Any:
    given = _each("pairs") if from_json else map(bindparam, ("interaction", "message"))
    key, message = (cast(each, BigInteger) for each in given)
    return update(journal).where(journal.c.interaction_id == key).values(message_id=message)


@cache
def _load(from_json: bool, *lists: str) -> Any:
    def rows(
        name: str, what: str, key: Any, text: Any = None, *numbers: Any, by: Any = None
    ) -> Any:
        padded = (cast(n, BigInteger) for n in [*numbers, *[null()] * (3 - len(numbers))])
        ids = select(_each(name).value) if from_json else bindparam(name, expanding=True)
        found = select(
            literal_column(f"'{what}'"), key, cast(null() if text is None else text, Text), *padded
        )
        return found.where((key if by is None else by).in_(ids))

    table, tracker = tables.c, trackers.c
    is_large = table.size > bindparam("largest")
    reads = {
        "homes": [
            rows("homes", "table", table.id, None, table.stamp, table.server_id, table.left_at),
            rows("homes", "link", links.c.channel_id, None, links.c.table_id),
        ],
        "unparsed": [
            rows("unparsed", "ledger", table.id, table.ledger),
            rows("unparsed", "large", table.id).where(is_large),
            rows("unparsed", "open", table.id, tracker.body).where(
                ~is_large, tracker.table_id == table.id, tracker.is_open == true()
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
