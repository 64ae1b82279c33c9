"""Back a SQLite file up, restore it, and keep a copy before a step that cannot be undone."""

import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from math import ceil
from pathlib import Path

from bot.store import files
from bot.store.errors import Unusable

# The occasions on which a copy is kept, as in "tallykeeper-before-upgrade-2025-01-31-235959.db".
BEFORE_UPGRADE = "before-upgrade"
BEFORE_RESTORE = "before-restore"
# What follows the occasion in such a name.
COPY_NAME_ENDING = re.compile(
    r"""
    \d{4}-\d\d-\d\d-\d{6}   # the date and time
    (-again)*               # added until the name was free
    \.db
    (\.partial)?            # a copy that was cut short
    (-wal|-shm|-journal)?   # a side file, which SQLite keeps beside a database
    """,
    re.VERBOSE,
)
MEGABYTE = 1_000_000
SPARE_BYTES = 20 * MEGABYTE
"""Disk space that must still be free after an upgrade, so that the bot can go on writing."""


def dated_file_name(prefix: str) -> str:
    return f"{prefix}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"


def back_up(file: Path, target: Path) -> None:
    """Copy a consistent snapshot of the database, without the unused space inside its file.

    The copy gets the name `target` only once it is whole and on the disk.
    """
    if target.exists():
        raise Unusable(f"{target} already exists. Choose a new name.")
    partial_copy = files.with_ending(target, ".partial")
    try:
        partial_copy.unlink(missing_ok=True)
        files.create_private(partial_copy)
        with closing(sqlite3.connect(file)) as database:
            database.execute("VACUUM INTO ?", [str(partial_copy)])
        with partial_copy.open("r+b") as handle:
            os.fsync(handle.fileno())
        partial_copy.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"Cannot copy {file} to {target}: {error}.") from error
    finally:
        with suppress(OSError):
            partial_copy.unlink()


def kept_copies(file: Path, occasion: str) -> list[Path]:
    """List the copies that were kept beside a database, including any unfinished ones."""
    prefix = f"{file.stem}-{occasion}-"
    copies = []
    for path in file.parent.iterdir():
        if not path.name.startswith(prefix):
            continue
        ending = path.name.removeprefix(prefix)
        if COPY_NAME_ENDING.fullmatch(ending):
            copies.append(path)
    return sorted(copies)


def _path_for_copy(file: Path, occasion: str) -> Path:
    return file.with_name(dated_file_name(f"{file.stem}-{occasion}"))


def keep_before_upgrade(file: Path, upgrade_size_factor: int) -> Path:
    """Delete the copies from earlier upgrades, copy the database, and return the copy's path.

    Refuse unless the disk has space for both the copy and the upgrade, which needs
    `upgrade_size_factor` times the database's size.
    """
    files.require_closed(file)  # No other program may have it open.
    earlier_copies = kept_copies(file, BEFORE_UPGRADE)
    database_bytes = _total_bytes(files.existing_files_of(file))
    upgrade_bytes = upgrade_size_factor * database_bytes
    reclaimed_bytes = _total_bytes(earlier_copies)  # They are deleted first, to make room.
    needed_bytes = database_bytes + upgrade_bytes + SPARE_BYTES - reclaimed_bytes
    free_bytes = shutil.disk_usage(file.parent).free
    if free_bytes < needed_bytes:
        needed_mb = ceil(needed_bytes / MEGABYTE)
        free_mb = free_bytes // MEGABYTE
        raise Unusable(
            f"To upgrade {file} and keep a copy, its disk needs {needed_mb:,} MB free, "
            f"and has {free_mb:,} MB. Nothing was changed. Make room, and start again."
        )
    for earlier_copy in earlier_copies:
        earlier_copy.unlink()
    copy = _path_for_copy(file, BEFORE_UPGRADE)
    back_up(file, copy)
    return copy


def _total_bytes(paths: list[Path]) -> int:
    return sum(path.stat().st_size for path in paths)


def restore(file: Path, backup: Path) -> Path | None:
    """Replace the database with a copy of the backup.

    Return the path that the old database was moved to, or None if there was none.
    """
    # Only an undamaged database can be checked for other programs that have it open.
    if file.exists() and not files.damage_in(file):
        files.require_closed(file)
    restored = files.with_ending(file, ".restored")
    restored.unlink(missing_ok=True)  # A restore that was cut short may have left one.
    back_up(backup, restored)
    _keep_owner(file, restored)
    old_database = _set_aside(file)
    restored.replace(file)
    return old_database


def _keep_owner(file: Path, restored: Path) -> None:
    """Give the new file the old one's owner, so that the bot can open it after root restores it."""
    if file.exists() and hasattr(os, "chown"):  # Windows has no `chown`.
        old_status = file.stat()
        with suppress(PermissionError):
            os.chown(restored, old_status.st_uid, old_status.st_gid)


def _set_aside(file: Path) -> Path | None:
    """Rename the database and its side files, and return its new path, or None if there is none.

    They are moved as they are, since the database may be too damaged to read.
    """
    old_files = files.existing_files_of(file)
    if not old_files:
        return None
    new_path = _path_for_copy(file, BEFORE_RESTORE)
    # A restore in the same second may have taken this name.
    while files.existing_files_of(new_path):
        new_path = new_path.with_stem(new_path.stem + "-again")
    for old_file in old_files:
        ending = old_file.name.removeprefix(file.name)  # Such as "-wal", or "" for the database.
        old_file.rename(files.with_ending(new_path, ending))
    files.make_private(new_path)
    return new_path
