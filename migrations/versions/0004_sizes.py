"""A table says how large it is, so that a large one is never parsed while others wait."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", Column("size", Integer, nullable=False, server_default="0"))
    op.execute("""
        UPDATE tables SET size = (
            SELECT coalesce(sum(length(body)), 0) FROM trackers
            WHERE table_id = tables.id AND is_open
        )
    """)
