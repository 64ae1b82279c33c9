"""Look up in one statement what a batch of requests needs, apart from the tables' contents.

It is one statement because a command spends most of its time on round trips to the database.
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

# Lists of ids, taken from the requests. A request's home is its channel, or a public thread's
# parent channel. A table has the id of its channel.
HOMES: BindParameter[Any] = bindparam("homes", expanding=True)
SERVERS: BindParameter[Any] = bindparam("servers", expanding=True)
INTERACTIONS: BindParameter[Any] = bindparam("interactions", expanding=True)

# A request plays at the table that its home is linked to. With no link, it plays at its home.
IS_LINKED_HOME = links.c.channel_id.in_(HOMES)
LINKED_TABLES = select(links.c.table_id).where(IS_LINKED_HOME)
HOME_TABLE = tables.alias("own")
HOME_HAS_LINK = exists().where(links.c.channel_id == HOME_TABLE.c.id)
UNLINKED_HOMES = select(HOME_TABLE.c.id).where(HOME_TABLE.c.id.in_(HOMES), ~HOME_HAS_LINK)
# This is a union because, for an OR of the two, PostgreSQL would scan all of `tables`.
PLAYED_AT = union_all(LINKED_TABLES, UNLINKED_HOMES).cte("played_at")
IS_PLAYED_AT = tables.c.id.in_(select(PLAYED_AT))


class Facts(NamedTuple):
    """The result of `FACTS`, with one field for each part of that statement."""

    links: dict[int, int]
    """By channel, the table that it is linked to."""
    gm_roles: dict[int, int | None]
    """By server, its GM role."""
    stamps: dict[int, int]
    """By table, a random number that changes at each write. A table with no row is left out."""
    server_by_table_in_use: dict[int, int | None]
    """By table, the id of its server, if any. A table that is due to be deleted is left out."""
    table_by_recorded_interaction: dict[int, int]
    """For each interaction that is in a journal already, the id of that journal's table."""


def _select_part(label: str, key: Any, value: Any) -> Select[Any]:
    """Select rows of (label, key, value), from which one field of `Facts` is built."""
    return select(literal_column(f"'{label}'"), key, value)


FACTS = union_all(
    _select_part("links", links.c.channel_id, links.c.table_id).where(IS_LINKED_HOME),
    _select_part("gm_roles", servers.c.id, servers.c.gm_role).where(servers.c.id.in_(SERVERS)),
    _select_part("stamps", tables.c.id, tables.c.stamp).where(IS_PLAYED_AT),
    _select_part("in_use", tables.c.id, tables.c.server_id).where(IS_PLAYED_AT, IS_IN_USE),
    _select_part("recorded", journal.c.interaction_id, journal.c.table_id).where(
        journal.c.interaction_id.in_(INTERACTIONS)
    ),
)


async def read_facts(connection: AsyncConnection, requests: Sequence[Request]) -> Facts:
    parameters = {
        "homes": list({request.home for request in requests}),
        "servers": list({request.server for request in requests if request.server}),
        "interactions": [request.interaction for request in requests if request.interaction],
    }
    result = await connection.execute(FACTS, parameters)
    parts: dict[str, dict[int, Any]] = defaultdict(dict)
    for label, key, value in result.all():
        parts[label][key] = value
    return Facts(
        links=parts["links"],
        gm_roles=parts["gm_roles"],
        stamps=parts["stamps"],
        server_by_table_in_use=parts["in_use"],
        table_by_recorded_interaction=parts["recorded"],
    )
