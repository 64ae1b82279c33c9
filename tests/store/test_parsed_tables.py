"""Tables are kept parsed in memory, and must never be stale."""

import threading

import pytest

from bot.features.clocks.moves import ticking
from bot.store import parsing, transaction
from bot.store.forgetting import forget
from bot.store.store import Store
from bot.store.urls import parse_url


@pytest.fixture
async def other(game, url):
    """Stands for another process."""
    async with Store(parse_url(url), game.store.kinds, game.dice) as store:
        yield store


async def test_a_write_by_another_process_is_seen(game, gm, other):
    await gm("/clock new name:Alarm")
    for by_us in ("/board", "/clock tick name:Alarm"):
        await other.play(game.request(), lambda table: ticking.tick(table, "Alarm", 1))
        answer = await gm(by_us)
    assert "2/4 → 3/4" in answer


async def test_so_is_its_forget_me(game, gm, ana, other):
    await ana("/character new name:Lucita")
    await forget(other, game.request(ana))
    assert "Lucita" not in await gm("/character list")


async def test_a_table_is_parsed_once_and_the_memory_is_bounded(game, gm, monkeypatch):
    monkeypatch.setattr(parsing, "KEPT", 3 * parsing.KEPT_FOR_A_LEDGER)
    await game.restart()
    await gm("/clock new name:Alarm")
    first = await game.trackers()
    assert all(tracker is first[key] for key, tracker in (await game.trackers()).items())
    for number in range(3):
        await gm.at(game.guild.create_text_channel(f"t{number}"))("/clock new name:Other")
    again = await game.trackers()
    assert again == first and all(tracker is not first[key] for key, tracker in again.items())


async def test_a_large_table_is_parsed_again_away_from_the_writer(game, gm, monkeypatch):
    monkeypatch.setattr(parsing, "SLOW_TO_PARSE", 10)
    monkeypatch.setattr(parsing, "KEPT", 1.5 * parsing.KEPT_FOR_A_LEDGER)
    await game.restart()
    for typed in ("/clock new name:Alarm", "/clock tick name:Alarm"):
        await gm(typed)
    threads, parse = [], parsing.Parser.table

    def noting_its_thread(*arguments):
        threads.append(threading.current_thread())
        return parse(*arguments)

    monkeypatch.setattr(parsing.Parser, "table", noting_its_thread)
    await gm.at(game.guild.create_text_channel("other"))("/clock new name:Other")
    threads.clear()
    assert "1/4 → 2/4" in await gm("/clock tick name:Alarm")
    assert threads and threading.main_thread() not in threads


async def test_a_table_of_the_largest_size_can_only_shrink(gm, monkeypatch):
    await gm("/clock new name:Alarm")
    monkeypatch.setattr(transaction, "LARGEST", 100)
    assert (await gm("/clock new name:Doom")).refuses("Delete something first")
    assert "0/4 → 1/4" in await gm("/clock tick name:Alarm")
    assert "deleted" in await gm("/clock delete name:Alarm")
