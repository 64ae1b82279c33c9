"""Connect to PostgreSQL, with time limits so that a stalled connection blocks nothing for long."""

import logging
from typing import Any

from sqlalchemy import URL, Connection, event, text
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import urls

log = logging.getLogger(__name__)

# Time limits
CONNECT_SECONDS = 10
PING_SECONDS = 2  # to test a connection
READ_SECONDS = 15  # for one statement of a reader
WRITE_SECONDS = 5  # for one statement of a writer
LOCK_SECONDS = 1  # for a writer to wait for a lock
SILENT_SECONDS = 5
"""How long a writer may send nothing in mid-transaction before its connection is ended."""

WRITER_MARK = 0x7A12
"""The key of a shared advisory lock, which blocks nobody and only marks our own writers."""

# Prepared statements are neither named nor cached. A pooler such as PgBouncer may give each
# transaction a different connection to the server, which would not know an earlier one's names.
UNNAMED_STATEMENTS = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}
# Ends each connection that holds our mark, and has waited too long for its client to go on.
# `pg_locks` shows the high half of a lock's key as `classid`, and the low half as `objid`.
END_SILENT_WRITERS = text("""
    SELECT pg_terminate_backend(pid)
    FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND classid = 0 AND objid = :mark
        AND datname = current_database()
        AND wait_event = 'ClientRead'
        AND state_change < clock_timestamp() - make_interval(secs => :seconds)
""")


def connect(url: URL, *, writer: bool, is_patient: bool) -> AsyncEngine:
    """Make an engine. A reader's transaction sees one consistent snapshot of the database.

    `is_patient` lifts the time limits on statements and locks, for a migration or a copy.
    """
    url, url_arguments = urls.for_asyncpg(url)
    arguments: dict[str, Any] = {"timeout": CONNECT_SECONDS, **UNNAMED_STATEMENTS, **url_arguments}
    if not is_patient:
        arguments["command_timeout"] = WRITE_SECONDS if writer else READ_SECONDS
    # A writer locks rows, and must then see whatever their previous holder committed.
    isolation_level = "READ COMMITTED" if writer else "REPEATABLE READ"
    engine = create_async_engine(
        url,
        connect_args=arguments,
        isolation_level=isolation_level,
        hide_parameters=True,  # Keeps what players typed out of error messages and logs.
    )
    event.listen(engine.sync_engine, "checkout", _ping)
    if writer and not is_patient:
        event.listen(engine.sync_engine, "begin", _begin_writing)
    return engine


def _ping(connection: Any, *_: object) -> None:
    """Test a connection each time that the pool hands it out, and have a dead one replaced.

    On a silent connection, the pool's own `pre_ping` would raise instead of replacing it.
    """
    try:
        connection.run_async(lambda driver: driver.execute("SELECT 1", timeout=PING_SECONDS))
    except Exception as error:
        connection.driver_connection.terminate()
        raise DisconnectionError(type(error).__name__) from error


def _begin_writing(connection: Connection) -> None:
    """As a transaction begins, set its time limits, and mark it as one of our writers.

    The limits are set for each transaction, since a pooler may refuse them as start-up parameters.
    """
    # `true` makes a setting last only until the transaction ends.
    connection.exec_driver_sql(
        f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true), "
        f"set_config('idle_in_transaction_session_timeout', '{SILENT_SECONDS}s', true), "
        f"pg_advisory_xact_lock_shared({WRITER_MARK})"
    )


async def end_silent_writers(connection: AsyncConnection) -> None:
    """Free the locks of any writer of ours that fell silent in the middle of a statement.

    The server's own timeout ends only a transaction that is idle between statements.
    """
    parameters = {"mark": WRITER_MARK, "seconds": SILENT_SECONDS}
    try:
        async with connection.begin_nested():
            result = await connection.execute(END_SILENT_WRITERS, parameters)
            ended_writers = result.all()
    except DBAPIError as error:  # A hosted server may forbid it.
        log.warning("Cannot end a silent connection to the database: %s", error.orig)
        return
    if ended_writers:
        log.warning("Ended a connection to the database that had fallen silent under a lock.")
