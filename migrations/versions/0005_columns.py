"""Entries and trackers get columns for all that a query asks, and belong to a generation.

Both tables are copied into new ones, a page at a time and in one transaction. A process of release
1.1 that is still running then fails at every command: it reads columns that are gone, and cannot
fill those that are new.
"""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    func,
    literal,
    select,
    tuple_,
)
from sqlalchemy.dialects import postgresql, sqlite

from bot.upgrades import Json as Row
from bot.upgrades.columns import members_column, search_column

revision = "0005"
down_revision = "0004"
room = 5  # It writes the history anew and larger, to the log and then to the file.

log = logging.getLogger("bot.migrations")

PAGE, REPORT_EVERY = 200, 100_000
CURRENT, PROPOSED = 0, 1


class Marks(NamedTuple):
    """How release 1.1 told a table's rows apart by their revisions."""

    erased: int
    imported: Sequence[int] | None
    proposed: Sequence[int] | None
    to_open: frozenset[str]
    """The proposed trackers that Confirm would have opened."""

    def generation(self, revision: int) -> int | None:
        """Return None for a row that was erased, and only waited for the sweep."""
        if revision > self.erased or _is_within(revision, self.imported):
            return CURRENT
        return PROPOSED if _is_within(revision, self.proposed) else None


def _is_within(revision: int, span: Sequence[int] | None) -> bool:
    return span is not None and span[0] <= revision <= span[1]


def upgrade() -> None:
    old = MetaData()
    old.reflect(op.get_bind())
    if entries := op.get_bind().scalar(select(func.count()).select_from(old.tables["journal"])):
        log.warning("Upgrading the database, with %d entries. Stopping now loses nothing.", entries)
    marks = lru_cache(maxsize=100)(lambda table_id: _marks(old, table_id))
    _copy(old, "trackers", _new_trackers(), lambda row: _tracker(row, marks(row["table_id"])))
    _copy(old, "journal", _new_journal(), lambda row: _entry(row, marks(row["table_id"])))
    op.create_index(
        "ix_trackers_table_id", "trackers", ["table_id", "generation", "is_open", "kind", "id"]
    )
    op.create_index("ix_journal_interaction_id", "journal", ["interaction_id"], unique=True)
    _upgrade_tables(old)
    _upgrade_proposals(old)
    op.drop_table("sweeps")  # Nothing that it listed was copied.
    op.create_table(
        "sweeps",
        Column("table_id", BigInteger, primary_key=True),
        Column("generation", BigInteger, primary_key=True),
    )
    if entries:
        log.warning("Saving the upgraded database.")


def _new_trackers() -> Table:
    return op.create_table(
        "new_trackers",
        Column("id", Text),
        Column("table_id", BigInteger, nullable=False),
        Column("generation", BigInteger, nullable=False),
        Column("kind", Text, nullable=False),
        Column("is_open", Boolean, nullable=False),
        Column("members", Text, nullable=False),
        Column("body", Text, nullable=False),
        PrimaryKeyConstraint("id", name="pk_trackers"),
    )


def _new_journal() -> Table:
    return op.create_table(
        "new_journal",
        Column("table_id", BigInteger),
        Column("generation", BigInteger),
        Column("revision", Integer),
        Column("interaction_id", BigInteger),
        Column("message_id", BigInteger),
        Column("label", Text, nullable=False),
        Column("scene", BigInteger),
        Column("is_secret", Boolean, nullable=False),
        Column("undoable", Boolean, nullable=False),
        Column("members", Text, nullable=False),
        Column("search_text", Text, nullable=False),
        Column("entry", Text, nullable=False),
        Column("changes", Text, nullable=False),
        PrimaryKeyConstraint("table_id", "generation", "revision", name="pk_journal"),
    )


def _marks(old: MetaData, table_id: int) -> Marks:
    tables, proposals, connection = old.tables["tables"], old.tables["proposals"], op.get_bind()
    ledger = json.loads(connection.scalar(select(tables.c.ledger).filter_by(id=table_id)) or "{}")
    waiting = connection.execute(select(proposals).filter_by(table_id=table_id)).first()
    proposed, to_open = None, ()
    if waiting and waiting.first_revision is not None:
        proposed = waiting.first_revision, waiting.last_revision
        to_open = json.loads(waiting.archive or "{}").get("open", ())
    return Marks(ledger.get("erased", 0), ledger.get("imported"), proposed, frozenset(to_open))


