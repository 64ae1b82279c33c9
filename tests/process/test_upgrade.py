"""The real process, starting on a large database of an earlier release."""

import asyncio
import signal

import pytest

from tests.process.running import running, start, until_logged
from tests.support.released import FOLDER, lay_out
from tests.support.stored import run_sql

pytestmark = pytest.mark.slow

COPIES = 30_000
NUMBERS = f"WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < {COPIES})"
COLUMNS = {
    "1.1": "table_id, label, entry, changes",
    "1.2": "table_id, generation, label, is_secret, undoable, members, search_text, entry, changes",
}


async def lay_out_large(release, url):
    await lay_out(FOLDER / f"{release}.sqlite", url)
    await run_sql(
        url,
        f"""{NUMBERS} INSERT INTO journal (revision, {COLUMNS[release]})
        SELECT i, {COLUMNS[release]} FROM n, journal WHERE revision = 1""",
    )


@pytest.mark.parametrize(
    ("release", "says", "stop"),
    [
        ("1.1", "Upgrading the database", signal.SIGKILL),
        ("1.1", "Upgrading the database", signal.SIGINT),
        ("1.2", "entries to release 2.0", signal.SIGKILL),
        ("1.2", "entries to release 2.0", signal.SIGTERM),
    ],
)
async def test_an_upgrade_can_be_stopped_and_begins_again(
    discord, tmp_path, any_url, release, says, stop
):
    await lay_out_large(release, any_url)
    version = await run_sql(any_url, "SELECT version_num FROM alembic_version")
    entries = await run_sql(any_url, "SELECT count(*) FROM journal")
    process = await start(discord, tmp_path, DATABASE_URL=any_url)
    await until_logged(tmp_path, says)
    await asyncio.sleep(0.1)
    process.send_signal(stop)
    assert await process.wait() == (-stop if stop == signal.SIGKILL else 0)
    assert await run_sql(any_url, "SELECT version_num FROM alembic_version") == version
    async with running(discord, tmp_path, DATABASE_URL=any_url):
        assert "rolls 1" in await discord.ask("roll", dice="1d1")
    assert await run_sql(any_url, "SELECT count(*) FROM journal") == entries + 1
    assert len(list(tmp_path.glob("*-before-upgrade-*"))) == any_url.startswith("sqlite")
