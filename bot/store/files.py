"""Look after a SQLite file: who may read it, which program may write it, and if it is damaged.

Call these before the store opens the file. On Unix, closing any handle to a file drops all of the
process's locks on it, SQLite's too.

`as_unusable` turns a file or database error into `Unusable`, whose message is for the host.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from bot.store.errors import Unusable, as_unusable, is_damage, sqlite_code
from bot.store.urls import is_sqlite, sqlite_file

log = logging.getLogger(__name__)

OWNER_ONLY = 0o600
SIDE_FILE_ENDINGS = ("-wal", "-shm", "-journal")
"""SQLite keeps side files beside a database. The "-wal" one is its write-ahead log."""
# Byte 18 of the header is 1 for a file that keeps no write-ahead log, such as a backup.
JOURNAL_MODE_BYTE = slice(18, 19)
NO_LOG_MODE = b"\x01"
RESTORE_ADVICE = "Stop the bot, and put a backup in its place with `tallykeeper restore FILE`."


def with_ending(file: Path, ending: str) -> Path:
    """Add to the file's whole name, as in "play.db" to "play.db-wal"."""
    return file.with_name(file.name + ending)


def existing_files_of(file: Path) -> list[Path]:
    """List a database's side files and then the database itself, leaving out any missing file."""
    paths = [with_ending(file, ending) for ending in SIDE_FILE_ENDINGS]
    paths.append(file)
    return [path for path in paths if path.exists()]


def require_existing(url: URL) -> None:
    """Refuse a SQLite file that is missing. Opening it would make one, and hide the mistake."""
    if is_sqlite(url) and not sqlite_file(url).is_file():
        raise Unusable(f"There is no database at {sqlite_file(url)}. Check DATABASE_URL.")


@contextmanager
def exclusive_use(url: URL) -> Iterator[None]:
    """Keep any other Tallykeeper from writing to a SQLite file. PostgreSQL can be shared.

    Before SQLite 3.51.3 two writers can corrupt a file: the "WAL-reset bug" of sqlite.org/wal.html.
    The system frees the lock when the process ends, however that happens.
    """
    if not is_sqlite(url):
        yield
        return
    file = sqlite_file(url)
    lock = FileLock(with_ending(file, ".lock"), blocking=False, mode=OWNER_ONLY)
    with as_unusable(url):
        try:
            lock.acquire()
        except Timeout:
            raise Unusable(
                f"Another Tallykeeper is using {file}, and only one may write to a SQLite file. "
                "Stop that one first. Nothing was changed."
            ) from None
    try:
        yield
    finally:
        lock.release()


def require_closed(file: Path) -> None:
    """Refuse a database that is open in a program that takes no lock file, such as an older bot.

    The test is to ask SQLite for an exclusive lock, which is given up again at once.
    Call it only for an undamaged database, or SQLite's own error comes through.
    """
    with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as database:
        try:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if sqlite_code(error) != sqlite3.SQLITE_BUSY:
                raise
            raise Unusable(
                f"Another program has {file} open, perhaps an earlier Tallykeeper. "
                "Stop that one first. Nothing was changed."
            ) from None


def create_private(file: Path) -> None:
    """Make an empty file that only its owner can read. SQLite's side files get the same mode."""
    file.touch(OWNER_ONLY, exist_ok=False)


def make_private(file: Path) -> None:
    """Let only their owner read or write a database and its side files."""
    for path in existing_files_of(file):
        try:
            owners_permissions = path.stat().st_mode & OWNER_ONLY  # Read-only stays read-only.
            path.chmod(owners_permissions)
        except OSError as error:  # Someone else owns it, or its file system has no permissions.
            log.warning("Others may be able to read %s: %s.", path, error.strerror)


def damage_in(file: Path) -> str | None:
    """Read the whole database, and say what is wrong with it, if anything."""
    log_file = with_ending(file, "-wal")
    has_log = log_file.exists() and log_file.stat().st_size > 0
    if has_log and _keeps_no_log(file):
        return f"{log_file.name} beside it is left from another database"
    # If there is a log, only read. Closing a writable connection would merge the log into the
    # file, and so make any damage that comes from the log permanent.
    finding = _quick_check(file, read_only=has_log)
    if finding == "ok":
        return None
    last_line = finding.splitlines()[-1]  # Skip the heading "*** in database main ***".
    damage = f"SQLite says “{last_line}”"
    if has_log:
        damage += f", perhaps because {log_file.name} is left from another database"
    return damage


def _quick_check(file: Path, *, read_only: bool) -> str:
    """Return SQLite's words for the first damage that it finds, or "ok"."""
    mode = "ro" if read_only else "rw"
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode={mode}", uri=True)) as database:
            row = database.execute("PRAGMA quick_check(1)").fetchone()  # Stop after 1 error.
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return str(row[0])


def _keeps_no_log(file: Path) -> bool:
    with file.open("rb") as database:
        header = database.read(JOURNAL_MODE_BYTE.stop)
    return header[JOURNAL_MODE_BYTE] == NO_LOG_MODE


def require_undamaged(url: URL) -> None:
    """Refuse a SQLite file that is damaged, since whatever is written to it may be lost."""
    if not is_sqlite(url) or not sqlite_file(url).is_file():
        return
    with as_unusable(url):
        damage = damage_in(sqlite_file(url))
    if damage:
        raise Unusable(f"The database {sqlite_file(url)} is damaged: {damage}. {RESTORE_ADVICE}")
