"""Tables are kept parsed in memory, and must never be stale."""

import asyncio
import threading

import pytest

from bot.features.clocks.moves import ticking
from bot.store import parsing, snapshot, transaction
from bot.store.errors import Unavailable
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


@pytest.fixture
def parsing_threads(monkeypatch):
    """Any table with a tracker is large now. Gathers the threads that such tables are parsed in."""
    threads, parse = set(), parsing.Parser.table

    def noting_its_thread(*arguments):
        parsed = parse(*arguments)
        if parsed.size:
            threads.add(threading.current_thread())
        return parsed

    monkeypatch.setattr(snapshot, "SLOW_TO_PARSE", 10)
    monkeypatch.setattr(parsing.Parser, "table", noting_its_thread)
    return threads


async def test_a_large_table_is_never_parsed_while_others_wait(game, gm, other, parsing_threads):
    await gm("/clock new name:Alarm segments:8")
    await gm("/clock edit name:Alarm every:1h")
    elsewhere = gm.at(game.guild.create_text_channel("other"))
    for act, answer in [
        (lambda: gm("/clock tick name:Alarm"), "0/8 → 1/8"),
        (lambda: gm("/board"), "Alarm 1/8"),
        (lambda: gm("/undo"), "Alarm 0/8"),
        (lambda: elsewhere("/table link", channel=game.channel), "linked"),
        (lambda: elsewhere("/clock tick name:Alarm"), "0/8 → 1/8"),
    ]:
        await game.restart()
        assert answer in await act()
    await other.play(game.request(), lambda table: ticking.tick(table, "Alarm", 1))
    assert "2/8 → 3/8" in await gm("/clock tick name:Alarm")
    game.store.parser.kept.clear()
    assert "3/8 → 4/8" in (await game.pass_time(minutes=90))[0]
    assert parsing_threads and threading.main_thread() not in parsing_threads


async def test_moves_that_wait_for_a_large_table_keep_their_order(game, gm, parsing_threads):
    await gm("/clock new name:Alarm segments:8")
    await game.restart()
    ticks = await game.together(*(gm("/clock tick name:Alarm") for _ in range(6)))
    assert all(f"{n}/8 → {n + 1}/8" in tick for n, tick in enumerate(ticks))


async def test_nor_does_a_later_one_pass_them_at_any_table(game, gm, parsing_threads):
    await gm("/clock new name:Alarm")
    await game.restart()
    elsewhere, order = gm.at(game.guild.create_text_channel("other")), []

    def play(number, seat=gm):
        playing = game.store.play(game.request(seat), lambda _: order.append(number))
        return asyncio.create_task(playing)

    early = [play(0), play(1, elsewhere), play(2), play(3)]
    await early[0]
    await asyncio.gather(play(4), *early)
    assert order == [0, 1, 2, 3, 4]


async def test_a_large_table_that_cannot_be_read_fails_only_that_move(
    game, gm, parsing_threads, monkeypatch
):
    await gm("/clock new name:Alarm")
    await game.restart()

    async def out_of_reach(*_):
        raise Unavailable

    game.expects_apology = True
    with monkeypatch.context() as patch:
        patch.setattr(snapshot.Snapshot, "parse_in_thread", out_of_reach)
        assert "nothing was rolled or changed" in await gm("/clock tick name:Alarm")
    assert "0/4 → 1/4" in await gm("/clock tick name:Alarm")


async def test_two_tables_that_never_fit_in_memory_together_can_be_linked(
    game, gm, parsing_threads, monkeypatch
):
    elsewhere = gm.at(game.guild.create_text_channel("other"))
    for seat in gm, elsewhere:
        await seat("/clock new name:Alarm")
    monkeypatch.setattr(parsing, "KEPT", 2 * parsing.KEPT_FOR_A_LEDGER)
    await game.restart()
    assert "linked" in await elsewhere("/table link", channel=game.channel)


async def test_an_import_past_every_size_can_be_played_at(game, gm, parsing_threads, monkeypatch):
    for number in range(40):
        await gm(f"/clock new name:Alarm {number}")
    file = "t.json", game.file(await gm("/table export"))
    monkeypatch.setattr(transaction, "LARGEST", 100)
    monkeypatch.setattr(parsing, "KEPT", 2 * parsing.KEPT_FOR_A_LEDGER)
    await game.restart()
    assert "replaced" in await gm.press(await gm("/table import", file=file), "Confirm")
    await game.restart()
    assert "0/4 → 1/4" in await gm("/clock tick name:Alarm 7")


async def test_a_table_of_the_largest_size_can_only_shrink(gm, monkeypatch):
    await gm("/clock new name:Alarm")
    monkeypatch.setattr(transaction, "LARGEST", 100)
    assert (await gm("/clock new name:Doom")).refuses("Delete something first")
    assert "0/4 → 1/4" in await gm("/clock tick name:Alarm")
    assert "deleted" in await gm("/clock delete name:Alarm")
