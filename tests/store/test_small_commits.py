"""Large jobs go in small commits, so that other tables play on. Each is still all or nothing."""

import asyncio
import json
import re

import pytest

from bot.features.clocks.moves import clock_ticks
from bot.features.data import archive, transfer
from bot.store import chunks, forget_me, generations
from bot.store.history import newest_first
from bot.store.purge import find_to_purge, purge_all
from tests.support.stored import stored_text

pytestmark = pytest.mark.slow


@pytest.fixture
async def long_history(game, gm, ana, monkeypatch):
    monkeypatch.setattr(chunks, "ROWS_AT_ONCE", 5)
    rolls = await game.together(*(ana("/wod pool:1 note:Bygone", dice=[2]) for _ in range(40)))
    assert all("Bygone" in roll for roll in rolls)


@pytest.fixture
def unswept(monkeypatch):
    """As if the bot were stopped before each sweep."""
    monkeypatch.setattr(transfer, "sweep_or_log", lambda store: asyncio.sleep(0))


async def test_another_table_plays_on_in_the_middle_of_a_sweep(game, gm, long_history, unswept):
    other = gm.at(game.guild.create_text_channel("other"))
    await other("/clock new name:Alarm")
    await gm.press(await gm("/table erase"), "Confirm")
    sweep = asyncio.create_task(generations.sweep(game.store))
    await game.store.play(game.request(other), lambda table: clock_ticks.tick(table, "Alarm", 1))
    assert not sweep.done()
    await sweep
    assert "Bygone" not in await stored_text(game) and "retry" not in await stored_text(game)


async def test_an_erase_holds_at_once_and_a_restart_finishes_its_sweep(
    game, gm, ana, long_history, unswept
):
    failed = await ana("/wod pool:1", dice=[2])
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


async def test_forget_me_reaches_a_roll_that_is_made_while_it_runs(game, gm, ana, monkeypatch):
    await ana("/wod pool:1", dice=[6])
    scrub_entries = forget_me._Scrubber.scrub_entries_in_chunks

    async def with_a_roll_meanwhile(scrubber, store):
        await scrub_entries(scrubber, store)
        await gm("/wod pool:1 character:@Ana", dice=[6])

    monkeypatch.setattr(forget_me._Scrubber, "scrub_entries_in_chunks", with_a_roll_meanwhile)
    await forget_me.forget(game.store, game.request(ana))
    assert not re.search(f"Ana|{ana.id}", await stored_text(game))


async def test_a_search_holds_no_connection_between_pages(game, gm, long_history):
    pages = [
        newest_first(game.store, await game.store.read_table(game.request())) for _ in range(30)
    ]
    assert all([await anext(each) for each in pages])
    assert "The board" in await gm("/board")


@pytest.fixture
async def only_trackers(game, gm):
    """An export with no history, of a table that is then erased."""
    await gm("/extended start name:Bygone goal:5")
    await gm("/roll dice:d20 secret:private note:Bygone", dice=[7])
    exported = json.loads(game.file(await gm("/table export")))
    await gm.press(await gm("/table erase"), "Confirm")
    return "t.json", json.dumps(exported | {"history": []}).encode()


async def test_trackers_that_await_confirm_are_out_of_reach_and_outlast_a_sweep(
    game, gm, only_trackers
):
    asked = await gm("/table import", file=only_trackers)
    await game.restart()
    assert (await gm("/extended show name:Bygone")).refuses("no extended action")
    assert b"Bygone" not in game.file(await gm("/table export"))
    await gm.press(asked, "Confirm")
    await game.restart()
    assert "1 success for Bygone, 1/5" in await gm("/extended roll name:Bygone pool:1", dice=[6])
    assert "0/5" in await gm("/undo")


async def test_an_import_takes_up_nothing_of_one_that_was_cancelled(
    game, gm, only_trackers, unswept
):
    await gm.press(await gm("/table import", file=only_trackers), "Cancel")
    empty = "t.json", archive.write([], {}, [], 0)
    await gm.press(await gm("/table import", file=empty), "Confirm")
    assert b"Bygone" not in game.file(await gm("/table export"))
    await game.restart()
    assert "Bygone" not in await stored_text(game)


async def test_a_sweep_spares_an_import_that_begins_in_its_course(
    game, gm, only_trackers, unswept, monkeypatch
):
    await gm.press(await gm("/table import", file=only_trackers), "Cancel")
    delete_some, asked = generations._delete_some, []

    async def after_an_import(*arguments):
        if not asked:
            asked.append(await gm("/table import", file=only_trackers))
        return await delete_some(*arguments)

    monkeypatch.setattr(generations, "_delete_some", after_an_import)
    await generations.sweep(game.store)
    await gm.press(asked[0], "Confirm")
    assert "Bygone 0/5" in await gm("/board")


async def test_forget_me_brings_back_nothing_that_awaits_its_sweep(game, gm, ana, unswept):
    await ana("/extended start name:Bygone goal:5")
    await gm.press(await gm("/table erase"), "Confirm")
    await ana("/wod pool:1", dice=[6])
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    assert "Bygone" not in await gm("/board") and "Bygone" not in await stored_text(game)


async def test_a_late_sweep_spares_a_table_that_was_purged_and_is_played_at_again(game, gm):
    await purge_all(game.store, await find_to_purge(game.store, channel=game.channel.id))
    await generations.sweep(game.store)
    await gm("/clock new name:Alarm")
    assert not await generations._delete_some(game.store, game.channel.id, 0)
    await game.restart()
    assert "Alarm" in await gm("/board")
