"""What a usual move asks of SQLite, which is what its speed depends on."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from bot.store.urls import sqlite_file


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


@pytest.fixture
def statements():
    heard = []

    def hear(connection, cursor, statement, parameters, context, is_many):
        heard.append((statement, parameters[0] if is_many else parameters))

    event.listen(Engine, "before_cursor_execute", hear)
    yield heard
    event.remove(Engine, "before_cursor_execute", hear)


async def test_a_move_is_one_read_and_three_writes(gm, statements):
    await gm("/clock new name:Alarm")
    statements.clear()
    await gm("/clock tick name:Alarm")
    assert [sql.split()[0] for sql, _ in statements] == ["WITH", "INSERT", "INSERT", "INSERT"]


async def test_neither_a_move_nor_a_timer_walks_the_other_tables(game, gm, statements):
    await gm("/clock new name:Alarm")
    game.store.loader.cache.clear()
    await gm("/clock edit name:Alarm every:1d")
    await game.pass_time(hours=25)
    with closing(sqlite3.connect(sqlite_file(game.store.url))) as database:
        plans = [database.execute(f"EXPLAIN QUERY PLAN {sql}", given) for sql, given in statements]
        steps = [row[-1] for plan in plans for row in plan]
    assert any("ix_tables_due_at" in step for step in steps)
    assert not [step for step in steps if re.search(r"^SCAN (?!played_at)[a-z]|left_at=", step)]
