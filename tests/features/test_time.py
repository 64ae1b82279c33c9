"""The bot's clock is moved. Nothing here waits for it."""

from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.scheduler import Scheduler
from bot.store import due_tables
from bot.store.store import Store
from bot.store.urls import parse_url
from tests.support.dice import Always

pytestmark = pytest.mark.slow


@pytest.fixture
def url(any_url):
    return any_url


@pytest.fixture
async def doom(gm):
    await gm("/clock new name:Doom segments:6")
    await gm("/clock edit name:Doom every:1d")


async def test_a_clock_ticks_itself_and_catches_up_in_one_entry(doom, game, gm):
    assert not await game.pass_time(hours=23)
    (tick,) = await game.pass_time(hours=2)
    assert "Time ticks Doom: 0/6 → 1/6" in tick
    await game.restart()
    (tick,) = await game.pass_time(days=3)
    assert "1/6 → 4/6" in tick
    assert "Now: Doom 1/6" in await gm("/undo")
    assert not await game.pass_time(hours=1)
    assert "1/6 → 6/6" in (await game.pass_time(weeks=9))[0]
    assert not await due_tables.due_tables(game.store, 2**40, 10)


async def test_two_processes_act_once(doom, game, url):
    bot = game.env.bot
    await game.pass_time()
    async with Store(parse_url(url), game.store.kinds, game.dice, bot.catalog.games) as store:
        other = SimpleNamespace(
            store=store,
            replies=bot.replies,
            notify_of_commit=bot.notify_of_commit,
            get_partial_messageable=bot.get_partial_messageable,
        )
        game.now += timedelta(hours=25)
        store.loader.now = game.store.loader.now
        assert len(await game.timed(bot.scheduler, Scheduler(other, None))) == 1


async def test_a_hidden_clocks_move_shows_nothing_in_public(game, gm, ana):
    await gm("/clock new name:Mole segments:2 visibility:hidden")
    await gm("/clock edit name:Mole every:1h sealed:The door is barred")
    assert not await game.pass_time(hours=3) and "Mole" not in await ana("/history")
    assert "Post" in await gm("/recap") and "entry:S3" in await gm("/roll dice:d6", dice=[1])


async def test_a_channel_that_refuses_is_tried_no_more(doom, game, gm, ana, monkeypatch):
    tries = []

    async def refuse(*_, **__):
        tries.append(1)
        raise discord.Forbidden(SimpleNamespace(status=403, reason="Forbidden"), "Missing Access")

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", refuse)
        for _ in range(3):
            await game.pass_time(hours=25)
    assert len(tries) == 1 and "Doom 3/6" in await ana("/recap")
    assert "could not post" in (await gm("/roll dice:d6", dice=[1])).private
    assert await game.pass_time(days=1)


async def test_much_that_falls_due_at_once_is_spread_out(game, gm):
    for number in range(25):
        seat = gm.at(game.guild.create_text_channel(f"table-{number}"))
        await seat("/clock new name:Doom")
        await seat("/clock edit name:Doom every:1h")
    game.store.loader.now = lambda: game.now + timedelta(minutes=70)
    assert await game.env.bot.scheduler.run_once()
    assert len(await game.timed(game.env.bot.scheduler)) == 5


async def test_nudges_and_deadlines_are_off_until_set(game, gm, ana, ben):
    await gm("/teamwork start name:Lift members:Ana, Ben")
    assert not await game.pass_time(weeks=4)
    assert (await gm("/table pace nudge:3d deadline:1d")).refuses("before")
    await gm("/table pace nudge:24h deadline:3d")
    await ana("/teamwork roll name:Lift pool:1", dice=[7])
    (nudge,) = await game.pass_time(hours=25)
    assert nudge.pings == {ben.id} and not await game.pass_time(hours=25)
    assert "Lift (team): 0/2" in await gm("/undo")
    await ana("/teamwork roll name:Lift pool:1", dice=[7])
    (resolved,) = await game.pass_time(days=4)
    assert "Lift ends without Ben" in resolved and "1 success" in resolved


