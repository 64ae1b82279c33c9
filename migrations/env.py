"""Run by `bot.store.migrating`, which supplies the connection and its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
