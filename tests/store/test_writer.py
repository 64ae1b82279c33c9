import asyncio
import gc
import weakref
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.features.clocks.moves import clock_ticks
from bot.features.clocks.trackers import Clock
from bot.store.errors import Redelivered
from bot.store.store import Store
from bot.store.urls import parse_url
from bot.table.refusal import Refusal

pytestmark = pytest.mark.slow


def tick(table):
    clock_ticks.tick(table, "Alarm", 1)


@pytest.fixture
async def alarm(gm):
    await gm("/clock new name:Alarm segments:24")


async def test_a_hundred_concurrent_moves_on_one_tally_lose_none(game, ana):
    await ana("/extended start name:Ritual goal:500")
    members = [game.join(f"Guest {number}") for number in range(50)] * 2
    rolls = await game.together(*(x("/extended roll name:Ritual pool:1", [6]) for x in members))
    assert all(f"1 success for Ritual, {n + 1}/500" in roll for n, roll in enumerate(rolls))
    await game.restart()
    assert "100/500" in await ana("/board")


async def test_a_redelivered_interaction_draws_no_die(game, ana):
    await ana("/extended start name:Ritual goal:5")
    await game.together(ana("/extended roll name:Ritual pool:1", [6]), times=2)
    await game.restart()
    game.env.backend.emit(*game.delivered[0])
    await game.env.settle()
    game.refusals = game.count_refusals()
    assert "1/5" in await ana("/board")


async def test_a_duplicate_within_one_batch_is_dropped(game, gm, alarm):
    request = replace(game.request(), interaction=7)
    plays = (game.store.play(request, tick) for _ in range(2))
    assert isinstance((await asyncio.gather(*plays, return_exceptions=True))[1], Redelivered)
    assert "1/24" in await gm("/board")


async def test_a_bad_move_leaves_its_neighbours_alone(game, gm, alarm):
    def refused(table):
        tick(table)
        raise Refusal("No.")

    def impossible(table):
        table.put(table.find(Clock, "Alarm").but(filled=-1))
        table.say("Oops.")

    plays = (game.store.play(game.request(), move) for move in (tick, refused, impossible, tick))
    results = await asyncio.gather(*plays, return_exceptions=True)
    assert [isinstance(result, Exception) for result in results] == [False, True, True, False]
    assert "2/24" in await gm("/board")


async def test_a_cancelled_caller_does_not_stop_the_writer(game, gm, alarm):
    first, second = (asyncio.create_task(game.store.play(game.request(), tick)) for _ in range(2))
    await asyncio.sleep(0)
    first.cancel()
    assert (await second).entry.label == "4"


async def test_shutdown_drains_the_queue(game, gm, url, alarm):
    async with Store(parse_url(url), game.store.kinds, game.dice) as other:
        waiting = [asyncio.create_task(other.play(game.request(), tick)) for _ in range(5)]
        await asyncio.sleep(0)
    assert len(await asyncio.gather(*waiting)) == 5
    assert "5/24" in await gm("/board")


async def test_two_writers_on_one_table_lose_nothing(game, gm, url, alarm):
    async def ten_ticks(store):
        for _ in range(10):
            await store.play(game.request(), tick)

    async with Store(parse_url(url), game.store.kinds, game.dice) as other:
        await asyncio.gather(ten_ticks(game.store), ten_ticks(other))
    assert "20/24" in await gm("/board")


async def test_links_roles_history_and_undo(game, gm, alarm):
    """The remaining queries, so that each has run on both databases."""
    other = gm.at(game.guild.create_text_channel("other"))
    await other("/table link", channel=game.channel)
    await game.join_with("Admin", manage_guild=True)("/gm role", role=game.guild.create_role("R"))
    await other("/clock tick name:Alarm")
    assert "Alarm 0/24" in await other("/undo")
    await other("/table unlink")
    await game.restart()
    assert "undone" in await gm("/history about:alarm")


async def test_a_batch_has_one_move_of_each_member_at_however_many_tables(game, gm, ana):
    seats = [gm.at(game.guild.create_text_channel(f"t{number}")) for number in range(4)]
    order = []

    def noting(table):
        order.append(table.state.id)

    await asyncio.gather(*(game.store.play(game.request(seat), noting) for seat in [*seats, ana]))
    assert order == [seat.channel.id for seat in [seats[0], ana, *seats[1:]]]


async def test_an_undo_sent_with_a_tick_undoes_that_tick(game, gm, alarm):
    await gm("/clock tick name:Alarm by:5")
    _, undone = await game.together(gm("/clock tick name:Alarm"), gm("/undo"))
    assert "Now: Alarm 5/24" in undone


async def test_a_tick_sent_with_an_undo_comes_after_it(game, gm, alarm):
    await gm("/clock tick name:Alarm by:5")
    _, ticked = await game.together(gm("/undo"), gm("/clock tick name:Alarm"))
    assert "0/24 → 1/24" in ticked


@pytest.mark.parametrize("look", ["/clock show name:Doom", "/board", "/history about:doom"])
async def test_a_look_sees_the_members_move_that_is_still_queued(game, gm, look):
    *_, seen = await game.together(gm("/roll dice:d1", [1]), gm("/clock new name:Doom"), gm(look))
    assert "Doom" in seen and "0/4" in seen


async def test_a_refusal_keeps_no_table_in_memory(game, url, alarm):
    async with Store(parse_url(url), game.store.kinds, game.dice) as store:
        gc.disable()  # as it nearly is in the real process
        try:
            with suppress(Refusal):
                await store.play(game.request(), lambda table: table.find(Clock, "Nothing"))
            clock = weakref.ref((await store.read_table(game.request())).find(Clock, "Alarm"))
            store.loader.cache.clear()
            assert clock() is None
        finally:
            gc.enable()