async def test_a_deadline_never_rolls_and_at_last_tells_the_gm(game, gm, ana, ben):
    await gm("/table pace deadline:1d")
    await gm("/call roll:3 who:Ana")
    await gm("/resisted start name:Tug side:@Ana opponent:@Ben")
    await gm("/fight start who:Ana, Ben", dice=[9, 1])
    first = await game.pass_time(hours=25)
    assert "is closed, without Ana" in str(first) and "act for whoever is missing" in str(first)
    pinged = {name: x.pings for x in first for name in ("Tug", "Ben is up") if name in x}
    assert pinged == {"Tug": {gm.id}, "Ben is up": {ben.id}}
    assert "order stays" in (await game.pass_time(hours=25))[0]
    (told,) = await game.pass_time(hours=25)
    assert told.pings == {gm.id} and not await game.pass_time(weeks=9)
    assert str(first).count("Ben is up") == 1


async def test_nudge_is_good_once_an_hour(game, ana, ben):
    started = await ana("/resisted start name:Tug opponent:@Ben pool:3")
    assert "Nudge" not in await ana.all_buttons(started), "the table has no pace"
    card = await ana("/resisted show name:Tug")
    assert (await ben.press(card, "Nudge")).refuses("nobody else")
    assert (await ana.press(card, "Nudge")).pings == {ben.id}
    assert (await ana.press(card, "Nudge")).refuses("within the hour")
    assert not await game.pass_time(minutes=61)
    assert (await ana.press(card, "Nudge")).pings == {ben.id}


async def restore(gm, exported):
    await gm.press(await gm("/table import", file=("t", exported)), "Confirm")


async def export_on_day_6(game, seat):
    await seat("/clock new name:Doom")
    await seat("/clock edit name:Doom every:1w")
    await game.pass_time(days=6)
    return game.file(await game.gm("/table export"))


async def test_an_imported_clock_ticks_on_its_own_day(game, gm):
    await restore(gm, await export_on_day_6(game, gm))
    assert not await game.pass_time(hours=23)
    (tick,) = await game.pass_time(hours=1)
    assert "0/4 → 1/4" in tick
    assert not await game.pass_time(days=6, hours=23)
    assert await game.pass_time(hours=1)


async def test_an_old_export_makes_up_one_tick_and_no_more(game, gm):
    exported = await export_on_day_6(game, gm)
    await game.pass_time(weeks=30)
    await restore(gm, exported)
    (tick,) = await game.pass_time(seconds=1)
    assert "0/4 → 1/4" in tick
    assert not await game.pass_time(days=6)


async def test_a_scenes_clock_keeps_its_day_until_the_scene_is_played_in(game, gm):
    below = gm.at(game.thread(game.channel))
    await below("/scene start")
    await restore(gm, await export_on_day_6(game, below))
    await restore(gm, game.file(await gm("/table export")))
    await below("/roll dice:d6", dice=[1])
    assert not await game.pass_time(hours=23)
    assert await game.pass_time(hours=1)


async def test_a_new_period_does_not_take_the_imported_day(game, gm):
    below = gm.at(game.thread(game.channel))
    await below("/scene start")
    await restore(gm, await export_on_day_6(game, below))
    await below("/clock edit name:Doom every:3d")
    assert not await game.pass_time(days=2)
    assert await game.pass_time(days=1)


async def test_an_imported_scene_posts_nowhere_until_it_is_played_in(game, gm):
    thread = game.thread(game.channel)
    for typed in ("/scene start", "/clock new name:Doom", "/clock edit name:Doom every:1h"):
        await gm.at(thread)(typed)
    await gm.press(
        await gm("/table import", file=("t", game.file(await gm("/table export")))), "Confirm"
    )
    assert not await game.pass_time(days=1)
    await gm.at(thread)("/roll dice:d6", dice=[1])
    assert [each.channel for each in await game.pass_time(hours=1)] == [thread.id]


