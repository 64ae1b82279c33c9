"""Run the host's command-line tasks: back up, restore, copy and purge the database.

`files.exclusive_use` locks a SQLite file, and refuses if another Tallykeeper is using it.
`as_unusable` turns a database error into `Unusable`, whose message is for the host.
"""

import asyncio
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.catalog import loader
from bot.settings import BadSetting
from bot.store import backups, database_copy, files, urls, versions
from bot.store.errors import Unusable, as_unusable
from bot.store.generations import sweep
from bot.store.purge import ToPurge, count_tables_without_server, find_to_purge, purge_all
from bot.store.store import Store
from bot.table.text import count, join_words

SWEEP_PAUSE_SECONDS = 0.02  # between commits, so that a bot on the same PostgreSQL gets its turn
STANDARD_INPUT = Path("-")
NOTHING_CHANGED = "Nothing was changed."


def backup(url: URL, target: Path | None) -> None:
    """Copy the SQLite database to `target`, or to a dated file in the working folder.

    It takes no lock: the copy is a consistent snapshot, even while the bot runs.
    """
    file = _require_sqlite_file(url, postgres_tool="pg_dump")
    files.require_existing(url)
    files.require_undamaged(url)
    if target is None:
        target = Path(backups.dated_file_name("tallykeeper"))
    backups.back_up(file, target)
    print(f"Copied the database to {target}.")


def restore(url: URL, source: Path) -> None:
    """Replace the SQLite database with the backup `source`, and keep a copy of the old database."""
    file = _require_sqlite_file(url, postgres_tool="pg_restore")
    with files.exclusive_use(url), as_unusable(url):
        if source == STANDARD_INPUT:
            with TemporaryDirectory(dir=file.parent) as folder:
                saved_input = _save_standard_input(Path(folder))
                _restore_from_file(file, saved_input)
        else:
            full_path = source.resolve()  # So that it can be compared with the database's own.
            _restore_from_file(file, full_path)


def _save_standard_input(folder: Path) -> Path:
    path = folder / "input"
    with path.open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
    return path


def _restore_from_file(file: Path, source: Path) -> None:
    if source == file:
        raise Unusable(f"{source} is the database itself. Name a backup.")
    report = _examine_backup(source)
    old_database = backups.restore(file, source)
    print(f"Restored {file}.")
    if old_database:
        print(f"The database that was there is kept at {old_database}.")
    if report.is_outdated:
        print("The backup is from an earlier version. Starting this version will upgrade it.")


def _examine_backup(source: Path) -> versions.Report:
    """Report on the backup's version. Refuse a file that is missing, damaged or not ours."""
    if not source.is_file():
        raise Unusable(f"There is no file {source}. {NOTHING_CHANGED}")
    url = urls.of_file(source)
    with as_unusable(url, advice=NOTHING_CHANGED):
        damage = files.damage_in(source)
    if damage:
        raise Unusable(f"{source} is no whole backup: {damage}. {NOTHING_CHANGED}")
    report = asyncio.run(versions.examine(url, advice=NOTHING_CHANGED))
    if report.version is None:
        raise Unusable(f"{source} is no backup of Tallykeeper. {NOTHING_CHANGED}")
    return report


def _require_sqlite_file(url: URL, *, postgres_tool: str) -> Path:
    if not urls.is_sqlite(url):
        raise Unusable(f"This command is for SQLite files. For PostgreSQL, use {postgres_tool}.")
    return urls.sqlite_file(url)


async def copy(url: URL, typed_target: str) -> None:
    """Copy the whole database into the empty one whose URL the host has typed."""
    try:
        target = urls.parse_url(typed_target)
    except ValueError as error:
        raise BadSetting(f"I cannot read the URL to copy to: {error}.") from None
    # The displayed form has a file's full path and no password, so two spellings compare equal.
    if urls.for_display(target) == urls.for_display(url):
        raise Unusable("That is the database itself. Give the URL of an empty one.")
    files.require_existing(url)
    with files.exclusive_use(url), files.exclusive_use(target):
        row_counts = await database_copy.copy(url, target)
    for table_name, row_count in row_counts.items():
        print(f"{table_name}: {count(row_count, 'row')}")
    print(
        f"Copied to {urls.for_display(target)}, and the counts agree. Now set DATABASE_URL to it."
    )


async def purge(
    url: URL, server: int | None, channel: int | None, confirm: Callable[[], bool]
) -> None:
    """Say what is stored for a server or for a channel, and erase it if `confirm` returns True."""
    files.require_existing(url)
    with files.exclusive_use(url):
        await versions.require_current(url)
        catalog = loader.load()
        async with Store(url, catalog.kinds, SystemRandom()) as store:
            await _confirm_and_purge(store, server, channel, confirm)


async def _confirm_and_purge(
    store: Store, server: int | None, channel: int | None, confirm: Callable[[], bool]
) -> None:
    owner = f"server {server}" if server else f"channel {channel}"
    to_purge = await find_to_purge(store, server=server, channel=channel)
    if server:
        await _mention_tables_without_server(store)
    is_anything_stored = to_purge.table_ids or to_purge.link_count or to_purge.has_gm_role
    if not is_anything_stored:
        print(f"Nothing is stored for {owner}.")
        _mention_kept_copies(store.url)
        return

    print(f"For {owner} I found {_describe(to_purge)}.")
    if not confirm():
        raise BadSetting("Nothing was erased.")  # The command prints this and exits as failed.
    await purge_all(store, to_purge, server=server, channel=channel)
    # `purge_all` only hides the tables' rows, and `sweep` deletes them.
    await sweep(store, pause=SWEEP_PAUSE_SECONDS)
    print("Erased. Backups and exports that were made earlier still hold it.")
    _mention_kept_copies(store.url)


async def _mention_tables_without_server(store: Store) -> None:
    """Warn of game tables that a purge by server cannot find."""
    table_count = await count_tables_without_server(store)
    if table_count:
        print(
            f"No server is on record for {count(table_count, 'table')}: DMs, or tables long "
            "unused. Purge any of those with --channel."
        )


def _mention_kept_copies(url: URL) -> None:
    """Print the copies that an upgrade or a restore left beside a SQLite file."""
    if not urls.is_sqlite(url):
        return
    file = urls.sqlite_file(url)
    for occasion in (backups.BEFORE_UPGRADE, backups.BEFORE_RESTORE):
        for path in backups.kept_copies(file, occasion):
            print(f"This copy was not purged, so delete it once you can do without: {path}")


def _describe(to_purge: ToPurge) -> str:
    parts = [
        count(len(to_purge.table_ids), "table"),
        count(to_purge.tracker_count, "tracker"),
        count(to_purge.entry_count, "history entry", "history entries"),
        count(to_purge.link_count, "linked channel"),
    ]
    if to_purge.has_gm_role:
        parts.append("a GM role")
    return join_words(parts)
