"""Keep the practice table's time. Each press of **+1 day** puts it a day ahead."""

from datetime import UTC, datetime, timedelta
from typing import Self

from bot.store.store import Store


class Calendar:
    """A clock that runs a whole number of days ahead.

    That number is stored in SQLite's `user_version`, for which the bot has no other use. So it
    outlives a restart, and is copied or deleted along with the database.
    """

    def __init__(self, store: Store, days_ahead: int) -> None:
        self._store = store
        self._days_ahead = days_ahead

    @classmethod
    async def kept_in(cls, store: Store) -> Self:
        """Load the calendar from the store's database."""
        async with store.connection() as connection:
            result = await connection.exec_driver_sql("PRAGMA user_version")
            return cls(store, days_ahead=result.scalar_one())

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(days=self._days_ahead)

    async def add_day(self) -> None:
        days_ahead = self._days_ahead + 1
        async with self._store.transaction() as transaction:
            await transaction.connection.exec_driver_sql(f"PRAGMA user_version = {days_ahead}")
        self._days_ahead = days_ahead