async def test_three_months_by_post_in_three_scenes(game, gm, ana, ben, cy):
    game.dice.then = Always(7)
    docks, library, roof = scenes = [game.thread(game.channel) for _ in range(3)]
    await gm("/table pace nudge:24h deadline:3d")
    await gm("/clock new name:Eclipse segments:12 everywhere:True")
    await gm("/clock edit name:Eclipse every:1w sealed:The sun goes out")
    for scene in scenes:
        await gm.at(scene)("/scene start")
    await gm.at(docks)("/extended start name:Dig goal:200")
    await gm.at(docks)("/teamwork start name:Crew members:Ana, Cy toward:Dig")
    await gm.at(library)("/extended start name:Dig goal:200")
    posted = []
    for day in range(91):
        if 40 <= day < 47:  # The bot is down.
            game.now += timedelta(days=1)
            continue
        if day == 47:
            await game.restart()
        if day % 7 == 0:
            await gm.at(roof)("/call roll:2 who:Cy")
        await ben.at(library)("/extended roll name:Dig pool:1")
        for seat in (ana, cy) if day < 20 else (ana,):  # Cy vanishes.
            await seat.at(docks)("/teamwork roll name:Crew pool:1")
        posted += await game.pass_time(days=1, seconds=1)
    (sealed,) = (each for each in posted if "The sun goes out" in each)
    assert sealed.channel == game.channel.id and "Eclipse is full" in sealed
    resolved = [each for each in posted if "The round of Crew ends without Cy" in each]
    assert len(resolved) > 15 and {each.channel for each in resolved} == {docks.id}
    assert f"Dig {40 + len(resolved)}/200" in await ana.at(docks)("/board")
    assert "Dig 84/200" in await ben.at(library)("/board")
    assert sum("is closed, without Cy" in each for each in posted) == 12
    assert library.id not in {each.channel for each in posted}
    assert "Crew" not in await ben.at(library)("/history")


async def test_timers_follow_their_clocks_into_and_out_of_a_scene(game, gm):
    room = gm.at(game.side_room)
    for name in ("Doom", "Flood"):
        await room(f"/clock new name:{name}")
        await room(f"/clock edit name:{name} every:1d")
        await room("/scene start")
    ticks = {each.channel: each for each in await game.pass_time(hours=25)}
    assert "Doom" in ticks[game.channel.id] and "Flood" in ticks[game.side_room.id]
    await room.press(await room("/scene end"), "Confirm")
    (both,) = await game.pass_time(days=1)
    assert both.channel == game.channel.id and "Doom" in both and "Flood" in both


async def test_a_gm_hears_that_a_locked_thread_took_no_timed_move(doom, game, gm):
    game.env.inject_error("POST", "/channels/*/messages", status=400, code=160005)
    assert not await game.pass_time(hours=25)
    assert "must not be locked" in (await gm("/roll dice:d6", dice=[1])).private


async def test_more_pings_than_one_message_holds_all_go_out(game, gm):
    await gm("/table pace nudge:1h")
    crowd = [game.join(f"Member {number}") for number in range(80)]
    for start in range(0, 80, 20):
        await gm("/call roll:3", who=" ".join(each.mention for each in crowd[start : start + 20]))
    nudges = await game.pass_time(hours=2)
    assert {member for each in nudges for member in each.pings} == {each.id for each in crowd}


async def test_an_interval_lets_each_character_roll_once_in_that_time(game, gm, ana, ben):
    game.dice.then = Always(8)
    started = await gm("/extended start name:Research goal:9 interval:1d")
    assert "one roll each in 1d" in started
    rolled = await ana("/extended roll name:Research pool:1")
    assert "Ana can roll again from <t:" in rolled
    assert (await ana.press(rolled, "Roll")).refuses("Ana can roll again from")
    assert "2/9" in await ben("/extended roll name:Research pool:1")
    assert "3/9" in await gm("/extended roll name:Research pool:1 character:@Ana")
    await gm("/teamwork start name:Scholars members:@Ana toward:Research")
    assert (await ana("/teamwork roll name:Scholars pool:1")).refuses("one roll each in 1d")
    await game.pass_time(hours=25)
    card = await ben("/extended show name:Research")
    assert "Ana: no roll before <t:" in card and "can roll again" not in card
    assert "4/9" in await ana("/teamwork roll name:Scholars pool:1")
    assert (await gm("/extended start name:X goal:9 interval:soon")).refuses("`interval`")


