"""Define the SQL tables. Changing anything here takes a migration.

A row of `tables` is one channel's game, with its bookkeeping as JSON in `ledger`. Its `trackers`
are the things that it keeps, such as clocks and sheets, and its `journal` has an entry for each
move.

Entries and trackers belong to a generation of their table, and only the current one is ever shown.
An import is written as a new generation, and an erase starts an empty one.
"""

from pathlib import Path

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

# An installed package has the migrations inside it, and a checkout has them at its top.
PACKAGED_MIGRATIONS = Path(__file__).parents[1] / "_migrations"
CHECKOUT_MIGRATIONS = Path(__file__).parents[2] / "migrations"
MIGRATIONS = PACKAGED_MIGRATIONS if PACKAGED_MIGRATIONS.is_dir() else CHECKOUT_MIGRATIONS

# A migration's file name starts with its version, as in "0005_columns.py".
VERSION_DIGITS = 4
VERSIONS = sorted(file.name[:VERSION_DIGITS] for file in MIGRATIONS.glob("versions/[0-9]*.py"))

# A BigInteger has 64 bits, of which one is the sign.
BIG_INTEGER_BITS = 63
LARGEST_ID = 2**BIG_INTEGER_BITS - 1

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
    # New and random at every write, so that any process can tell if its parsed copy is stale.
    Column("stamp", BigInteger, nullable=False),
    Column("server_id", BigInteger, index=True),
    # When Discord reported the bot removed or the last channel deleted, in Unix seconds.
    Column("left_at", BigInteger, index=True),
    # True once its own channel is deleted, and else NULL. Linked channels may still play at it.
    Column("channel_deleted", Boolean),
    # When the first timer in its ledger falls due, in Unix seconds.
    Column("due_at", BigInteger, index=True),
    Column("generation", BigInteger, nullable=False, server_default="0"),
    # When a timer in its ledger was last set. If that is in the future, the host's clock was wrong,
    # and the timers are set again.
    Column("timed_at", BigInteger, index=True),
)

# Matches a table that has no `left_at`, and so is not due to be purged.
# Adding 0 stops SQLite from using the index on `left_at`, in which nearly every row would match.
IS_IN_USE = (tables.c.left_at + 0).is_(None)

# Channels that play at another channel's table.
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
    Column("generation", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("is_open", Boolean, nullable=False),
    # The ids of the members whom it names, each between spaces, as in " 12 34 ".
    Column("members", Text, nullable=False),
    # The tracker as JSON.
    Column("body", Text, nullable=False),
    Index("ix_trackers_table_id", "table_id", "generation", "is_open", "kind", "id"),
)

journal = Table(
    "journal",
    metadata,
    # The primary key also stops two writers that start from one revision from both committing.
    Column("table_id", BigInteger, primary_key=True),
    Column("generation", BigInteger, primary_key=True),
    Column("revision", Integer, primary_key=True),
    # Discord's ids for the command or press that made the entry, and for the bot's reply.
    Column("interaction_id", BigInteger, index=True, unique=True),
    Column("message_id", BigInteger),
    # `rows.entry_row` fills the columns below. Short ones come early, so that a search reads less.
    # The label is the entry's number as members see it, such as "12" or "S3".
    Column("label", Text, nullable=False),
    Column("scene", BigInteger),
    Column("is_secret", Boolean, nullable=False),
    Column("undoable", Boolean, nullable=False),
    Column("members", Text, nullable=False),  # In the same form as `trackers.members`.
    Column("search_text", Text, nullable=False),
    # The entry as JSON, and the JSON of what undoing it would restore.
    Column("entry", Text, nullable=False),
    Column("changes", Text, nullable=False),
    # The linked channel in which it was made, if any.
    Column("linked", BigInteger),
)

# The tables that name each member, so that the Forget me button need not read every table.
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
    # A random id that the Confirm button carries, so that it cannot confirm a later proposal.
    Column("token", Text, nullable=False),
    # The parts of an import that are not stored as rows, as JSON. NULL for an erase.
    Column("archive", Text),
    # The generation that Confirm makes current. It holds the import's rows, or none for an erase.
    Column("generation", BigInteger, nullable=False),
)

# Generations that were erased or dropped, and whose rows are still to be deleted.
sweeps = Table(
    "sweeps",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("generation", BigInteger, primary_key=True),
)
