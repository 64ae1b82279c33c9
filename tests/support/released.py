"""Make and open what each release left: a database, an export, its commands, cards and names.

They never change. To add those of a new version: `python -m tests.support.released 2.1`.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path

from sqlalchemy import MetaData

from bot.features.again.buttons import roll_again_button
from bot.features.again.moves import RollAgain
from bot.store import backups, database, migration
from bot.store.urls import parse_url, sqlite_file
from tests.support.campaign import play_1_0, play_1_1, play_1_2, play_2_0
from tests.support.game import open_game
from tests.support.public_names import signatures, stored_names

FOLDER = Path(__file__).parents[1] / "released"
DATABASES, EXPORTS = sorted(FOLDER.glob("*.sqlite")), sorted(FOLDER.glob("*[0-9].json"))
AGED = FOLDER / "aged" / "1.2.sqlite"
COMMANDS = sorted(FOLDER.glob("*-commands.json"))
KEPT_OF_AN_OPTION = ("type", "required", "min_value", "max_value")


async def lay_out(file, url):
    """A released database at `url`, as that release's own migrations would have left it."""
    engine, schema = database.connect(parse_url(url), writer=True), MetaData()
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as released:
        released.row_factory = sqlite3.Row
        (version,) = released.execute("SELECT version_num FROM alembic_version").fetchone()
        async with engine.begin() as connection:
            await connection.run_sync(migration.upgrade, version)
            await connection.run_sync(schema.reflect)
            for table in schema.tables.keys() - {"alembic_version"}:
                if rows := [dict(row) for row in released.execute(f"SELECT * FROM {table}")]:
                    await connection.execute(schema.tables[table].insert(), rows)
    await engine.dispose()


@asynccontextmanager
async def opened(file, url):
    """A game at the table of a released database or export."""
    if file.suffix == ".sqlite":
        await lay_out(file, url)
    async with open_game(url) as game:
        await game.env.advance_time(3600)  # or the simulated ids would repeat the stored ones
        if file.suffix == ".json":
            asked = await game.gm("/table import", file=(file.name, file.read_bytes()))
            await game.gm.press(asked, "Confirm")
        yield game


def sent_by(file):
    """The labels of the buttons that were sent at a database's table, by id."""
    return json.loads(file.with_name(f"{file.stem}-cards.json").read_text("utf-8"))


def id_of(file, label):
    (custom_id,) = (key for key, each in sent_by(file).items() if each == label)
    return custom_id


def _commands(game):
    def kept(option):
        choices = (
            {"choices": [x["value"] for x in option["choices"]]} if "choices" in option else {}
        )
        return {part: option[part] for part in KEPT_OF_AN_OPTION if part in option} | choices

    return {
        name: {option["name"]: kept(option) for option in leaf.get("options", ())}
        for name, leaf in game.commands().items()
    }


async def buttons_at(game):
    """By id: those of every tracker's card, and of Roll again."""
    ids = tuple(await game.every_tracker())
    table = await game.store.read_table(replace(game.request(), closed_ids_to_load=ids))
    replies = game.env.bot.replies
    here = [key for key, tracker in table.trackers.items() if tracker.is_in(None)]
    rows = [row for key in here for row in replies.card_of(table.trackers[key], table.seen).rows]
    rows += [
        roll_again_button(RollAgain(x.id)) for x in table.trackers.values() if x.kind == "again"
    ]
    return {button.id: button.label for row in rows for button in row if not button.choices}


def _write(name, found):
    lines = (f"{json.dumps(key)}: {json.dumps(x, ensure_ascii=False)}" for key, x in found.items())
    (FOLDER / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


async def make(version):
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{scratch}/release.db"
        async with open_game(url) as game:
            await play_1_0(game)
            await play_1_1(game)
            await play_1_2(game)
            await play_2_0(game)
            (FOLDER / f"{version}.json").write_bytes(game.file(await game.gm("/table export")))
            _write(f"{version}-commands.json", _commands(game))
            _write(f"{version}-cards.json", await buttons_at(game))
            _write(f"{version}-rules.json", signatures())
            _write(f"{version}-names.json", stored_names(game.env.bot.catalog))
        backups.back_up(sqlite_file(parse_url(url)), FOLDER / f"{version}.sqlite")


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
