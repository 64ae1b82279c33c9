"""No table can hurt another: `python -m tests.bench.shares [measure ...]`. Linux only."""

import asyncio
import random
import re
import resource
import sqlite3
from contextlib import closing
from itertools import count, cycle
from statistics import median

import aiohttp

from tests.bench import odds
from tests.bench.tables import (
    fill_to_every_limit,
    largest_export,
    long_name,
    megabytes,
    open_tables,
    roll,
    run,
    timed,
    traits,
    with_long_history,
)
from tests.process.running import free_port, running
from tests.process.standin import StandIn, text_of

EMPTY, FULL, LONG, SCRATCH = 1, 2, 3, 4
COPIES = range(5, 9)
RATE_LIMIT = 30
NEWCOMERS = count(10_000)


async def timed_alone(acting):
    await asyncio.sleep(0.06)  # or the last command's work on the pinned board would count as its
    return await timed(acting)


async def full_table(folder):
    async with StandIn() as discord, running(discord, folder):
        discord.names_start = long_name(0, 28)
        await open_tables(discord, [EMPTY])
        await fill_to_every_limit(discord, FULL)
        typo = long_name(7)[:20] + "ы"
        for name, act in {
            "A roll": lambda at: roll(discord, at),
            "A roll of a trait": lambda at: discord.ask(
                "wod", channel=at, pool=long_name(149) if at == FULL else "3"
            ),
            "Autocomplete of a pool": lambda at: discord.reply_to(
                discord.typing("wod", "pool", channel=at, pool="ааа")
            ),
            "Autocomplete of a clock": lambda at: discord.reply_to(
                discord.typing("clock tick", "name", channel=at, name=typo)
            ),
            "Autocomplete of a character": lambda at: discord.reply_to(
                discord.typing("wod", "character", channel=at, character="б")
            ),
        }.items():
            pairs = [[await timed_alone(act(at)) for at in (FULL, EMPTY)] for _ in range(200)]
            full, empty = (1000 * median(each) for each in zip(*pairs, strict=True))
            print(f"{name}: {full:.1f} ms against {empty:.1f} when empty; {full / empty:.2f}")


async def one_heavy_member(folder):
    await with_long_history(folder, 200_000, SCRATCH)
    await with_long_history(folder, 50_000, LONG)
    file = largest_export(folder, LONG)
    async with StandIn() as discord:
        async with running(discord, folder):
            await fill_to_every_limit(discord, FULL)
        async with running(discord, folder, RATE_LIMIT=RATE_LIMIT) as process:
            exported = await full_export(discord)
            for name, act in heavy_acts(discord, file, exported).items():
                rolls, pictures, done = await beside(
                    discord, act, 3 if name == "autocomplete" else 1
                )
                print(
                    f"{name}: {done} done; another table's slowest roll {max(rolls):.2f} s, "
                    f"picture {max(pictures):.2f} s, of {len(rolls)} each"
                )
            print(f"Peak memory: {megabytes(process):.0f} MB")


async def full_export(discord):
    """Also imports it at so many tables that they do not all stay in memory."""
    await discord.ask("table export", channel=FULL)
    exported = discord.upload  # Each import's question uploads another.
    for channel in COPIES:
        asked = await discord.reply_to(
            discord.command("table import", channel=channel, file=exported)
        )
        assert "replaced" in text_of(
            await discord.reply_to(discord.press(asked, "Confirm", channel=channel))
        )
    return exported


