"""This checkout beside release 1.2, from git: `python -m tests.bench.release`. Linux only."""

import asyncio
import os
import time
from pathlib import Path

from tests.bench.load import ALONE, CHANNELS, ROLLS_EACH, ROUNDS, grow, latency, throughput
from tests.bench.tables import megabytes, open_tables, report, run
from tests.process.running import ROOT, running, start, unpack_release
from tests.process.standin import StandIn


def both_versions(folder, release="1.2"):
    """A folder to run in and the code to run, for this checkout and then for the release."""
    ours, theirs, code = (folder / name for name in ("ours", "theirs", "code"))
    for each in ours, theirs, code:
        each.mkdir()
    unpack_release(release, code)
    return {"folder": ours, "root": ROOT}, {"folder": theirs, "root": code}


def cpu_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def cpu(folder):
    """Turn and turn about, so that both feel the same noise from the machine."""
    new, old = both_versions(folder)
    for version in new, old:  # A first start also makes the database, which is no usual one.
        async with StandIn() as discord, running(discord, **version):
            pass
    async with (
        StandIn() as ours,
        StandIn() as theirs,
        running(ours, **new) as our_process,
        running(theirs, **old) as their_process,
    ):
        sides = [(ours, our_process), (theirs, their_process)]
        busy, alone, waits = ([], []), ([], []), ([], [])
        for discord, _ in sides:
            await open_tables(discord, range(1, CHANNELS + 1))
        for _ in range(ROUNDS):
            for side, (discord, process) in enumerate(sides):
                first = cpu_seconds(process)
                await throughput(discord)
                second = cpu_seconds(process)
                waits[side].append(await latency(discord, CHANNELS))
                busy[side].append(1000 * (second - first) / (CHANNELS * ROLLS_EACH))
                alone[side].append(1000 * (cpu_seconds(process) - second) / ALONE)
        report("One command alone", "ms", *waits)
        report("CPU for a roll alone", "ms", *alone)
        report("CPU for a roll, at 100 tables at once", "ms", *busy)
        print(
            f"Peak memory: {megabytes(our_process):.1f} against {megabytes(their_process):.1f} MB"
        )


async def upgrade_from_1_1(folder):
    await upgrade(folder, "1.1")


async def upgrade_from_1_2(folder):
    await upgrade(folder, "1.2")


async def upgrade(folder, release):
    """The release's database of a million entries, as this checkout first starts on it."""
    _, old = both_versions(folder, release)
    await grow(tables=10_000, **old)

    def on_disk():
        return sum(file.stat().st_size for file in old["folder"].glob("tallykeeper*")) / 1e9

    before = most = on_disk()
    async with StandIn() as discord:
        started, process = time.perf_counter(), await start(discord, old["folder"])
        while not discord.sockets and process.returncode is None:
            most = max(most, on_disk())
            await asyncio.sleep(0.2)
        print(f"Upgraded in {time.perf_counter() - started:.0f} s and {megabytes(process):.0f} MB")
        print(f"On disk: {before:.1f} GB before, {most:.1f} at most, {on_disk():.1f} after")
        assert "Ritual" in await discord.ask("history", channel=9999, about="ritual")
        process.kill()
        await process.wait()


if __name__ == "__main__":
    run(cpu, upgrade_from_1_2, upgrade_from_1_1)
