"""Parse and run the `tallykeeper` command."""

import argparse
import asyncio
import logging
import sys
from importlib.metadata import version
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from bot import checkup, chores, host, settings
from bot.catalog.mistakes import BadManifest
from bot.settings import BadSetting
from bot.store import urls
from bot.store.errors import Unavailable, Unusable

LARGEST_ID = 2**63 - 1
"""The most that the database can store."""


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "tallykeeper", description="A Discord dice bot that keeps what the roll was for."
    )
    parser.add_argument("--version", action="version", version=version("tallykeeper"))
    jobs = parser.add_subparsers(dest="job", required=True)

    jobs.add_parser("run", help="connect to Discord, with settings from the environment or .env")
    jobs.add_parser("check", help="say what is wrong with the set-up, and change nothing")

    demo = jobs.add_parser("demo", help="a practice table in the browser; needs no token")
    demo.add_argument("--port", type=int, default=0, help="on 127.0.0.1; any free one by default")
    demo.add_argument(
        "--database",
        type=Path,
        default=Path("tallykeeper-demo.db"),
        help="the SQLite file; tallykeeper-demo.db by default",
    )
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    backup = jobs.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument(
        "file", type=Path, nargs="?", help="the copy to make; a dated one by default"
    )

    restore = jobs.add_parser(
        "restore", help="put a backup in the SQLite database's place, and keep what was there"
    )
    restore.add_argument("file", type=Path, help="the backup, or - for standard input")

    copy = jobs.add_parser(
        "copy", help="move the whole database into an empty one; stop the bot first"
    )
    copy.add_argument(
        "url", help="such as postgresql://user:password@host/database or sqlite:///new.db"
    )

    purge = jobs.add_parser("purge", help="erase one server's or one channel's data")
    server_or_channel = purge.add_mutually_exclusive_group(required=True)
    server_or_channel.add_argument("--server", type=_parse_discord_id, metavar="ID")
    server_or_channel.add_argument("--channel", type=_parse_discord_id, metavar="ID")
    purge.add_argument("--yes", action="store_true", help="do not ask first")

    return parser


def _parse_discord_id(typed: str) -> int:
    if typed.isdecimal() and 0 < int(typed) <= LARGEST_ID:
        return int(typed)
    raise argparse.ArgumentTypeError("give the number from Discord's Copy ID")


def _ask_to_confirm() -> bool:
    try:
        answer = input("Erase it for good? Type yes: ")
    except EOFError:
        return False
    return answer.strip().lower() == "yes"


def _confirm_without_asking() -> bool:
    return True


def _set_up_logging(level: str) -> None:
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("bot").setLevel(level)
    # At DEBUG, discord.py logs whole payloads: secrets, and the tokens of interactions.
    discord_level = "INFO" if level == "DEBUG" else level
    logging.getLogger("discord").setLevel(discord_level)
    # This logger warns about voice, which the bot does not use. `checkup` reports what matters.
    logging.getLogger("discord.client").setLevel("ERROR")


async def _run_demo(file: Path, port: int, *, open_browser: bool) -> None:
    if not find_spec("simcord"):
        raise BadSetting('The demo needs its extra: in the checkout, run pip install ".[demo]"')
    from bot.demo import server  # Only here, since it imports simcord, the Discord simulator.

    url = urls.of_file(file)
    async with host.ready_database(url):  # This locks it, and creates or upgrades it.
        await server.serve(url, port, host.event_for_stop_signals(), open_browser=open_browser)


def _run_job(args: argparse.Namespace) -> None:
    if args.job == "demo":
        _set_up_logging("ERROR")  # The Discord simulator causes warnings from discord.py.
        # After an upgrade, the store says in a warning where it kept a copy of the database.
        logging.getLogger("bot.store").setLevel("WARNING")
        asyncio.run(_run_demo(args.database, args.port, open_browser=not args.no_browser))
        return

    config = settings.load()
    _set_up_logging(config.log_level)
    url = urls.parse_url(config.database_url)
    match args.job:
        case "run":
            asyncio.run(host.run(config))
        case "check":
            is_playable = asyncio.run(checkup.check(config))
            if not is_playable:
                sys.exit(1)
        case "backup":
            chores.backup(url, args.file)
        case "restore":
            chores.restore(url, args.file)
        case "copy":
            asyncio.run(chores.copy(url, args.url))
        case "purge":
            confirm = _confirm_without_asking if args.yes else _ask_to_confirm
            asyncio.run(chores.purge(url, args.server, args.channel, confirm))


def main(argv: list[str] | None = None) -> None:
    # A name may have letters that the console lacks. Print those as escapes, and do not fail.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _build_parser().parse_args(argv)
    try:
        _run_job(args)
    except KeyboardInterrupt:
        sys.exit("Stopped before it was finished. Run the command again to finish.")
    except Unavailable as error:  # The database is full, locked, read-only or out of reach.
        sys.exit(f"The database cannot be used: {error}. Run the command again to finish.")
    except (BadSetting, BadManifest, Unusable) as error:  # Each has a whole message for the host.
        sys.exit(str(error))
