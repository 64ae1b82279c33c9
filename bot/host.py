"""Run the bot as a process, with its health check and a clean stop."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from random import SystemRandom

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler
from sqlalchemy import URL

from bot import checkup
from bot.catalog import loader
from bot.client import Tallykeeper
from bot.interactions.resend import NETWORK_ERRORS
from bot.login import log_in, stay_connected
from bot.settings import NO_TOKEN, BadSetting, Settings
from bot.store import files, urls, versions
from bot.store.store import Store
from bot.true_time import TrueTime

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# How long a stop waits for the replies that are still to be sent.
DRAIN_SECONDS = 20
DRAIN_CHECKS_PER_SECOND = 20

# How long a command waits for the GIL while another thread runs a long job.
# It is short, because one command waits dozens of times.
GIL_SWITCH_SECONDS = 0.0005

# More objects than one batch of moves makes, so that a batch starts no garbage collection.
GC_YOUNG_THRESHOLD = 20_000
# Each answered interaction leaves a reference cycle, so collect the older generations often too.
GC_MIDDLE_THRESHOLD = 2
GC_OLD_THRESHOLD = 1

# glibc gives a block of this size or more back to the system as soon as it is freed.
MMAP_THRESHOLD_BYTES = 512 * 1024
M_MMAP_THRESHOLD = -3  # the number of that option, from malloc.h


async def run(settings: Settings) -> None:
    """Open the database, log in to Discord, and play until the process is told to stop."""
    if settings.discord_token is None:
        raise BadSetting(NO_TOKEN)
    catalog = loader.load()
    url = urls.parse_url(settings.database_url)
    async with (
        ready_database(url),
        Store(url, catalog.kinds, SystemRandom(), catalog.games) as store,
        Tallykeeper(catalog, store, settings) as bot,
        _monitoring_server(bot, settings),
    ):
        await log_in(bot)
        true_time = TrueTime()  # The host's clock, corrected by Discord's.
        await true_time.check()
        store.loader.now = true_time.now  # Every move reads the time from here.
        _tune_memory()
        sys.setswitchinterval(GIL_SWITCH_SECONDS)
        log.info("Invite the bot with %s", bot.invite_link)
        stop = event_for_stop_signals()
        await _play_until(stop, bot, true_time)


@asynccontextmanager
async def ready_database(url: URL) -> AsyncIterator[None]:
    """Lock the database for this process, check it, and create or upgrade it.

    From here on, Ctrl+C and SIGTERM end the process at once, until `event_for_stop_signals` is
    called.
    """
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, _stop_at_once)
    with files.exclusive_use(url):
        await asyncio.to_thread(files.require_undamaged, url)
        report = await versions.migrate(url)
        was_empty = report.version is None
        if was_empty:
            log.warning(
                "Made a new, empty database at %s. If you had one already, stop the bot, and "
                "start it in that one's folder or set DATABASE_URL.",
                urls.for_display(url),
            )
        else:
            log.info("The database is %s.", urls.for_display(url))
        yield


def _stop_at_once(*_: object) -> None:
    """End the process during its start, even in the middle of a long statement.

    That is safe, because an upgrade is one transaction.
    """
    log.warning("Stopped while starting. Nothing is lost, and the next start begins again.")
    os._exit(0)


async def _play_until(stop: asyncio.Event, bot: Tallykeeper, true_time: TrueTime) -> None:
    """Run the bot until `stop` is set or the connection ends for good, and then wind it down."""
    time_check_task = asyncio.create_task(true_time.keep_checking())
    connection_task = asyncio.create_task(stay_connected(bot))
    stop_task = asyncio.create_task(stop.wait())
    # This task may never end, so it is not given to `bot.spawn`, whose tasks a stop waits for.
    start_up_task = asyncio.create_task(_finish_start_up(bot))
    bot.scheduler.start()

    await asyncio.wait([connection_task, stop_task], return_when=asyncio.FIRST_COMPLETED)

    stop_task.cancel()
    start_up_task.cancel()
    time_check_task.cancel()
    bot.scheduler.stop()
    if connection_task.done():
        connection_task.result()  # Raises the error that ended it, if any.
    await _drain(bot)
    connection_task.cancel()


def _tune_memory() -> None:
    """Set the garbage collector and the allocator up so that memory does not grow with use."""
    gc.freeze()  # The objects made at start-up are never freed, so collections can skip them.
    gc.set_threshold(GC_YOUNG_THRESHOLD, GC_MIDDLE_THRESHOLD, GC_OLD_THRESHOLD)
    libc_name, _ = platform.libc_ver()
    if libc_name == "glibc":
        # Without this, each thread keeps the memory of the pictures that it has drawn.
        libc = ctypes.CDLL(None)  # None opens this process itself, which has glibc loaded.
        libc.mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES)


def event_for_stop_signals() -> asyncio.Event:
    """Return an event that Ctrl+C and SIGTERM set from now on."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for stop_signal in STOP_SIGNALS:
        try:
            loop.add_signal_handler(stop_signal, stop.set)
        except NotImplementedError:  # on Windows
            signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _finish_start_up(bot: Tallykeeper) -> None:
    """Do the parts of a start that play need not wait for."""
    with suppress(*NETWORK_ERRORS):  # Without the ids, a command named in a reply is not a link.
        await bot.fetch_command_ids()
    if bot.is_first_process:  # A bot may run as several processes, and one check is enough.
        await checkup.log_problems(bot)
    # This loads the emoji for dice, and retries until that works.
    await bot.dice_emoji.keep_trying(may_upload=bot.is_first_process)


async def _drain(bot: Tallykeeper) -> None:
    """Disconnect from the gateway, and wait for the unsent replies, which go out over HTTP."""
    unanswered_count = len(bot.answering)
    log.info("Stopping, after %d replies in hand.", unanswered_count)
    for shard in bot.shards.values():
        await shard.disconnect()
    for _ in range(DRAIN_SECONDS * DRAIN_CHECKS_PER_SECOND):
        await asyncio.sleep(1 / DRAIN_CHECKS_PER_SECOND)
        if not bot.is_busy:
            return
    log.warning("Stopped with replies unsent. Their moves are in the history.")


@asynccontextmanager
async def _monitoring_server(bot: Tallykeeper, settings: Settings) -> AsyncIterator[None]:
    """Serve /healthz and /metrics for as long as the block runs, if METRICS_PORT is set."""

    async def health(_: web.Request) -> web.Response:
        fault = await bot.store.find_fault()
        if fault:
            return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE, text=f"{fault}\n")
        if not bot.is_connected:
            return web.Response(
                status=HTTPStatus.SERVICE_UNAVAILABLE, text="The bot is not connected to Discord.\n"
            )
        return web.Response(text="ok\n")

    app = web.Application()
    app.router.add_get("/healthz", health)
    app.router.add_get("/metrics", make_aiohttp_handler(bot.metrics.registry))
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        if settings.metrics_port:
            try:
                site = web.TCPSite(runner, settings.metrics_host, settings.metrics_port)
                await site.start()
            except OSError as error:
                raise BadSetting(f"Cannot listen on METRICS_PORT: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
