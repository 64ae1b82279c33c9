import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from bot.store import database
from bot.store.schema import metadata
from bot.store.store import Store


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
        await Store(database.parse_url(url), game.store.kinds, game.dice).__aenter__()


async def test_sqlite_is_in_wal_mode_and_syncs_fully(sqlite_url):
    async with (
        Store(database.parse_url(sqlite_url), {}, None) as store,
        store.transaction() as unit,
    ):
        pragmas = [text(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
        assert [await unit.connection.scalar(pragma) for pragma in pragmas] == ["wal", 2]
