"""Do a host's other tasks from the command line: back up, copy and purge."""

import sqlite3
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from random import SystemRandom

from sqlalchemy import URL

from bot.catalog import loading
from bot.settings import BadSetting
from bot.store import copying, purging, urls
from bot.store.replacing import sweep
from bot.store.store import Store
from bot.table.text import count, listed

PAUSE = 0.02  # between commits, so that a bot on the same SQLite file gets its turn
SAFE_TO_SHARE = (3, 51, 3)  # mends the "WAL-reset bug" of sqlite.org/wal.html


def backup(url: URL, file: Path | None) -> None:
    file = file or Path(f"tallykeeper-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db")
    copying.backup(url, file)
    print(f"Copied the database to {file}.")


async def copy(url: URL, typed: str) -> None:
    try:
        target = urls.parse_url(typed)
    except ValueError as error:
        raise BadSetting(f"I cannot read the URL to copy to: {error}.") from None
    counts = await copying.copy(url, target)
    for table, rows in counts.items():
        print(f"{table}: {count(rows, 'row')}")
    print(f"Copied to {urls.shown(target)}, and the counts agree. Now set DATABASE_URL to it.")


async def purge(
    url: URL, server: int | None, channel: int | None, confirm: Callable[[], bool]
) -> None:
    copying.require_existing(url)
    whose = f"server {server}" if server else f"channel {channel}"
    async with Store(url, loading.load().kinds, SystemRandom()) as store:
        found = await purging.find(store, server=server, channel=channel)
        if server and (unplaced := await purging.count_unplaced(store)):
            print(
                f"No server is on record for {count(unplaced, 'table')}: DMs, or tables long "
                "unused. Purge any of those with --channel."
            )
        if not (found.table_ids or found.links or found.has_role):
            print(f"Nothing is stored for {whose}.")
            return
        print(f"For {whose} I found {_described(found)}.")
        if url.get_backend_name() == "sqlite" and sqlite3.sqlite_version_info < SAFE_TO_SHARE:
            print(
                f"Stop the bot first: SQLite {sqlite3.sqlite_version} can, rarely, corrupt a file "
                "that two programs write to at once."
            )
        if not confirm():
            raise BadSetting("Nothing was erased.")
        await purging.purge(store, found, server=server, channel=channel)
        await sweep(store, PAUSE)
    print("Erased. Backups and exports that were made earlier still hold it.")


def _described(found: purging.ToPurge) -> str:
    parts = [
        count(len(found.table_ids), "table"),
        count(found.trackers, "tracker"),
        count(found.entries, "history entry", "history entries"),
        count(found.links, "linked channel"),
    ]
    return listed([*parts, "a GM role"] if found.has_role else parts)
