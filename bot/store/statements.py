"""The few statements that every command runs, built once."""

from functools import cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Executable,
    Table,
    Text,
    bindparam,
    cast,
    delete,
    literal_column,
    null,
    select,
    true,
    union_all,
)
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.schema import journal, links, servers, tables, trackers

APPEND = journal.insert()
REMOVE_TRACKER = delete(trackers).where(trackers.c.id == bindparam("gone"))
LOCK = (
    select(tables.c.id)
    .where(tables.c.id.in_(bindparam("homes", expanding=True)))
    .order_by(tables.c.id)
    .with_for_update()
)


def _rows(what: str, key: Any, wanted: str, text: Any = None, number: Any = None) -> Any:
    text, number = (null() if part is None else part for part in (text, number))
    found: Any = select(
        literal_column(f"'{what}'"), key, cast(text, Text), cast(number, BigInteger)
    )
    column = trackers.c.id if wanted == "needs" else key
    return found.where(column.in_(bindparam(wanted, expanding=True)))


LOAD = union_all(
    _rows("ledger", tables.c.id, "homes", tables.c.ledger),
    _rows("tracker", trackers.c.table_id, "homes", trackers.c.body).where(
        trackers.c.is_open == true()
    ),
    _rows("tracker", trackers.c.table_id, "needs", trackers.c.body),
    _rows("role", servers.c.id, "servers", number=servers.c.gm_role),
    _rows("link", links.c.channel_id, "homes", number=links.c.table_id),
    _rows("seen", journal.c.interaction_id, "interactions"),
)
"""All that a batch reads, as rows of (what, key, text, number)."""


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
