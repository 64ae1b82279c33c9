"""The few statements that every command runs, by the shortest way to the database.

SQLAlchemy's aiosqlite cursor crosses to the driver's thread three or four times a statement, which
would be half of a command's time. Here a batch crosses twice: to read, and to write and commit.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from sqlite3 import Connection
from typing import Any, TypeVar

from sqlalchemy import (
    BigInteger,
    Executable,
    Table,
    Text,
    bindparam,
    cast,
    column,
    delete,
    func,
    literal_column,
    null,
    select,
    true,
    union_all,
)
from sqlalchemy import Connection as SyncConnection
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import journal, links, servers, tables, trackers

T = TypeVar("T")
Row = Mapping[str, Any]

APPEND = journal.insert()
REMOVE_TRACKER = delete(trackers).where(trackers.c.id == bindparam("gone"))


@cache
def _loading(dialect: str) -> Executable:
    """All that a batch reads, as rows of (what, key, text, number)."""

    def among(name: str) -> Any:
        if dialect == "sqlite":  # A JSON list keeps the SQL the same for any length.
            return select(column("value")).select_from(func.json_each(bindparam(name)))
        return bindparam(name, expanding=True)

    def rows(what: str, key: Any, wanted: str, text: Any = None, number: Any = None) -> Any:
        text, number = (null() if part is None else part for part in (text, number))
        found: Any = select(
            literal_column(f"'{what}'"), key, cast(text, Text), cast(number, BigInteger)
        )
        return found.where((trackers.c.id if wanted == "needs" else key).in_(among(wanted)))

    return union_all(
        rows("ledger", tables.c.id, "homes", tables.c.ledger),
        rows("tracker", trackers.c.table_id, "homes", trackers.c.body).where(
            trackers.c.is_open == true()
        ),
        rows("tracker", trackers.c.table_id, "needs", trackers.c.body),
        rows("role", servers.c.id, "servers", number=servers.c.gm_role),
        rows("link", links.c.channel_id, "homes", number=links.c.table_id),
        rows("seen", journal.c.interaction_id, "interactions"),
    )


@cache
def upsert(dialect: str, table: Table) -> Executable:
    insert: Any = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    values = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
    statement: Executable = (
        insert.on_conflict_do_update(index_elements=table.primary_key, set_=values)
        if values
        else insert.on_conflict_do_nothing()
    )
    return statement


@cache
def _for_sqlite(statement: Any) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


async def _in_sqlites_thread(connection: AsyncConnection, work: Callable[[Connection], T]) -> T:
    # aiosqlite has no public way to run several statements in one visit, so its version is pinned.
    assert connection.sync_connection
    driver: Any = connection.sync_connection.connection.driver_connection
    result: T = await driver._execute(work, driver._conn)
    return result


async def load(
    connection: AsyncConnection, *, to_write: bool, **wanted: list[Any]
) -> Sequence[Sequence[Any]]:
    """With `to_write`, first takes the locks that keep other processes off these tables."""
    statement = _loading(connection.dialect.name)
    if connection.dialect.name != "sqlite":
        if to_write:  # Forget me reaches tables that another shard writes.
            homes = select(tables.c.id).where(tables.c.id.in_(wanted["homes"]))
            await connection.execute(homes.order_by(tables.c.id).with_for_update())
        return (await connection.execute(statement, wanted)).all()
    sql, lists = _for_sqlite(statement), {name: json.dumps(ids) for name, ids in wanted.items()}

    def fetch(database: Connection) -> list[Any]:
        if to_write:
            begin(database)
        return database.execute(sql, lists).fetchall()

    return await _in_sqlites_thread(connection, fetch)


async def write(
    connection: AsyncConnection, *writes: tuple[Executable, Sequence[Row]], commit: bool = False
) -> None:
    """Each statement with its rows, which must give every column."""
    needed = [(statement, rows) for statement, rows in writes if rows]

    def run(database: Connection) -> None:
        begin(database)
        for statement, rows in needed:
            database.executemany(_for_sqlite(statement), rows)
        if commit:
            database.commit()

    if connection.dialect.name == "sqlite":
        await _in_sqlites_thread(connection, run)
    else:
        for statement, rows in needed:
            await connection.execute(statement, rows)
    if commit and connection.in_transaction():
        await connection.commit()


def begin(database: Connection) -> None:
    """A deferred BEGIN would take the write lock after reading, and then could not wait for it."""
    if not database.in_transaction:
        database.execute("BEGIN IMMEDIATE")


def begin_for_sqlalchemy(connection: SyncConnection) -> None:
    """The writer's `begin` listener, for a transaction that opens with a statement of its own."""
    adapter: Any = connection.connection.dbapi_connection
    adapter.run_async(lambda driver: driver._execute(begin, driver._conn))
