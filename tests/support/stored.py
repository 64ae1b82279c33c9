"""Looking straight into the database."""

from sqlalchemy import select

from bot.store.schema import metadata


async def stored_text(game):
    async with game.store.transaction() as transaction:
        rows = [await transaction.connection.execute(select(t)) for t in metadata.sorted_tables]
        return str([list(map(tuple, each)) for each in rows])  # A row's own repr cuts text short.
