import asyncio
import shutil

import aiohttp
import pytest

from tests.process.running import TOKEN, free_port, running, start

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
    shutil.copy(tmp_path / "copy.db", restored / "tallykeeper.db")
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
    (line,) = (tmp_path / "bot.log").read_text().splitlines()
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
