"""Opening, migrating and copying the database."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}
MIGRATION_LOCK = 0x7A11
BUSY_SECONDS = 5
STATEMENT_SECONDS = 15

PACKAGED = Path(__file__).parents[1] / "_migrations"
MIGRATIONS = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2] / "migrations"


class Unusable(Exception):
    """The database cannot be used as it is. The message tells the host what to do."""


def parse_url(typed: str) -> URL:
    try:
        url = make_url(typed.replace("postgres://", "postgresql://", 1))
        url = url.set(drivername=DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise ValueError(
            "use sqlite:///tallykeeper.db or postgresql://user:password@host/database"
        ) from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise ValueError("name a file, as in sqlite:///tallykeeper.db")
    if "sslmode" in url.query:  # libpq's spelling, which hosts hand out, is not asyncpg's
        ssl = url.query["sslmode"]
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(ssl)})
    return url


def connect(url: URL, *, writer: bool, timeout: float | None = STATEMENT_SECONDS) -> AsyncEngine:
    if url.get_backend_name() != "sqlite":
        try:
            return create_async_engine(
                url,
                connect_args={"command_timeout": timeout},
                pool_pre_ping=True,
                hide_parameters=True,
            )
        except ModuleNotFoundError:
            raise Unusable('PostgreSQL needs its driver: pip install ".[postgres]"') from None
    engine = create_async_engine(
        url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True, pool_reset_on_return=None
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # or the driver would start transactions itself, late
        cursor = connection.cursor()
        for pragma in ("synchronous=FULL", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if writer:
        event.listen(engine.sync_engine, "begin", _begin_immediately)
    return engine


def _begin_immediately(connection: Connection) -> None:
    """A deferred BEGIN would take the write lock after reading, and then could not wait for it."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


async def migrate(url: URL) -> None:
    engine = connect(url, writer=True, timeout=None)
    try:
        if engine.dialect.name == "sqlite":
            _sqlite_file(engine.url).parent.mkdir(parents=True, exist_ok=True)
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
        if engine.dialect.name == "sqlite":
            # Only now: it writes to the file, and one from a newer version must stay untouched.
            async with engine.connect() as connection:
                raw: Any = (await connection.get_raw_connection()).driver_connection
                await (await raw.execute("PRAGMA journal_mode=WAL")).close()
    except Unusable:
        raise
    except Exception as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        where = engine.url.render_as_string(hide_password=True)
        raise Unusable(f"Cannot open {where}: {cause}. Check DATABASE_URL.") from error
    finally:
        await engine.dispose()


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
        raise Unusable(
            "This database comes from a newer version of Tallykeeper, and was left untouched. "
            "Upgrade Tallykeeper, or restore a backup."
        )
    command.upgrade(config, "head")


def _sqlite_file(url: URL) -> Path:
    return Path(url.database or "")


def backup(url: URL, target: Path) -> None:
    """SQLite's online backup: consistent even while the bot writes."""
    if url.get_backend_name() != "sqlite":
        raise Unusable("This command copies SQLite files. For PostgreSQL, use pg_dump.")
    source = _sqlite_file(url)
    if not source.is_file():
        raise Unusable(f"There is no database at {source}. Check DATABASE_URL.")
    if target.exists():
        raise Unusable(f"{target} already exists. Choose a new name.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        partial.unlink(missing_ok=True)
        raise Unusable(f"Cannot copy {source} to {target}: {error}.") from error
