from collections import defaultdict

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, select, text

from bot.features.data import transfer
from bot.store import database
from bot.store.schema import metadata, proposals, trackers
from bot.store.store import Store
from bot.store.urls import parse_url
from bot.table.refusal import Refusal
from tests.support.campaign import check_campaign
from tests.support.game import open_game
from tests.support.released import DATABASES, EXPORTS, lay_out


async def test_the_migrations_build_the_schema_that_the_code_expects(game):
    async with game.store.transaction() as transaction:
        differences = await transaction.connection.run_sync(
            lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
        )
    assert differences == []


async def test_a_database_from_a_newer_version_is_refused(game, url):
    async with game.store.transaction() as transaction:
        await transaction.connection.execute(text("UPDATE alembic_version SET version_num = '9'"))
    with pytest.raises(database.Unusable, match="newer version"):
        await Store(parse_url(url), game.store.kinds, game.dice).__aenter__()


async def test_sqlite_is_in_wal_mode_and_syncs_fully(sqlite_url):
    async with (
        Store(parse_url(sqlite_url), {}, None) as store,
        store.transaction() as unit,
    ):
        pragmas = [text(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
        assert [await unit.connection.scalar(pragma) for pragma in pragmas] == ["wal", 2]


async def test_a_database_of_release_1_0_is_migrated_with_its_rows(url):
    await lay_out(DATABASES[0], url)
    engine = database.connect(parse_url(url), writer=True)
    async with engine.begin() as connection:
        waiting = {
            "table_id": await connection.scalar(select(metadata.tables["tables"].c.id)),
            "token": "f" * 16,
            "archive": EXPORTS[0].read_text("utf-8"),
        }
        await connection.execute(metadata.tables["proposals"].insert(), waiting)
        sizes_by_table = defaultdict(list)
        for row in await connection.execute(select(trackers).filter_by(is_open=True)):
            sizes_by_table[row.table_id].append(len(row.body))
    await engine.dispose()
    async with open_game(url) as game:
        async with game.store.connection() as connection:
            size = await connection.scalar(select(func.max(metadata.tables["tables"].c.size)))
        assert size == max(map(sum, sizes_by_table.values()))
        await game.env.advance_time(3600)  # or the simulated ids would repeat the stored ones
        await check_campaign(game)
        await transfer.confirm(game.env.bot, game.request(), "f" * 16)  # an import left waiting
        await check_campaign(game)


async def test_cancel_holds_while_confirm_reads_a_file_that_1_0_left_waiting(game, gm, monkeypatch):
    await gm("/clock new name:Mine")
    bot, token = game.env.bot, "f" * 16
    async with game.store.transaction() as transaction:
        waiting = {"token": token, "archive": EXPORTS[0].read_text("utf-8")}
        await transaction.put(proposals, [{"table_id": game.channel.id, **waiting}])

    async def cancelled_meanwhile(work, *arguments):
        await transfer.cancel(bot, game.request(), token)
        return work(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(bot.shares, "compute", cancelled_meanwhile)
        with pytest.raises(Refusal, match="cancelled"):
            await transfer.confirm(bot, game.request(), token)
    assert "Mine" in await gm("/board")
