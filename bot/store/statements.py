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

from bot.store.schema import journal, links, servers, tables, trackers

Row: TypeAlias = dict[str, Any]

FEW_ROWS = 4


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


def inserting(
    dialect: str, table: Table, rows: Sequence[Row], replacing: tuple[str, ...] | None
) -> tuple[Executable, Any]:
    """A statement and its parameters. A row that is there already gets the columns `replacing`, and
    keeps the rest; with None, it is an error.
    """
    if dialect != "sqlite" or len(rows) < FEW_ROWS:
        return _insert(dialect, table, replacing, ()), rows
    # sqlite3 takes Python's lock back after each row, so many go as one parameter.
    as_json = to_json([list(row.values()) for row in rows]).decode()
    return _insert(dialect, table, replacing, tuple(rows[0])), {"rows": as_json}


@cache
def _insert(
    dialect: str, table: Table, replacing: tuple[str, ...] | None, from_json: tuple[str, ...]
) -> Executable:
    insert: Any = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    if from_json:
        row = func.json_each(bindparam("rows")).table_valued("value").c.value
        columns = (
            func.json_extract(row, literal_column(f"'$[{n}]'")) for n in range(len(from_json))
        )
        insert = insert.from_select(from_json, select(*columns).where(true()))
    if replacing:
        values = {name: insert.excluded[name] for name in replacing}
        insert = insert.on_conflict_do_update(index_elements=table.primary_key, set_=values)
    statement: Executable = insert.on_conflict_do_nothing() if replacing == () else insert
    return statement
