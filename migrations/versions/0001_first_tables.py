"""The first tables."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "servers",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("gm_role", BigInteger),
    )
    op.create_table(
        "tables",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("ledger", Text, nullable=False),
    )
    op.create_table(
        "links",
        Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
        Column("table_id", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "trackers",
        Column("id", Text, primary_key=True),
        Column("table_id", BigInteger, nullable=False),
        Column("is_open", Boolean, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_index("ix_trackers_table_id", "trackers", ["table_id", "is_open"])
    op.create_table(
        "journal",
        Column("table_id", BigInteger, primary_key=True),
        Column("revision", Integer, primary_key=True),
        Column("interaction_id", BigInteger, index=True, unique=True),
        Column("label", Text, nullable=False),
        Column("message_id", BigInteger),
        Column("entry", Text, nullable=False),
        Column("changes", Text, nullable=False),
    )
    op.create_table(
        "presence",
        Column("member_id", BigInteger, primary_key=True),
        Column("table_id", BigInteger, primary_key=True),
    )
    op.create_table(
        "proposals",
        Column("table_id", BigInteger, primary_key=True, autoincrement=False),
        Column("token", Text, nullable=False),
        Column("archive", Text),
    )
