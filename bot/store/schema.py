"""The tables of the database. Changing anything here takes a migration."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("gm_role", BigInteger),
)

tables = Table(
    "tables",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("ledger", Text, nullable=False),
    # New and random at every write, so that any process can tell whether its parsed copy holds.
    Column("stamp", BigInteger),
    Column("server_id", BigInteger, index=True),
    # When Discord reported the bot removed or the last channel deleted, in Unix seconds.
    Column("left_at", BigInteger, index=True),
    Column("channel_deleted", Boolean),
    # When the first timer in its ledger falls due, in Unix seconds.
    Column("due_at", BigInteger, index=True),
    # The characters in its open trackers, as of the last move.
    Column("size", Integer, nullable=False, server_default="0"),
)

links = Table(
    "links",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("table_id", BigInteger, nullable=False, index=True),
)

trackers = Table(
    "trackers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", BigInteger, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    Index("ix_trackers_table_id", "table_id", "is_open", "id"),
)

journal = Table(
    "journal",
    metadata,
    # The key is also the guard: two writers that start from one revision cannot both commit.
    Column("table_id", BigInteger, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("interaction_id", BigInteger, index=True, unique=True),
    Column("label", Text, nullable=False),
    Column("message_id", BigInteger),
    Column("entry", Text, nullable=False),
    Column("changes", Text, nullable=False),
)

# Where each member is named, so that Forget me need not read every table.
presence = Table(
    "presence",
    metadata,
    Column("member_id", BigInteger, primary_key=True),
    Column("table_id", BigInteger, primary_key=True, index=True),
)

# An import or erase that waits for Confirm.
proposals = Table(
    "proposals",
    metadata,
    Column("table_id", BigInteger, primary_key=True, autoincrement=False),
    Column("token", Text, nullable=False),
    Column("archive", Text),
    # The revisions under which an import's history and trackers lie ready.
    Column("first_revision", Integer),
    Column("last_revision", Integer),
)

# Tables with erased rows that are still to be deleted, a few at a time.
sweeps = Table(
    "sweeps",
    metadata,
    Column("table_id", BigInteger, primary_key=True, autoincrement=False),
)
