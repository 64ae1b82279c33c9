"""Start the demo, and serve it until it is stopped."""

import asyncio
import os
import sys
import threading
import webbrowser
from random import SystemRandom

import discord
import simcord
from sqlalchemy import URL

from bot.cards.dice_art import draw
from bot.catalog import loader
from bot.client import Tallykeeper
from bot.demo.calendar import Calendar
from bot.demo.front import Pictures, in_front_of
from bot.demo.practice import Practice
from bot.settings import Settings
from bot.store.store import Store

EMOJI_ADDRESS = "https://cdn.simcord.invalid/emojis/{}.png"
NO_RATE_LIMIT = 0
SETTLE_SECONDS = 60
"""How long simcord waits for the bot to finish its work."""


async def serve(url: URL, port: int, stop: asyncio.Event, *, open_browser: bool) -> None:
    """Run the bot on simcord, a simulated Discord, and serve its page until `stop` is set."""
    # `model_construct` reads no environment variables, so all else keeps its default.
    settings = Settings.model_construct(
        # The demo's clock stands still between commands, so a rate limit would never run out.
        rate_limit=NO_RATE_LIMIT,
        shard_count=1,
    )
    catalog = loader.load()
    # simcord needs a client to start with. `Practice.open` puts the real bot in its place.
    placeholder = discord.Client(intents=discord.Intents.none())
    async with (
        Store(url, catalog.kinds, SystemRandom(), catalog.games) as store,
        simcord.run(placeholder, settle_timeout=SETTLE_SECONDS) as env,
    ):
        bot = Tallykeeper(catalog, store, settings)
        calendar = await Calendar.kept_in(store)  # The demo's simulated date and time.
        practice = await Practice(env, bot, calendar).open()
        pictures = await _dice_pictures(bot)
        # This starts the web server through which the browser reaches simcord.
        async with in_front_of(env, practice, pictures, port) as address:
            print(f"The practice table is at {address}\nCtrl+C stops it.", flush=True)
            if open_browser and _has_desktop():
                threading.Thread(target=webbrowser.open, args=[str(address)], daemon=True).start()
            bot.scheduler.start()
            await stop.wait()
            bot.scheduler.stop()


async def _dice_pictures(bot: Tallykeeper) -> Pictures:
    """Upload the dice emoji. simcord keeps no images, so return each by its address, to serve."""
    await bot.dice_emoji.load(may_upload=True)
    pictures = {}
    for face, emoji in bot.dice_emoji.by_face.items():
        emoji_id = discord.PartialEmoji.from_str(emoji).id
        address = EMOJI_ADDRESS.format(emoji_id)
        file_name = "die.png"  # simcord asks for one, but finds a picture by its address.
        pictures[address] = (file_name, draw(face))
    return pictures


def _has_desktop() -> bool:
    """Whether there is a display. With none, `webbrowser` would start a text browser."""
    if sys.platform != "linux":
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