def heavy_acts(discord, file, exported):
    questions, sheets, ticks = cycle(odds.LARGEST), cycle([traits(n, 70) for n in (0, 70)]), count()

    async def confirmed(interaction, *labels):
        reply = await discord.reply_to(interaction)
        for label in labels:
            if reply.get("components"):
                reply = await discord.reply_to(
                    discord.press(reply, label, channel=interaction["channel_id"])
                )
        return text_of(reply)

    def ask_odds():
        name, options = next(questions)
        return discord.ask(name, **options)

    async def pictures():
        await discord.ask("clock tick", channel=FULL, name=long_name(0), by=(-1) ** next(ticks))
        return await discord.ask("clock list", channel=FULL)

    async def typing():
        return str(
            await discord.reply_to(
                discord.typing("wod", "character", channel=FULL, character=long_name(5) + "ы")
            )
        )

    async def npcs():
        where = {"channel": COPIES[0], "name": long_name(500, 70)}
        await discord.ask("npc remove", **where)
        return await discord.ask("npc add", **where, count=20, traits=traits(0, 150, 30))

    def npcs_at_a_new_table():
        band = {"name": long_name(500, 70), "count": 20, "traits": traits(0, 150, 30)}
        return discord.ask("npc add", channel=next(NEWCOMERS), **band)

    lists, copies = cycle(["npc list", "character list", "scene list", "recap"]), cycle(COPIES)
    prose = ("Wits 3, and she was 17 (or so): ●●○ " * 20_000).encode()
    crowd = ", ".join(f"{long_name(n, 70)} {n}" for n in range(25))
    return {
        "search": lambda: discord.ask("history", channel=LONG, about="nowhere"),
        "/stats": lambda: discord.ask("stats", channel=LONG),
        "wrap-ups": lambda: discord.ask("wrapup", channel=LONG),
        "export": lambda: discord.ask("table export", channel=LONG),
        "odds": ask_odds,
        "sheets": lambda: discord.ask("character set", channel=FULL, traits=next(sheets)),
        "sheet files": lambda: discord.ask("character set", channel=FULL, file=prose),
        "NPCs": npcs,
        "NPCs at many tables": npcs_at_a_new_table,
        "faction turns": lambda: confirmed(
            discord.command("clock turn", channel=COPIES[1]), "Publish"
        ),
        "lists": lambda: discord.ask(next(lists), channel=FULL),
        "full tables in turn": lambda: roll(discord, next(copies)),
        "25 new names": lambda: discord.ask(
            "teamwork members", channel=FULL, name=long_name(0), add=crowd
        ),
        "the board": lambda: discord.ask("board", channel=FULL),
        "clock pictures": pictures,
        "autocomplete": typing,
        "erase": lambda: confirmed(discord.command("table erase", channel=SCRATCH), "Confirm"),
        "import": lambda: confirmed(
            discord.command("table import", channel=SCRATCH, file=file), "Confirm"
        ),
        "import of a full table": lambda: confirmed(
            discord.command("table import", channel=SCRATCH, file=exported), "Confirm"
        ),
        "Forget me": lambda: confirmed(discord.command("privacy"), "Forget me", "Confirm"),
    }


def was_done(reply):
    return not any(
        x in reply for x in ("limit is", "still working", "newer", "confirmed already", "Only one")
    )


