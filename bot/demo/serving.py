"""Setting up the practice table, and serving it."""

import asyncio
import time
from pathlib import Path
from random import SystemRandom

import simcord
from sqlalchemy import URL

from bot.catalog import loading
from bot.client import Tallykeeper
from bot.settings import BadSetting, Settings
from bot.store.store import Store
from bot.store.transaction import Request
from bot.table.state import Actor
from bot.table.values import Person

WELCOME = """**A practice table.** Type `/` and pick a command; **+ more** beside it has the \
other options. The menu at the top switches between the GM and two players, Ana and Ben. To try:
- `/clock new name:Alarm`, then **+1**
- `/wod pool:2 difficulty:8 task:Lock`, then **Try again**
- `/extended start name:Ritual goal:5`, then **Roll**
- `/heist roll dots:2 goal:Open the desk`, then **Assist** as another player
- `/help`

The table outlives a restart; these messages do not."""
DISCORD_EPOCH = 1420070400


async def serve(database: Path, port: int, stop: asyncio.Event) -> None:
    now = time.time()
    # The simulated clock stands still between commands, so a rate limit would never lift.
    settings = Settings.model_construct(rate_limit=0, shard_count=1)
    url = URL.create("sqlite+aiosqlite", database=str(database))
    catalog = loading.load()
    async with (
        Store(url, catalog.kinds, SystemRandom()) as store,
        simcord.run(Tallykeeper(catalog, store, settings), settle_timeout=60) as env,
    ):
        env.backend.bot_user.name = "Tallykeeper"
        guild = env.create_guild("Practice server")
        channel = guild.create_text_channel("table")
        gm, *players = (guild.add_member(env.create_user(name)) for name in ("GM", "Ana", "Ben"))
        # Ids come from that clock. The table's repeat on each start; interactions' must not.
        await env.advance_time(max(0.0, now - DISCORD_EPOCH - (channel.id >> 22) / 1000))
        person = Person.of_member(gm.id, gm.name)
        table = await store.look(Request(None, channel.id, channel.id, guild.id, Actor(person)))
        if table.never_had_gm:
            await gm.slash(channel, "gm add", member=gm)
        await gm.slash(channel, "board")
        await env.bot.get_partial_messageable(channel.id).send(WELCOME)
        try:
            async with env.preview(
                channel, viewers=[gm, *players], layout="channel", port=port
            ) as page:
                print(f"The practice table is at {page.url}\nCtrl+C stops it.", flush=True)
                await stop.wait()
        except simcord.SetupError as error:
            raise BadSetting(f"Cannot serve the demo: {error}") from None
