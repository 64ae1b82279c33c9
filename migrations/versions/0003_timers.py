"""A table says when its next timer falls due, so that idle ones are never read."""

from alembic import op
from sqlalchemy import BigInteger, Column

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", Column("due_at", BigInteger))
    op.create_index("ix_tables_due_at", "tables", ["due_at"])
