"""The few statements that every command runs, built once."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

from pydantic_core import to_json
from sqlalchemy import (
    BigInteger,
    Executable,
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


def _among(column: Any, name: str) -> Any:
    return column.in_(bindparam(name, expanding=True))


REMOVE_TRACKER = delete(trackers).where(trackers.c.id == bindparam("gone"))
LOCK = (
    select(tables.c.id).where(_among(tables.c.id, "homes")).order_by(tables.c.id).with_for_update()
)
IN_USE = (
    update(tables)
    .where(tables.c.id == bindparam("used"))
    .values(left_at=None, server_id=bindparam("server"))
)
LINK_MESSAGE = (
    update(journal)
    .where(journal.c.interaction_id == bindparam("interaction"))
    .values(message_id=bindparam("message"))
)


def _rows(what: str, key: Any, text: Any = None, *numbers: Any) -> Any:
    padded = [*numbers, *[null()] * (3 - len(numbers))]
    text = null() if text is None else text
    return select(
        literal_column(f"'{what}'"), key, cast(text, Text), *(cast(n, BigInteger) for n in padded)
    )


_READS = {
    "homes": [
        _rows(
            "table", tables.c.id, None, tables.c.stamp, tables.c.server_id, tables.c.left_at
        ).where(_among(tables.c.id, "homes")),
        _rows("link", links.c.channel_id, None, links.c.table_id).where(
            _among(links.c.channel_id, "homes")
        ),
    ],
    "unparsed": [
        _rows("ledger", tables.c.id, tables.c.ledger).where(_among(tables.c.id, "unparsed")),
        _rows("open", trackers.c.table_id, trackers.c.body).where(
            _among(trackers.c.table_id, "unparsed"), trackers.c.is_open == true()
        ),
    ],
    "needs": [
        _rows("needed", trackers.c.table_id, trackers.c.body).where(
            _among(trackers.c.id, "needs"), ~trackers.c.is_open
        )
    ],
    "servers": [
        _rows("role", servers.c.id, None, servers.c.gm_role).where(_among(servers.c.id, "servers"))
    ],
    "interactions": [
        _rows("seen", journal.c.interaction_id).where(
            _among(journal.c.interaction_id, "interactions")
        )
    ],
}


@cache
def load(*lists: str) -> Executable:
    """All that a batch reads for these lists of ids, as rows of (what, key, text, 3 numbers)."""
    return union_all(*(read for name in lists for read in _READS[name]))


async def insert(
    connection: AsyncConnection,
    table: Table,
    rows: Sequence[Row],
    replacing: tuple[str, ...] | None,
) -> None:
    """A row that is there already gets the columns `replacing`. With None, it is an error."""
    if not rows:
        return
    if connection.dialect.name != "sqlite":
        await connection.execute(_of_rows(table, replacing), rows)
        return
    if not connection.in_transaction():
        await connection.begin()
    # One trip to the driver's thread, where SQLAlchemy makes three. And one parameter, since
    # sqlite3 would take Python's lock back after each row.
    driver: Any = (await connection.get_raw_connection()).driver_connection
    as_json = to_json([list(row.values()) for row in rows]).decode()
    await driver.execute_fetchall(_from_json(table, tuple(rows[0]), replacing), [as_json])


@cache
def _of_rows(table: Table, replacing: tuple[str, ...] | None) -> Any:
    return _or_update(postgresql.insert(table), replacing)


@cache
def _from_json(table: Table, columns: tuple[str, ...], replacing: tuple[str, ...] | None) -> str:
    row = func.json_each(bindparam("rows")).table_valued("value").c.value
    values = (func.json_extract(row, literal_column(f"'$[{n}]'")) for n in range(len(columns)))
    statement = sqlite.insert(table).from_select(columns, select(*values).where(true()))
    return str(_or_update(statement, replacing).compile(dialect=sqlite.dialect()))


def _or_update(insert: Any, replacing: tuple[str, ...] | None) -> Any:
    if replacing:
        values = {name: insert.excluded[name] for name in replacing}
        return insert.on_conflict_do_update(index_elements=insert.table.primary_key, set_=values)
    return insert if replacing is None else insert.on_conflict_do_nothing()