async def beside(discord, act, per_command):
    """Member 1 sends all that the rate limit takes at once, and again as it lifts."""

    async def heavy():
        first, replies = await act(), []  # alone, so that the limit cannot stop its Confirm
        assert was_done(first), first
        for lap in range(2):
            await asyncio.sleep(lap and 10.5)
            replies += [asyncio.create_task(act()) for _ in range(RATE_LIMIT * per_command // 3)]
            await asyncio.sleep(0.5)
            replies += [
                asyncio.create_task(act()) for _ in range(2 * RATE_LIMIT * per_command // 3)
            ]
        return [first, *await asyncio.gather(*replies)]

    await asyncio.sleep(10)  # for the rate limit to lift
    working, rolls, pictures = asyncio.create_task(heavy()), [], []
    while not working.done():
        member = channel = next(NEWCOMERS)
        await open_tables(discord, [channel], member=member)
        rolls.append(await timed(roll(discord, channel, member=member)))
        dial = {"segments": (n := random.randint(2, 24)), "filled": random.randint(0, n)}
        colour = random.choice(["red", "green", "blue", "pink", "teal"])
        pictures.append(
            await timed(
                discord.ask(
                    "clock new", channel=channel, member=member, name="A", colour=colour, **dial
                )
            )
        )
        await asyncio.sleep(0.05)
    return rolls, pictures, sum(map(was_done, working.result()))


async def imports(folder):
    await with_long_history(folder, 50_000, LONG)
    real = largest_export(folder, LONG)
    # One emoji makes Python keep the whole text at four bytes a character.
    odd = '{"format": "tallykeeper", "version": 1, "trackers": [], "history": [%s"🎲"]}'.encode()
    async with StandIn() as discord, running(discord, folder):
        await fill_to_every_limit(discord, FULL)
        await discord.ask("table export", channel=FULL)
    files = {
        "exports of history": real,
        "files of empty objects": odd % (b"{},       " * 990_000),
        "files of words": odd % (b'"abcdefg",' * 990_000),
        "exports of a full table": discord.upload,
    }
    for kind, file in files.items():
        async with StandIn() as discord, running(discord, folder) as process:
            # Of all that it may write to, which is more than it has resident.
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (512_000_000,) * 2)

            async def bring_in(member, file=file):
                where = {"channel": 100 + member, "member": member}
                asked = await discord.reply_to(discord.command("table import", file=file, **where))
                return text_of(
                    await discord.reply_to(discord.press(asked, "Confirm", **where))
                    if asked.get("components")
                    else asked
                )

            replies = await asyncio.gather(*map(bring_in, range(1, 5)))
            assert all(
                ("replaced this table" if "exports" in kind else "impossible value") in reply
                for reply in replies
            ), replies
            print(f"Four {kind} of {len(file) / 2**20:.1f} MiB: {megabytes(process):.0f} MB")


async def level_memory(folder):
    chance = random.Random(1)

    async def play(channel, commands):
        for _ in range(commands):
            clock, segments = f"Clock {chance.randint(1, 6)}", chance.randint(2, 24)
            name, options = chance.choices(
                *zip(
                    (("wod", {"pool": "5", "task": "Lock"}), 20),
                    (("roll", {"dice": "4d6k3"}), 20),
                    (("check", {"bonus": "3"}), 15),
                    (("clock tick", {"name": clock, "by": chance.choice([-2, -1, 1, 2])}), 20),
                    (("clock edit", {"name": clock, "segments": segments}), 6),
                    (("board", {}), 6),
                    (("history", {}), 5),
                    (("undo", {}), 4),
                    (("clock list", {}), 2),
                    (("odds wod", {"pool": f"{segments}@{chance.randint(2, 10)}"}), 2),
                    strict=True,
                )
            )[0]
            await discord.ask(name, channel=channel, member=channel, **options)

    async with StandIn() as discord, running(discord, folder) as process:
        channels = range(1, 21)
        for channel in channels:
            for number in range(1, 7):
                await discord.ask(
                    "clock new", channel=channel, member=channel, name=f"Clock {number}"
                )
            await discord.ask("board", channel=channel, member=channel, pin=True)
        for tenth in range(1, 11):
            await asyncio.gather(*(play(channel, 250) for channel in channels))
            print(
                f"After {5000 * tenth:,} mixed commands: {megabytes(process, 'VmRSS'):.0f} MB",
                flush=True,
            )


async def bursts(folder):
    port = free_port()
    async with (
        StandIn() as discord,
        running(discord, folder, METRICS_PORT=port),
        aiohttp.ClientSession() as http,
    ):
        discord.deadline, discord.clock_ahead, turned_away = 3, -90, 0
        await open_tables(discord, range(1, 501))
        for size in (3000, 5000) * 3:
            await asyncio.sleep(1)
            burst = [
                discord.command(
                    "extended roll",
                    channel=1 + n % 500,
                    member=1 + n,
                    name="Ritual",
                    pool="3@10 wp",
                )
                for n in range(size)
            ]
            keys = {await discord.send(interaction) for interaction in burst}
            await asyncio.sleep(8)
            answered = {key for key in keys if key in discord.inboxes}
            with closing(sqlite3.connect(folder / "tallykeeper.db")) as database:
                applied = keys & {
                    key for (key,) in database.execute("SELECT interaction_id FROM journal")
                }
            metrics = await (await http.get(f"http://127.0.0.1:{port}/metrics")).text()
            before, turned_away = (
                turned_away,
                float(re.search(r"\ntallykeeper_turned_away_total (\S+)", metrics)[1]),
            )
            print(
                f"A burst of {size:,}: {len(answered):,} answered in time, "
                f"{turned_away - before:,.0f} turned away, "
                f"{len(applied - answered)} applied without an answer in time"
            )


if __name__ == "__main__":
    run(full_table, one_heavy_member, imports, level_memory, bursts)
