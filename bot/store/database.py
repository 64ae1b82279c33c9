"""Opening and migrating the database."""

import logging
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import urls

log = logging.getLogger(__name__)

MIGRATION_LOCK = 0x7A11
BUSY_SECONDS = 5
STATEMENT_SECONDS = 15
READER_CACHE_KB = 256
KEPT_STATEMENTS = 16  # Each size of batch makes its own, and they are large.

PACKAGED = Path(__file__).parents[1] / "_migrations"
MIGRATIONS = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2] / "migrations"


class Unusable(Exception):
    """The database cannot be used as it is. The message tells the host what to do."""


def connect(url: URL, *, writer: bool, timeout: float | None = STATEMENT_SECONDS) -> AsyncEngine:
    if url.get_backend_name() != "sqlite":
        url, arguments = urls.for_asyncpg(url)
        try:
            return create_async_engine(
                url,
                connect_args={"command_timeout": timeout, **arguments},
                pool_pre_ping=True,
                hide_parameters=True,
            )
        except ModuleNotFoundError:
            raise Unusable('PostgreSQL needs its driver: pip install ".[postgres]"') from None
    engine = create_async_engine(
        url,
        connect_args={"timeout": BUSY_SECONDS, "cached_statements": KEPT_STATEMENTS},
        hide_parameters=True,
        pool_reset_on_return=None,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # or the driver would start transactions itself, late
        cursor = connection.cursor()
        # Each write empties a reader's cache, so a large one would only hold memory.
        cache = () if writer else (f"cache_size=-{READER_CACHE_KB}",)
        for pragma in ("synchronous=FULL", "secure_delete=ON", *cache):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if writer:
        event.listen(engine.sync_engine, "begin", _begin_immediately)
    return engine


def _begin_immediately(connection: Connection) -> None:
    """A deferred BEGIN would take the write lock after reading, and then could not wait for it."""
    adapted: Any = connection.connection.dbapi_connection
    adapted.run_async(lambda driver: driver.execute_fetchall("BEGIN IMMEDIATE"))  # in one trip


async def migrate(url: URL, advice: str = "Check DATABASE_URL.") -> None:
    if ignored := urls.ignored_options(url):
        log.warning("The PostgreSQL driver has no %s, and connects without.", ", ".join(ignored))
    engine = connect(url, writer=True, timeout=None)
    try:
        if engine.dialect.name == "sqlite":
            sqlite_file(engine.url).parent.mkdir(parents=True, exist_ok=True)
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
        raise Unusable(f"Cannot open {urls.shown(url)}: {cause_of(error, url)}. {advice}") from None
    finally:
        await engine.dispose()


def cause_of(error: Exception, url: URL) -> str:
    """In one line, for the host."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return urls.without_passwords(" ".join(str(cause).split()) or type(cause).__name__, url)


def alembic_for(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
    config = alembic_for(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
        raise Unusable(
            "This database comes from a newer version of Tallykeeper, and was left untouched. "
            "Upgrade Tallykeeper, or restore a backup."
        )
    command.upgrade(config, "head")


def sqlite_file(url: URL) -> Path:
    return Path(url.database or "")
