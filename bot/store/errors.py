"""Define the database's errors, one for each thing that a member or the bot's host must be told."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.store import urls

CHECK_THE_SETTING = "Check DATABASE_URL."
NEARLY_FULL_BYTES = 100_000
"""A disk with less room than this counts as full."""
PRIMARY_CODE_MASK = 0xFF
"""The lowest byte of one of SQLite's extended result codes is its primary code."""


class Unusable(Exception):
    """The database cannot be used as it is. The message tells the host what to do."""


class Unavailable(Exception):
    """The database is full, locked, read-only or out of reach. Nothing was changed."""


class Uncertain(Unavailable):
    """The connection broke during a commit, and nobody can tell whether that went through."""


class TableLocked(Unavailable):
    """Another process is writing to the same game table, so nothing was changed."""


class Redelivered(Exception):
    """Discord sent the same interaction again, and its changes are saved already."""


class TableFull(Exception):
    """The command would take its game table over the size limit. Nothing was changed."""


@contextmanager
def as_unavailable() -> Iterator[None]:
    """Turn any error of the database or its driver into `Unavailable`."""
    try:
        yield
    except Exception as error:
        if not _is_database_error(error):
            raise
        description = str(_unwrap(error)) or type(error).__name__
        raise Unavailable(description) from error


def _is_database_error(error: Exception) -> bool:
    # While it connects, asyncpg's own errors come through SQLAlchemy unwrapped.
    if type(error).__module__.startswith("asyncpg"):
        return True
    return isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)


@contextmanager
def as_unusable(url: URL, advice: str = CHECK_THE_SETTING) -> Iterator[None]:
    """Turn any error in opening the database into `Unusable`, with one line for the host."""
    try:
        yield
    except Unusable:
        raise
    except Exception as error:
        if urls.is_sqlite(url) and _is_disk_full(error, urls.sqlite_file(url).parent):
            advice = "Its disk is full, and nothing was changed. Make room, and try again."
        cause = cause_of(error, url)
        raise Unusable(f"Cannot open {urls.for_display(url)}: {cause}. {advice}") from None


def _is_disk_full(error: Exception, folder: Path) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOSPC
    if sqlite_code(error) == sqlite3.SQLITE_FULL:
        return True
    # With no room for its -wal or -shm file, SQLite reports only a general I/O error.
    return folder.is_dir() and shutil.disk_usage(folder).free < NEARLY_FULL_BYTES


def cause_of(error: Exception, url: URL) -> str:
    """Describe the error for the host, in one line and without a password."""
    cause = _unwrap(error)
    one_line = " ".join(str(cause).split())
    description = one_line or type(cause).__name__
    return urls.without_passwords(description, url)


def is_damage(error: BaseException) -> bool:
    """Whether SQLite has found its file to be corrupt."""
    return sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def sqlite_code(error: BaseException) -> int | None:
    """Return the primary result code of an error from SQLite, or None for any other error."""
    extended_code: int | None = getattr(_unwrap(error), "sqlite_errorcode", None)
    if extended_code is None:
        return None
    return extended_code & PRIMARY_CODE_MASK


def _unwrap(error: BaseException) -> BaseException:
    """Return the driver's own error, if SQLAlchemy has wrapped one."""
    if isinstance(error, DBAPIError) and error.orig:
        return error.orig
    return error
