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
"""How long SQLite waits for a lock."""
READER_CACHE_KB = 256


def connect(url: URL, *, writer: bool, is_patient: bool = False) -> AsyncEngine:
    """Make an engine for writing or for reading. A reader's transaction sees a single snapshot.

    A patient engine lets a statement run for any time, and can stream rows. A migration or a copy
    needs that.
    """
    if is_sqlite(url):
        return _connect_to_sqlite(url, writer=writer, is_patient=is_patient)
    try:
        return postgres.connect(url, writer=writer, is_patient=is_patient)
    except ModuleNotFoundError:
        raise Unusable('PostgreSQL needs its driver: pip install ".[postgres]"') from None


def _connect_to_sqlite(url: URL, *, writer: bool, is_patient: bool) -> AsyncEngine:
    engine = create_async_engine(
        url,
        connect_args={"timeout": BUSY_SECONDS},
        hide_parameters=True,
        pool_reset_on_return=None,  # Closing a connection ends its transaction already.
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # `begin`, below, starts transactions instead.
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")  # A commit survives a power cut.
        cursor.execute("PRAGMA secure_delete=ON")  # Deleted data is overwritten with zeros.
        if not writer:
            # Each write empties a reader's cache, so a large one would only hold memory.
            # The minus sign makes SQLite read the size as kilobytes.
            cursor.execute(f"PRAGMA cache_size=-{READER_CACHE_KB}")
        cursor.close()
        if not is_patient:
            # Swap in a faster cursor. It cannot stream, so a patient engine keeps the usual one.
            driver = connection.driver_connection
            driver.cursor = partial(QuickCursor, driver)

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # `begins=False` is this project's own option. It skips the BEGIN, for statements that
        # SQLite refuses inside a transaction.
        if not connection.get_execution_options().get("begins", True):
            return
        # A writer takes the write lock at once. After a plain BEGIN and a read, SQLite would not
        # wait for that lock, but fail if it was taken.
        statement = "BEGIN IMMEDIATE" if writer else "BEGIN"
        # Run it on the driver itself. That is one trip to aiosqlite's thread, and a cursor would
        # take three.
        connection.connection.run_async(lambda driver: driver.execute_fetchall(statement))

    return engine


async def use_write_ahead_log(engine: AsyncEngine) -> None:
    """Put a SQLite file into WAL mode, in which readers do not wait for the writer."""
    async with engine.execution_options(begins=False).connect() as connection:
        await connection.exec_driver_sql("PRAGMA journal_mode=WAL")


async def checkpoint(engine: AsyncEngine) -> bool:
    """Move SQLite's write-ahead log into the file. Return False if a reader was in the way."""
    async with engine.execution_options(begins=False).connect() as connection:
        # A checkpoint blocks all writes while it waits for a reader, so it must not wait.
        await connection.exec_driver_sql("PRAGMA busy_timeout=0")
        try:
            result = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            was_blocked = result.scalar()
            return not was_blocked
        finally:
            milliseconds = BUSY_SECONDS * 1000
            await connection.exec_driver_sql(f"PRAGMA busy_timeout={milliseconds:.0f}")


@cache
def upsert(dialect: str, table: Table, replacing: tuple[str, ...] = ()) -> Executable:
    """Return an INSERT that, if the row exists already, changes only the columns in `replacing`."""
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not replacing:
        return insert.on_conflict_do_nothing()
    # `excluded` is SQL's name for the row that could not be inserted.
    new_values = {column: insert.excluded[column] for column in replacing}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=new_values)
