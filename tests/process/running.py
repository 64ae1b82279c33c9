"""Starting and stopping real bot processes."""

import asyncio
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.settings import Settings

ROOT = Path(__file__).parents[2]
RELEASES = {"1.1": "b4410ec", "1.2": "511c635"}
TOKEN = "not-a-real-token"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def start(
    discord, folder, *args, module="tests.process.launch", root=ROOT, stdin=None, **settings
):
    """Runs in `folder`, with its database there and its output in `bot.log`."""
    env = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    env |= {"PYTHONPATH": str(root), "DISCORD_TOKEN": TOKEN, "RATE_LIMIT": "0"}
    env |= {name: str(value) for name, value in settings.items()}
    with (folder / "bot.log").open("a") as log:
        command = sys.executable, "-m", module, discord.address, *(args or ["run"])
        return await asyncio.create_subprocess_exec(
            *command, cwd=folder, env=env, stdin=stdin, stdout=log, stderr=log
        )


async def ended(discord, folder, *args, **settings):
    """Runs a command to its end, and returns its exit status and all that it printed."""
    (log := folder / "bot.log").write_text("")
    status = await (await start(discord, folder, *args, **settings)).wait()
    return status, log.read_text(errors="replace")


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def until_logged(folder, text):
    await until(lambda: text in (folder / "bot.log").read_text())


def query(folder, sql):
    with closing(sqlite3.connect(folder / "tallykeeper.db")) as database, database:
        return database.execute(sql).fetchall()


@asynccontextmanager
async def running(discord, folder, shard=0, **options):
    discord.sockets.pop(shard, None)
    process = await start(discord, folder, **options)
    try:
        await discord.connected(shard)
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def has_release(version):
    found = subprocess.run(["git", "cat-file", "-e", RELEASES[version]], cwd=ROOT, check=False)
    return found.returncode == 0


def unpack_release(version, folder):
    """Put the code of a release there, from git."""
    packed = subprocess.check_output(["git", "archive", RELEASES[version]], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=packed, cwd=folder, check=True)
