"""Run Alembic. It takes 10 MB of memory, so import this module only when it is needed."""

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from bot.store.schema import MIGRATIONS

MIGRATION_LOCK = 0x7A11
"""The key of the PostgreSQL advisory lock that lets only one process migrate at a time."""
DEFAULT_ROOM = 1
"""The free disk space that most migrations need, as a multiple of the database's size."""


def upgrade(connection: Connection, to: str = "head") -> None:
    """Run the migrations, in the connection's transaction."""
    if connection.dialect.name == "postgresql":  # Several processes may start together.
        connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
    config = Config(attributes={"connection": connection})
    escaped_folder = str(MIGRATIONS).replace("%", "%%")  # Alembic reads % as interpolation.
    config.set_main_option("script_location", escaped_folder)
    command.upgrade(config, to)


def room_to_upgrade(version: str | None) -> int:
    """Return how many times the database's size must be free to upgrade from this version."""
    pending = ScriptDirectory(MIGRATIONS).iterate_revisions(upper="head", lower=version)
    # A migration that needs more than the default has a `room = …` at the top of its file.
    return max(getattr(script.module, "room", DEFAULT_ROOM) for script in pending)
