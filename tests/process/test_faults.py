"""The real process, with things going wrong around it. Its dice are real too."""

import asyncio
import json
import random
import re
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.process.running import query, running, start
from tests.process.standin import respond, text_of

# Willpower rules out a botch, so the action never pauses.
ROLL = {"name": "Ritual", "pool": "1 wp"}
DEFERRED, PRIVATE = 5, 64

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals"),
]


def is_first_roll(text):
    """The tally is what this roll gained, so none counted before it."""
    return bool(re.search(r"(\d) success(es)? for Ritual, \1/500", text))


def rolls(folder):
    """How many rolls are stored, having checked every tally against the journal's dice."""
    kept, journaled = {}, {}
    for channel, body in query(folder, "SELECT table_id, body FROM trackers"):
        if (action := json.loads(body))["kind"] == "extended":
            kept[channel], journaled[channel] = (action["tally"], action["rolls"]), (0, 0)
    for channel, entry in query(folder, "SELECT table_id, entry FROM journal"):
        for throw in json.loads(entry).get("throws", ()):
            tally, made = journaled[channel]
            journaled[channel] = (tally + 1 + (throw["faces"][0] >= 6), made + 1)
    assert kept == journaled, "a roll is half applied"
    return sum(made for _, made in kept.values())


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "tallykeeper.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_twenty_kills_under_load_lose_no_answered_roll(discord, tmp_path):
    chance, channels, answered = random.Random(8), range(1, 31), set()

    async def keep_rolling(channel):
        while True:
            key = await discord.send(discord.command("extended roll", channel=channel, **ROLL))
            while "Ritual" not in text_of(await discord.heard(key)):
                pass  # a deferral
            answered.add(key)
            progress.release()

    for kill in range(20):
        async with running(discord, tmp_path) as process:
            for channel in channels if not kill else ():
                await discord.ask("extended start", channel=channel, name="Ritual", goal=500)
            progress = asyncio.Semaphore(0)
            load = [asyncio.create_task(keep_rolling(channel)) for channel in channels]
            for _ in range(chance.randint(20, 100)):
                await asyncio.wait_for(progress.acquire(), 60)
            await asyncio.sleep(chance.random() / 50)
            process.kill()
            await process.wait()
            for task in load:
                task.cancel()
            await asyncio.gather(*load, return_exceptions=True)
        stored = {key for (key,) in query(tmp_path, "SELECT interaction_id FROM journal")}
        assert answered <= stored and rolls(tmp_path) >= len(answered)
    assert query(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    assert discord.syncs == 1


async def test_a_redelivered_interaction_counts_once(discord, bot, tmp_path):
    roll = discord.command("extended roll", **ROLL)
    key = await discord.send(roll)
    await discord.send(roll)
    await discord.heard(key)
    bot.kill()
    async with running(discord, tmp_path):
        await discord.heard(await discord.send(roll))
        assert "Ritual" in await discord.ask("board")
    assert rolls(tmp_path) == 1


async def test_sigterm_answers_what_was_heard(discord, bot, tmp_path):
    with locked(tmp_path):
        keys = [await discord.send(discord.command("extended roll", **ROLL)) for _ in range(40)]
        assert [(await discord.heard(key))["type"] for key in keys] == [DEFERRED] * 40
        bot.send_signal(signal.SIGTERM)
        while discord.sockets:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert await bot.wait() == 0
    for key in keys:
        await discord.heard(key)
        assert "Ritual" in text_of(await discord.heard(key))
    assert rolls(tmp_path) == 40
    assert "Traceback" not in (tmp_path / "bot.log").read_text()


async def test_a_dropped_gateway_reconnects(discord, bot):
    await discord.sockets.pop(0).close(code=4000)
    await discord.connected()
    assert "Ritual" in await discord.ask("extended roll", **ROLL) and discord.resumes == 1


@pytest.mark.parametrize("status", [429, 500])
async def test_a_reply_is_tried_again(discord, bot, tmp_path, status):
    discord.faults.append(respond({"retry_after": 0.1, "message": "No"}, status, Via="1.1 google"))
    assert "Ritual" in await discord.ask("extended roll", **ROLL)
    assert not discord.faults and rolls(tmp_path) == 1


async def test_a_reply_that_is_too_late_goes_to_the_channel(discord, bot):
    discord.faults.append(respond({"code": 10062, "message": "Unknown interaction"}, 404))
    await discord.send(discord.command("extended roll", note="late", **ROLL))
    assert "“late”" in text_of(await discord.heard(1))
    assert "“late”" in await discord.ask("history")


async def test_a_slow_store_defers_privately_and_then_answers_in_public(discord, bot, tmp_path):
    with locked(tmp_path):
        key = await discord.send(discord.command("extended roll", **ROLL))
        assert await discord.heard(key) == {"type": DEFERRED, "flags": PRIVATE}
        assert "0/500" in await discord.ask("board", member=2), "others read on"
    placeholder, result = await discord.heard(key), await discord.heard(key)
    assert "Done" in text_of(placeholder)
    assert is_first_roll(text_of(result)) and not result.get("flags", 0) & PRIVATE


@contextmanager
def full(folder, process):
    import resource

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@contextmanager
def read_only(folder):
    """File permissions mean nothing to root, but SQLite honours this byte of its header."""

    def set_write_version(version):
        query(folder, "PRAGMA wal_checkpoint(TRUNCATE)")
        with (folder / "tallykeeper.db").open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    set_write_version(3)
    yield
    set_write_version(2)


@pytest.mark.parametrize("patience", [3])
@pytest.mark.parametrize("trouble", ["full", "locked", "read-only"])
async def test_a_database_in_trouble_says_so_and_recovers(discord, bot, tmp_path, trouble):
    if trouble == "full" and sys.platform != "linux":
        pytest.skip("needs prlimit")
    troubles = {
        "full": full(tmp_path, bot),
        "locked": locked(tmp_path),
        "read-only": read_only(tmp_path),
    }
    with troubles[trouble]:
        apology = await discord.ask("extended roll", **ROLL)
    assert "database cannot be used" in apology and "nothing was rolled" in apology
    assert re.search(r"`(\w{8})`", apology)[1] in (tmp_path / "bot.log").read_text()
    assert is_first_roll(await discord.ask("extended roll", **ROLL))
    assert rolls(tmp_path) == 1


async def test_a_database_from_a_newer_version_is_refused_untouched(discord, tmp_path):
    file = tmp_path / "tallykeeper.db"
    with closing(sqlite3.connect(file)) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    assert await (await start(discord, tmp_path)).wait() == 1
    (line,) = (tmp_path / "bot.log").read_text().splitlines()
    assert "newer version" in line and file.read_bytes() == before


async def test_a_deferral_that_discord_took_unseen_still_gets_its_reply(discord, bot, tmp_path):
    discord.faults += [respond({"code": 40060, "message": "Already"}, 400) for _ in range(2)]
    with locked(tmp_path):
        key = await discord.send(discord.command("extended roll", **ROLL))
        while len(discord.faults) == 2:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    await discord.heard(key)
    assert is_first_roll(text_of(await discord.heard(key)))


async def test_a_callback_that_discord_gave_up_on_is_not_tried_again(discord, bot, tmp_path):
    discord.deadline = 0.001
    with locked(tmp_path):
        key = await discord.send(discord.command("extended roll", **ROLL))
        while not discord.refused:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert is_first_roll(text_of(await discord.heard(1))) and discord.refused == [key]


@pytest.mark.parametrize("seconds", [3600, -3600])
async def test_a_wrong_clock_turns_nothing_away(discord, tmp_path, seconds):
    discord.clock_ahead = seconds
    async with running(discord, tmp_path):
        rolls = await asyncio.gather(*(discord.ask("roll", dice="1d1") for _ in range(20)))
    assert all("rolls 1\n" in roll for roll in rolls)
