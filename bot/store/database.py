"""Connect to the database, and set SQLite up for one writer and many readers."""

from functools import cache, partial
from typing import Any

from sqlalchemy import URL, Connection, Executable, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import postgres
from bot.store.errors import Unusable
from bot.store.quick_cursor import QuickCursor
from bot.store.urls import is_sqlite

BUSY_SECONDS = 5
READER_CACHE_KB = 256


def connect(url: URL, *, writer: bool, is_patient: bool = False) -> AsyncEngine:
    """Make an engine. A reader's transaction sees one moment of the database.

    A patient one has no time limits, as a migration or a copy needs.
    """
    if is_sqlite(url):
        return _sqlite(url, writer=writer, is_patient=is_patient)
    try:
        return postgres.connect(url, writer=writer, is_patient=is_patient)
    except ModuleNotFoundError:
        raise Unusable('PostgreSQL needs its driver: pip install ".[postgres]"') from None


def _sqlite(url: URL, *, writer: bool, is_patient: bool) -> AsyncEngine:
    engine = create_async_engine(
        url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True, pool_reset_on_return=None
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # or the driver would start transactions itself, late
        cursor = connection.cursor()
        # Each write empties a reader's cache, so a large one would only hold memory.
        small = () if writer else (f"cache_size=-{READER_CACHE_KB}",)
        for pragma in ("synchronous=FULL", "secure_delete=ON", *small):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()
        if not is_patient:
            driver = connection.driver_connection
            driver.cursor = partial(QuickCursor, driver)

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN would take the write lock after reading, and then could not wait for it.
        statement = "BEGIN IMMEDIATE" if writer else "BEGIN"
        if connection.get_execution_options().get("begins", True):
            # One trip to aiosqlite's thread, where a cursor would take three.
            connection.connection.run_async(lambda driver: driver.execute_fetchall(statement))

    return engine


async def keep_write_ahead_log(engine: AsyncEngine) -> None:
    """Put a SQLite file into WAL mode, in which readers do not wait for the writer."""
    async with engine.execution_options(begins=False).connect() as connection:
        await connection.exec_driver_sql("PRAGMA journal_mode=WAL")


async def checkpoint(engine: AsyncEngine) -> bool:
    """Move SQLite's write-ahead log into the file. Return False if a reader was in the way."""
    async with engine.execution_options(begins=False).connect() as connection:
        run = connection.exec_driver_sql
        await run("PRAGMA busy_timeout=0")  # Waiting for the reader would hold up every move.
        try:
            return not (await run("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
        finally:
            await run(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")


@cache
def upsert(dialect: str, table: Table, *replacing: str) -> Executable:
    """Return an INSERT that gives a row which is there already only the columns `replacing`."""
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not replacing:
        return insert.on_conflict_do_nothing()
    new = {name: insert.excluded[name] for name in replacing}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=new)
