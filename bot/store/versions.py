"""Find out which version of the schema a database has, and bring it up to date.

`as_unusable` turns a database error into `Unusable`, whose message is for the host and ends with
the `advice`.
"""

import asyncio
import logging
import time
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, inspect, text

from bot.store import backups, database, files, urls
from bot.store.errors import CHECK_THE_SETTING, Unusable, as_unusable
from bot.store.schema import VERSIONS

log = logging.getLogger(__name__)

NEWEST = VERSIONS[-1]


class Report(NamedTuple):
    """What `examine` found out about a database."""

    version: str | None
    """The migration that it is at, or None if it is empty."""
    query_seconds: float
    """How long one query takes."""

    @property
    def is_outdated(self) -> bool:
        """Whether it holds data that must be upgraded."""
        return self.version not in (None, NEWEST)


async def examine(url: URL, advice: str = CHECK_THE_SETTING) -> Report:
    """Read the database's version and time a query. Refuse a version that is unknown."""
    engine = database.connect(url, writer=False)
    try:
        with as_unusable(url, advice):
            async with engine.connect() as connection:
                version = await connection.run_sync(_version_of)
                started = time.perf_counter()
                await connection.execute(text("SELECT 1"))
                query_seconds = time.perf_counter() - started
    finally:
        await engine.dispose()
    if version and version not in VERSIONS:
        raise Unusable(
            f"{urls.for_display(url)} comes from a newer version of Tallykeeper, "
            "and was left untouched. Upgrade Tallykeeper, or restore a backup."
        )
    return Report(version, query_seconds)


async def require_current(url: URL) -> None:
    """Refuse a database that is missing, empty, damaged or not yet upgraded."""
    files.require_existing(url)
    files.require_undamaged(url)
    report = await examine(url)
    if report.version is None:
        raise Unusable(f"The database {urls.for_display(url)} is empty. {CHECK_THE_SETTING}")
    if report.is_outdated:
        raise Unusable(
            f"The database {urls.for_display(url)} is from an earlier version, "
            "and was left untouched. Upgrade it by starting the bot once, and then run this again."
        )


async def create_if_empty(url: URL, advice: str) -> None:
    """Give an empty database its tables, and refuse one that would need an upgrade.

    One of the newest version passes, so the caller must check whether it has any rows.
    """
    report = await _create_and_examine(url, advice)
    if report.is_outdated:
        raise Unusable(f"{urls.for_display(url)} is not empty, and was left untouched.")
    await _make_current(url, report, advice)


async def migrate(url: URL) -> Report:
    """Create the database or bring it up to date, and return its state from before."""
    report = await _create_and_examine(url, CHECK_THE_SETTING)
    if report.is_outdated and urls.is_sqlite(url):
        with as_unusable(url):
            await _copy_before_upgrade(urls.sqlite_file(url), report)
    await _make_current(url, report, CHECK_THE_SETTING)
    return report


async def _create_and_examine(url: URL, advice: str) -> Report:
    """Examine the database, after making an empty SQLite file if there is none."""
    ignored_options = urls.ignored_options(url)
    if ignored_options:
        option_names = ", ".join(ignored_options)
        log.warning("The PostgreSQL driver has no %s, and connects without.", option_names)
    if urls.is_sqlite(url) and not urls.sqlite_file(url).exists():
        with as_unusable(url, advice):
            file = urls.sqlite_file(url)
            file.parent.mkdir(parents=True, exist_ok=True)
            files.create_private(file)
    return await examine(url, advice)


async def _copy_before_upgrade(file: Path, report: Report) -> None:
    from bot.store import migration  # Imported late, since Alembic takes much memory.

    # The upgrade needs this many times the database's size in free disk space.
    upgrade_size_factor = migration.room_to_upgrade(report.version)
    log.warning("The database needs an upgrade, so it is copied first.")
    copy = await asyncio.to_thread(backups.keep_before_upgrade, file, upgrade_size_factor)
    log.warning("The database as it was is kept at %s. Delete it once all is well.", copy)


async def _make_current(url: URL, report: Report, advice: str) -> None:
    """Run any migrations that the database lacks.

    A SQLite file is also made readable by its owner alone, and put in write-ahead log mode.
    """
    # A patient engine has no time limits, which a long migration could exceed.
    engine = database.connect(url, writer=True, is_patient=True)
    try:
        with as_unusable(url, advice):
            if report.version != NEWEST:
                from bot.store import migration  # Imported late, since Alembic takes much memory.

                async with engine.begin() as connection:
                    await connection.run_sync(migration.upgrade)
            if urls.is_sqlite(url):
                files.make_private(urls.sqlite_file(url))
                await database.use_write_ahead_log(engine)
    finally:
        await engine.dispose()


def _version_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version