async def test_a_step_after_the_deadline_starts_the_timers_again(game, gm, ben):
    await gm("/table pace nudge:1d deadline:3d")
    await gm("/resisted start name:Haggle npc:Thug side:@Ben")
    assert "A GM can act for whoever is missing" in str(await game.pass_time(days=4))
    await ben("/resisted roll name:Haggle pool:3")
    (nudge,) = await game.pass_time(hours=25)
    assert "Still waiting" in nudge and nudge.pings == {gm.id}


async def test_each_card_of_one_deadline_says_what_became_of_it(game, gm, ana, ben):
    await gm("/table pace deadline:1d")
    await gm("/fight start who:@Ana @Ben initiative:d6", dice=[6, 1])
    for name in "Lift", "Haul":
        await gm(f"/teamwork start name:{name} members:@Ana @Ben")
    posted = await game.pass_time(hours=25)
    assert sum("A GM can act for whoever is missing" in each for each in posted) == 2
    assert sum("misses a turn" in each for each in posted) == 1


@pytest.fixture
async def omen(gm):
    await gm("/clock new name:Inquisition filled:1")
    await gm("/clock new name:Omen visibility:veiled filled:3")
    await gm("/clock new name:Mole visibility:hidden")
    await gm("/clock edit name:Omen sealed:The sun goes out")


@pytest.fixture
async def weekly(omen, gm):
    for name in ("Inquisition", "Omen", "Mole"):
        await gm(f"/clock edit name:{name} every:1w")


async def test_a_veiled_clock_that_fills_stays_off_anothers_timed_card(weekly, game):
    (tick,) = await game.pass_time(days=8)
    assert "Inquisition: 1/4 → 2/4" in tick
    assert "Only GMs" not in tick and "Omen" not in tick
    posted = max(game.env.backend.messages[game.channel.id].values(), key=lambda m: m.id)
    assert not posted.components


@pytest.mark.parametrize("link", ["colour:red", "then:Mole", "rival:Inquisition"])
async def test_a_veiled_clock_that_fills_stays_off_a_faction_turns_card(omen, gm, link):
    await gm(f"/clock edit name:Omen {link}")
    turn = await gm.press(await gm("/clock turn"), "Publish")
    assert "Inquisition: 1/4 → 2/4" in turn.public
    assert "Only GMs" not in turn.public and "Omen" not in turn.public
    assert "The sun goes out" in (await gm.press(turn, "Post")).public


@pytest.mark.parametrize(
    "back", ["tick name:Omen by:-1", "edit name:Omen filled:3", "edit name:Omen segments:6"]
)
async def test_a_clock_that_is_turned_back_no_longer_waits_for_post(omen, gm, back):
    filled = await gm("/clock tick name:Omen")
    assert "Post" not in (await gm(f"/clock {back}")).buttons
    assert (await gm.press(filled, "Post")).refuses("until it fills")
    refilled = await gm("/clock tick name:Omen by:3")
    assert "The sun goes out" in (await gm.press(refilled, "Post")).public


async def test_a_gms_recap_has_the_timed_ticks_of_secret_clocks(weekly, game, gm, ana):
    await game.pass_time(days=8)
    recap = await gm("/recap")
    assert "Omen 3/4 → 4/4" in recap and "Mole 0/4 → 1/4" in recap
    players_recap = await ana("/recap")
    assert "Mole" not in players_recap and "4/4" not in players_recap
