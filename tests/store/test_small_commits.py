"""Large jobs go in small commits, so that other tables play on. Each is still all or nothing."""

import asyncio
import re

import pytest

from bot.features.clocks.moves import ticking
from bot.features.data import transfer
from bot.store import replacing, sweeping
from bot.store.entries import newest_first
from tests.support.stored import stored_text


@pytest.fixture
async def long_history(game, gm, ana, monkeypatch):
    monkeypatch.setattr(sweeping, "ROWS_AT_ONCE", 5)
    monkeypatch.setattr(replacing, "ROWS_AT_ONCE", 5)
    rolls = await game.together(*(ana("/wod pool:1 note:Bygone", dice=[2]) for _ in range(40)))
    assert all("Bygone" in roll for roll in rolls)


async def test_another_table_plays_on_in_the_middle_of_a_sweep(game, gm, long_history, monkeypatch):
    other = gm.at(game.guild.create_text_channel("other"))
    await other("/clock new name:Alarm")
    monkeypatch.setattr(transfer, "sweep_or_log", lambda store: asyncio.sleep(0))
    await gm.press(await gm("/table erase"), "Confirm")
    sweep = asyncio.create_task(sweeping.sweep(game.store))
    await game.store.play(game.request(other), lambda table: ticking.tick(table, "Alarm", 1))
    assert not sweep.done()
    await sweep
    assert "Bygone" not in await stored_text(game) and "retry" not in await stored_text(game)


async def test_an_erase_holds_at_once_and_a_restart_finishes_its_sweep(
    game, gm, ana, long_history, monkeypatch
):
    failed = await ana("/wod pool:1", dice=[2])
    monkeypatch.setattr(transfer, "sweep_or_log", lambda store: asyncio.sleep(0))
    await gm.press(await gm("/table erase"), "Confirm")
    assert "Bygone" in await stored_text(game)
    assert "Bygone" not in await gm("/history") and "No open roll" in await gm("/stats")
    assert (await ana.press(failed, "Try again")).refuses("no longer")
    assert (await gm("/undo entry:5")).refuses("no entry")
    assert b"Bygone" not in game.file(await gm("/table export"))
    await game.restart()
    assert "Bygone" not in await stored_text(game)


async def test_an_import_shows_nothing_until_confirm_and_leaves_nothing_if_dropped(
    game, gm, long_history
):
    file = ("t.json", game.file(await gm("/table export")))
    await gm.press(await gm("/table erase"), "Confirm")
    for drop in (lambda asked: gm.press(asked, "Cancel"), lambda _: gm("/table erase")):
        asked = await gm("/table import", file=file)
        assert "Bygone" not in await gm("/history")
        await drop(asked)
        assert "Bygone" not in await stored_text(game)
    for _ in range(2):
        await gm.press(await gm("/table import", file=file), "Confirm")
    assert (await stored_text(game)).count("Bygone") == 40
    assert "40 dice rolled" in await gm("/stats") and "#2" in await gm("/history entry:2")


async def test_forget_me_reaches_imported_history(game, gm, ana, long_history):
    await gm.press(
        await gm("/table import", file=("t.json", game.file(await gm("/table export")))), "Confirm"
    )
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    assert not re.search(f"Ana|Bygone|{ana.id}", await stored_text(game))


async def test_a_search_holds_no_connection_between_pages(game, gm, long_history):
    pages = [newest_first(game.store, await game.store.look(game.request())) for _ in range(30)]
    assert all([await anext(each) for each in pages])
    assert "The board" in await gm("/board")
