"""Spare each statement two of its three trips to aiosqlite's thread.

SQLAlchemy opens a cursor, executes and closes it, and each of those waits for the thread. A trip
takes longer than most of our statements do.
"""

from typing import Any, Self

import aiosqlite


class QuickCursor:
    """Stands for aiosqlite's cursor, but opens that in the same trip as it executes."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._cursor: aiosqlite.Cursor | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        """Run a statement."""
        self._cursor = await self._connection.execute(sql, parameters)

    async def executemany(self, sql: str, rows: Any) -> None:
        """Run a statement once for each row."""
        self._cursor = await self._connection.executemany(sql, rows)

    async def close(self) -> None:
        """Do nothing. A cursor holds nothing once all rows are fetched, so never stream by this."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)
