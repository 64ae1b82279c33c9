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

BEFORE_UPGRADE = "before-upgrade"
BEFORE_RESTORE = "before-restore"
KEPT_ENDING = re.compile(r"\d{4}-\d\d-\d\d-\d{6}(-again)*\.db(\.partial)?(-wal|-shm|-journal)?")
SPARE_BYTES = 20_000_000
"""Room for play to go on after an upgrade."""


def dated(name: str) -> str:
    """Return a file name with the present time in it."""
    return f"{name}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"


def back_up(file: Path, target: Path) -> None:
    """Copy the rows as of one moment, without the free space between them."""
    if target.exists():
        raise Unusable(f"{target} already exists. Choose a new name.")
    partial = files.beside(target, ".partial")
    try:
        partial.unlink(missing_ok=True)
        files.create_private(partial)
        with closing(sqlite3.connect(file)) as database:
            database.execute("VACUUM INTO ?", [str(partial)])
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"Cannot copy {file} to {target}: {error}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def kept_copies(file: Path, occasion: str) -> list[Path]:
    """List the copies that were kept beside a database, with any that a stop cut short."""
    start = f"{file.stem}-{occasion}-"
    alike = [each for each in file.parent.iterdir() if each.name.startswith(start)]
    return sorted(each for each in alike if KEPT_ENDING.fullmatch(each.name.removeprefix(start)))


def _new_copy(file: Path, occasion: str) -> Path:
    return file.with_name(dated(f"{file.stem}-{occasion}"))


def keep_before_upgrade(file: Path, room: int) -> Path:
    """Copy the database, in place of any copy from an earlier upgrade, and return where to.

    Refuse unless the disk can hold the copy, and `room` times the database's size besides.
    """
    files.require_closed(file)
    earlier = kept_copies(file, BEFORE_UPGRADE)
    size = _size_of(files.with_side_files(file))
    needed = (1 + room) * size + SPARE_BYTES - _size_of(earlier)
    free = shutil.disk_usage(file.parent).free
    if free < needed:
        raise Unusable(
            f"To upgrade {file} and keep a copy, its disk needs {ceil(needed / 1e6):,} MB free, "
            f"and has {free // 10**6:,} MB. Nothing was changed. Make room, and start again."
        )
    for each in earlier:
        each.unlink()
    copy = _new_copy(file, BEFORE_UPGRADE)
    back_up(file, copy)
    return copy


def _size_of(paths: list[Path]) -> int:
    return sum(each.stat().st_size for each in paths)


def restore(file: Path, backup: Path) -> Path | None:
    """Put a copy of the backup in the database's place, and return where the old one now is."""
    if file.exists() and not files.damage_in(file):
        files.require_closed(file)
    restored = files.beside(file, ".restored")
    restored.unlink(missing_ok=True)
    back_up(backup, restored)
    _keep_owner(file, restored)
    kept = _set_aside(file)
    restored.replace(file)
    return kept


def _keep_owner(file: Path, restored: Path) -> None:
    """Let the bot's user open the new file, if it is root who restores."""
    if file.exists() and hasattr(os, "chown"):
        old = file.stat()
        with suppress(PermissionError):
            os.chown(restored, old.st_uid, old.st_gid)


def _set_aside(file: Path) -> Path | None:
    """Move the database with its side files, as they are, since it may be too damaged to read."""
    old_files = files.with_side_files(file)
    if not old_files:
        return None
    kept = _new_copy(file, BEFORE_RESTORE)
    while files.with_side_files(kept):  # from a restore in the same second
        kept = kept.with_stem(kept.stem + "-again")
    for old in old_files:
        ending = old.name.removeprefix(file.name)
        old.rename(files.beside(kept, ending))
    files.make_private(kept)
    return kept
