import asyncio

import aiohttp
import pytest

from bot.interactions.bot import PERMISSIONS
from tests.process.running import TOKEN, free_port, running, start
from tests.support.stored import run_sql

pytestmark = pytest.mark.slow


async def test_health_metrics_and_a_log_without_tokens(discord, tmp_path):
    port = free_port()
    async with (
        running(discord, tmp_path, METRICS_PORT=port, LOG_LEVEL="debug"),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
        asyncio.timeout(60),
    ):
        await discord.ask("wod", pool="3")
        while (await http.get("/healthz")).status != 200:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        metrics = await (await http.get("/metrics")).text()
    assert 'tallykeeper_interactions_total{name="/wod",outcome="done"} 1.0' in metrics
    log = (tmp_path / "bot.log").read_text()
    assert "oauth2/authorize?client_id=" in log and TOKEN not in log and "token1" not in log


async def test_a_backup_taken_while_the_bot_runs_restores(discord, bot, tmp_path):
    await discord.ask("clock new", name="Alarm", filled=3)
    backup = await start(discord, tmp_path, "backup", "copy.db")
    while backup.returncode is None:
        await discord.ask("wod", pool="3", channel=2)
    assert backup.returncode == 0
    await discord.ask("clock delete", name="Alarm")
    assert await (await start(discord, tmp_path, "backup", "copy.db")).wait() == 1
    bot.kill()
    (restored := tmp_path / "restored").mkdir()
    assert await (await start(discord, restored, "restore", "../copy.db")).wait() == 0
    async with running(discord, restored):
        assert "Alarm 3/4" in await discord.ask("board")


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"DISCORD_TOKEN": ""}, "tallykeeper demo"),
        ({"DISCORD_TOKEN": "wrong"}, "refused DISCORD_TOKEN"),
        ({"DATABASE_URL": "sqlite:///bot.log/inside.db"}, "Check DATABASE_URL"),
    ],
)
async def test_a_bad_start_gets_one_line(discord, tmp_path, settings, says):
    assert await (await start(discord, tmp_path, **settings)).wait() == 1
    lines = (tmp_path / "bot.log").read_text().splitlines()
    (line,) = (each for each in lines if "new, empty database" not in each)
    assert says in line


async def test_two_shard_processes_share_one_postgresql(discord, tmp_path, postgres_url):
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2}
    # Started together, so that they race to migrate.
    processes = [await start(discord, tmp_path, SHARD_IDS=shard, **shared) for shard in (0, 1)]

    async def play(shard):
        table = {"shard": shard, "channel": 10 + shard, "name": "Alarm"}
        await discord.connected(shard)
        await discord.ask("clock new", segments=24, **table)
        await asyncio.gather(*(discord.ask("clock tick", **table) for _ in range(20 + shard)))

    try:
        await asyncio.gather(play(0), play(1))
    finally:
        for process in processes:
            process.terminate()
        assert [await process.wait() for process in processes] == [0, 0]
    assert discord.syncs == 1
    async with running(discord, tmp_path, DATABASE_URL=postgres_url):
        assert "20/24" in await discord.ask("board", channel=10)
        assert "21/24" in await discord.ask("board", channel=11)


@pytest.mark.parametrize("then", ["stays away", "is invited again", "is on another shard"])
async def test_retention_spares_a_server_that_has_the_bot_again(discord, tmp_path, any_url, then):
    discord.permissions = PERMISSIONS.value

    async def wait_for(condition):
        async with asyncio.timeout(60):
            while not await run_sql(any_url, f"SELECT {condition}"):  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    async with running(discord, tmp_path, DATABASE_URL=any_url):
        await discord.ask("clock new", name="Alarm")
        await asyncio.sleep(2.5)  # discord.py holds back a server's events for 2 seconds.
        await discord.remove_bot()
        await wait_for("count(left_at) FROM tables")
    await run_sql(any_url, "UPDATE tables SET left_at = 1")
    if then != "stays away":
        discord.permissions = PERMISSIONS.value
        discord.lists_server = then == "is invited again"
    async with running(discord, tmp_path, DATABASE_URL=any_url, RETAIN_DAYS=30):
        await wait_for("count(left_at) = 0 FROM tables")
        assert ("Alarm" in await discord.ask("board")) == (then != "stays away")
