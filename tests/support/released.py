"""A database and an export from each release. They never change.

To add this version's: `python -m tests.support.released 1.1`.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.store import copying
from bot.store.urls import parse_url
from tests.support.campaign import play_campaign
from tests.support.game import open_game

FOLDER = Path(__file__).parents[1] / "released"
DATABASES, EXPORTS = sorted(FOLDER.glob("*.sqlite")), sorted(FOLDER.glob("*[0-9].json"))


async def make(version):
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{scratch}/release.db"
        async with open_game(url) as game:
            await play_campaign(game)
            (FOLDER / f"{version}.json").write_bytes(game.file(await game.gm("/table export")))
        copying.backup(parse_url(url), FOLDER / f"{version}.sqlite")


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