def _tracker(row: Row, marks: Marks) -> Row:
    tracker = json.loads(row["body"])
    return row | {
        # The GM seats stayed open through an erase, with the revision that they had before.
        "generation": CURRENT if row["is_open"] else marks.generation(tracker["revision"]),
        "kind": tracker["kind"],
        "is_open": row["is_open"] or row["id"] in marks.to_open,
        "members": members_column(row["body"]),
    }


def _entry(row: Row, marks: Marks) -> Row:
    entry = json.loads(row["entry"])
    return row | {
        "generation": marks.generation(row["revision"]),
        "scene": int(entry["scene"]) if entry.get("scene") else None,
        "is_secret": row["label"].startswith("S"),
        "undoable": entry.get("undo", "nobody") != "nobody" and not entry.get("undone"),
        "members": members_column(row["entry"], row["changes"]),
        "search_text": search_column(entry["lines"]),
    }


def _copy(old: MetaData, name: str, new: Table, convert: Callable[[Row], Row]) -> None:
    """Put `new` in the place of the table `name`, with each row that has a generation."""
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":  # or an old process could add a row behind us
        op.execute(f"LOCK TABLE {name}")
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    note_presence = insert(old.tables["presence"]).on_conflict_do_nothing()
    for number, page in enumerate(_pages(old.tables[name]), 1):
        rows = [row for row in map(convert, page) if row["generation"] is not None]
        if rows:
            connection.execute(new.insert(), rows)
        # Release 1.1 could miss a member whom only a key named, and then Forget me would too.
        named = {(int(x), row["table_id"]) for row in rows for x in row["members"].split()}
        if named:
            connection.execute(note_presence, [{"member_id": m, "table_id": t} for m, t in named])
        if number * PAGE % REPORT_EVERY == 0:
            log.warning("Upgraded %d rows of the %s.", number * PAGE, name)
    op.drop_table(name)
    op.rename_table(new.name, name)


def _pages(table: Table) -> Iterator[list[Row]]:
    key = list(table.primary_key)
    first = query = select(table).order_by(*key).limit(PAGE)
    while rows := [dict(row) for row in op.get_bind().execute(query).mappings()]:
        yield rows
        last = (literal(rows[-1][column.name], column.type) for column in key)
        query = first.where(tuple_(*key) > tuple_(*last))


def _upgrade_tables(old: MetaData) -> None:
    tables, execute = old.tables["tables"], op.get_bind().execute
    for row in (row for page in _pages(tables) for row in page):
        ledger = json.loads(row["ledger"])
        erased, _, _ = (ledger.pop(mark, None) for mark in ("erased", "imported", "reserved"))
        this = tables.c.id == row["id"]
        if erased and erased == ledger["revision"]:  # It was purged, and not used since.
            execute(tables.delete().where(this))
        else:
            execute(tables.update().where(this).values(ledger=json.dumps(ledger), stamp=None))
    op.add_column("tables", Column("generation", BigInteger, nullable=False, server_default="0"))
    op.drop_column("tables", "size")


def _upgrade_proposals(old: MetaData) -> None:
    proposals, connection = old.tables["proposals"], op.get_bind()
    is_staged = proposals.c.first_revision.is_not(None)
    for table_id in connection.scalars(select(proposals.c.table_id).where(is_staged)).all():
        if body := connection.scalar(select(proposals.c.archive).filter_by(table_id=table_id)):
            kept = json.dumps({k: x for k, x in json.loads(body).items() if k != "open"})
            connection.execute(proposals.update().filter_by(table_id=table_id).values(archive=kept))
    op.add_column("proposals", Column("generation", BigInteger))
    op.execute(f"UPDATE proposals SET generation = {PROPOSED} WHERE first_revision IS NOT NULL")
    op.drop_column("proposals", "first_revision")
    op.drop_column("proposals", "last_revision")
