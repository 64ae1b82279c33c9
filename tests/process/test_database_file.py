"""What a careless host may do to the SQLite file, with the real commands."""

import shutil
import stat
import sys

import aiohttp
import pytest

from tests.process.running import ended, free_port, query, running, until
from tests.support.released import FOLDER

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and signals"),
]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("tallykeeper.db*")}


def open_to_others(folder):
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.glob("*.db*")}
    return [name for name, mode in modes.items() if mode & 0o077]


async def test_a_start_says_where_the_database_is_and_whether_it_is_new(discord, tmp_path):
    file, log = tmp_path / "tallykeeper.db", tmp_path / "bot.log"
    async with running(discord, tmp_path):
        assert f"new, empty database at {file}" in log.read_text()
    log.write_text("")
    async with running(discord, tmp_path):
        assert f"The database is {file}" in log.read_text() and "empty" not in log.read_text()


@pytest.mark.parametrize("released", [None, "1.2.sqlite"])
async def test_only_its_owner_can_read_the_database_or_a_copy(discord, tmp_path, released):
    if released:
        shutil.copy(FOLDER / released, tmp_path / "tallykeeper.db").chmod(0o644)
    async with running(discord, tmp_path):
        await discord.ask("clock new", name="Doom")
        await ended(discord, tmp_path, "backup", "backup.db")
        assert (tmp_path / "tallykeeper.db-wal").exists() and not open_to_others(tmp_path)
    await ended(discord, tmp_path, "copy", "sqlite:///copy.db")
    await ended(discord, tmp_path, "restore", "backup.db")
    assert (tmp_path / "copy.db").exists() and not open_to_others(tmp_path)


async def test_only_one_program_writes_but_others_may_read(discord, bot, tmp_path):
    assert (await ended(discord, tmp_path, "backup", "backup.db"))[0] == 0
    assert (await ended(discord, tmp_path, "check"))[0] == 0
    (tmp_path / "link.db").symlink_to("tallykeeper.db")
    for command in (
        ["run"],
        ["purge", "--channel", "1", "--yes"],
        ["copy", "sqlite:///copy.db"],
        ["restore", "backup.db"],
        ["demo", "--no-browser", "--database", "link.db"],
    ):
        status, said = await ended(discord, tmp_path, *command)
        assert status == 1 and "Another Tallykeeper is using" in said
    assert "Ritual" in await discord.ask("board")


@pytest.fixture
async def killed_after_backup(discord, bot, tmp_path):
    """The backup has Ritual alone. The log of the killed bot has much more."""
    await ended(discord, tmp_path, "backup", "backup.db")
    for number in range(30):
        await discord.ask("clock new", name=f"Later {number}")
    bot.kill()
    await bot.wait()


@pytest.mark.usefixtures("killed_after_backup")
async def test_a_backup_put_beside_an_old_log_is_refused_and_then_restored(discord, tmp_path):
    shutil.copy(tmp_path / "backup.db", tmp_path / "tallykeeper.db")
    before = contents(tmp_path)
    for command in ("check", "run", "backup"):
        status, said = await ended(discord, tmp_path, command)
        assert status == 1 and "tallykeeper.db-wal beside it is left from another" in said
    assert contents(tmp_path) == before
    assert (await ended(discord, tmp_path, "restore", "backup.db"))[0] == 0
    async with running(discord, tmp_path):
        board = await discord.ask("board")
    assert "Ritual" in board and "Later" not in board


@pytest.mark.usefixtures("killed_after_backup")
async def test_a_restore_keeps_what_it_replaces_whole(discord, tmp_path):
    with (tmp_path / "backup.db").open("rb") as backup:
        status, said = await ended(discord, tmp_path, "restore", "-", stdin=backup)
    (kept,) = tmp_path.glob("tallykeeper-before-restore-*.db")
    assert status == 0 and str(kept) in said
    assert query(tmp_path, "SELECT count(*) FROM journal") == [(1,)]
    await ended(discord, tmp_path, "restore", kept.name)
    assert query(tmp_path, "SELECT count(*) FROM journal") == [(31,)]


async def test_damage_while_the_bot_runs_fails_the_health_check_and_check(discord, tmp_path):
    async with running(discord, tmp_path) as process:
        await discord.ask("clock new", name="Alarm")
        process.terminate()
        await process.wait()
    ((page,),) = query(tmp_path, "SELECT rootpage FROM sqlite_schema WHERE name = 'trackers'")
    port = free_port()
    async with running(discord, tmp_path, METRICS_PORT=port), aiohttp.ClientSession() as http:
        with (tmp_path / "tallykeeper.db").open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"\xff" * 4096)
        assert "database cannot be used" in await discord.ask("board")
        await until(lambda: "is damaged" in (tmp_path / "bot.log").read_text())
        health = await http.get(f"http://127.0.0.1:{port}/healthz")
        assert health.status == 503 and "damaged" in await health.text()
    status, said = await ended(discord, tmp_path, "check")
    assert status == 1 and "is damaged" in said and "tallykeeper restore" in said
