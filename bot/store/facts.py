"""Look up in one statement what a batch of requests needs, apart from the tables' contents.

A lone command spends most of its time waiting for statements, however little each one does.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BindParameter,
    Select,
    bindparam,
    exists,
    literal_column,
    select,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.request import Request
from bot.store.schema import IS_IN_USE, journal, links, servers, tables

HOMES: BindParameter[Any] = bindparam("homes", expanding=True)
SERVERS: BindParameter[Any] = bindparam("servers", expanding=True)
INTERACTIONS: BindParameter[Any] = bindparam("interactions", expanding=True)

IS_LINKED_HOME = links.c.channel_id.in_(HOMES)
OWN = tables.alias("own")
LINKED_TABLES = select(links.c.table_id).where(IS_LINKED_HOME)
OWN_TABLES = select(OWN.c.id).where(
    OWN.c.id.in_(HOMES), ~exists().where(links.c.channel_id == OWN.c.id)
)
# A union, since for an OR of the two PostgreSQL would walk every table.
PLAYED_AT = union_all(LINKED_TABLES, OWN_TABLES).cte("played_at")
IS_PLAYED_AT = tables.c.id.in_(select(PLAYED_AT))


class Facts(NamedTuple):
    """Each field is a part of the statement, which gives its keys and values."""

    links: dict[int, int]
    """By channel, the table that it is linked to."""
    gm_roles: dict[int, int | None]
    """By server."""
    stamps: dict[int, int]
    """By table. One that nobody has played at has none."""
    in_use: dict[int, int | None]
    """By table, its server on record. One that counts down to a purge is left out."""
    recorded: dict[int, int]
    """By interaction, the table whose journal has it already."""


def _part(field: str, key: Any, value: Any) -> Select[Any]:
    return select(literal_column(f"'{field}'"), key, value)


FACTS = union_all(
    _part("links", links.c.channel_id, links.c.table_id).where(IS_LINKED_HOME),
    _part("gm_roles", servers.c.id, servers.c.gm_role).where(servers.c.id.in_(SERVERS)),
    _part("stamps", tables.c.id, tables.c.stamp).where(IS_PLAYED_AT),
    _part("in_use", tables.c.id, tables.c.server_id).where(IS_PLAYED_AT, IS_IN_USE),
    _part("recorded", journal.c.interaction_id, journal.c.table_id).where(
        journal.c.interaction_id.in_(INTERACTIONS)
    ),
)


async def read_facts(connection: AsyncConnection, requests: Sequence[Request]) -> Facts:
    """Run the statement for these requests."""
    asked = {
        "homes": list({each.home for each in requests}),
        "servers": list({each.server for each in requests if each.server}),
        "interactions": [each.interaction for each in requests if each.interaction],
    }
    rows = await connection.execute(FACTS, asked)
    found: dict[str, dict[int, Any]] = defaultdict(dict)
    for field, key, value in rows.all():
        found[field][key] = value
    return Facts(*(found[field] for field in Facts._fields))
