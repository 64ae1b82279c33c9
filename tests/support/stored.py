"""Looking straight into the database."""

from sqlalchemy import select, text

from bot.store import database
from bot.store.schema import metadata
from bot.store.urls import parse_url


async def stored_text(game):
    async with game.store.transaction() as transaction:
        rows = [await transaction.connection.execute(select(t)) for t in metadata.sorted_tables]
        return str([list(map(tuple, each)) for each in rows])  # A row's own repr cuts text short.


async def run_sql(url, sql):
    """Commits one statement from outside the bot, and returns its first value, if any."""
    engine = database.connect(parse_url(url), writer=True, is_patient=True)
    async with engine.begin() as connection:
        found = await connection.execute(text(sql))
        value = found.scalar() if found.returns_rows else None
    await engine.dispose()
    return value
