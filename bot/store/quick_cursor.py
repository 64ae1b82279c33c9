"""Run each SQL statement with one trip to aiosqlite's thread, in place of three.

SQLAlchemy opens a cursor, executes and closes it, and each of those waits for the thread. A trip
takes longer than most of our statements do.
"""

from typing import Any, Self

import aiosqlite


class QuickCursor:
    """Stands in for aiosqlite's cursor, and opens the real one in the same trip as it executes."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._cursor: aiosqlite.Cursor | None = None

    async def __aenter__(self) -> Self:
        """SQLAlchemy calls this to open the cursor. It later calls `close`, never `__aexit__`."""
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        self._cursor = await self._connection.execute(sql, parameters)

    async def executemany(self, sql: str, rows: Any) -> None:
        self._cursor = await self._connection.executemany(sql, rows)

    async def close(self) -> None:
        """Do nothing, since a cursor holds nothing once all its rows are fetched.

        A stream may stop before that, so never stream with this cursor.
        """

    def __getattr__(self, name: str) -> Any:
        """Leave all else, such as `fetchall` and `rowcount`, to the real cursor."""
        return getattr(self._cursor, name)
