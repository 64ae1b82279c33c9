"""The real process, when its connections to Discord fall silent or break."""

import asyncio

import pytest

from tests.process.running import query, running, until, until_logged
from tests.process.standin import CLOSE, LOSE_ANSWER, RESET, SILENCE, respond, text_of

pytestmark = pytest.mark.slow

DEFERRED, MODAL = 5, 9
EVERY_TRY = 5


async def resume_with(discord, missed):
    discord.missed = list(missed)
    await discord.sockets.pop(0).close(code=4000)
    await discord.connected()


@pytest.mark.parametrize("clock_ahead", [0, 3600, -3600])
async def test_retries_that_are_replayed_after_a_silence_change_nothing(
    discord, tmp_path, any_url, clock_ahead
):
    discord.clock_ahead, discord.deadline = clock_ahead, 10
    async with running(discord, tmp_path, DATABASE_URL=any_url):
        await discord.ask("track", name="Willpower", max=5)
        await discord.ask("clock new", name="Doom", visibility="hidden")
        roll = discord.command("wod", pool="3 wp")
        tick = discord.command("clock tick", name="Doom")
        missed = [discord.aged(each, age) for age in (30, 25, 20) for each in (roll, tick)]
        await resume_with(discord, missed)
        await discord.ask("wod", pool="3 wp")
        assert "Willpower 4/5" in await discord.ask("track")
        assert "0/4" in await discord.ask("clock show", name="Doom")
    assert discord.inboxes[1].empty(), "nothing was posted late"


@pytest.mark.parametrize("clock_ahead", [0, 3600, -3600])
async def test_nor_does_a_stale_command_that_is_the_first_since_the_start(
    discord, tmp_path, clock_ahead
):
    discord.clock_ahead, discord.deadline = clock_ahead, 10
    async with running(discord, tmp_path):
        await discord.send(discord.aged(discord.command("clock new", name="Doom"), 20))
        await until(lambda: discord.refused)
        assert "Nothing is open" in await discord.ask("board")


async def test_a_command_that_looks_old_counts_if_discord_still_waits(discord, bot):
    discord.clock_ahead = -600  # as when the host's clock is set while the bot runs
    key = await discord.send(discord.command("clock new", name="Alarm"))
    assert (await discord.heard(key))["type"] == DEFERRED
    await discord.heard(key)
    assert "Alarm" in text_of(await discord.heard(key))
    key = await discord.send(discord.command("clock tick", name="Alarm"))
    assert "0/4 → 1/4" in text_of(await discord.heard(key))


async def test_a_clock_that_was_corrected_lets_no_stale_command_in(discord, bot):
    discord.clock_ahead, discord.deadline = -60, 10
    await discord.ask("clock new", name="Alarm")
    discord.clock_ahead = 0
    await discord.send(discord.aged(discord.command("clock tick", name="Alarm"), 20))
    await until(lambda: discord.refused)
    assert "Alarm 0/4" in await discord.ask("board")


async def test_a_late_duplicate_leaves_the_card_alone_and_proves_nothing_new(discord, bot):
    discord.deadline = 10
    duplicate = discord.aged(discord.command("clock new", name="Alarm"), 20)
    discord.acknowledged.add(int(duplicate["id"]))
    key = await discord.send(duplicate)
    assert "Alarm" not in await discord.ask("board")
    await discord.send(discord.aged(discord.command("clock new", name="Doom"), 20))
    await until(lambda: discord.refused)
    assert "Doom" not in await discord.ask("board") and discord.inboxes[key].empty()


@pytest.mark.parametrize("days", [40, -40])
async def test_the_bot_keeps_discords_time_if_the_hosts_is_wrong(discord, tmp_path, days):
    discord.clock_ahead = days * 86_400
    async with running(discord, tmp_path):
        await until_logged(tmp_path, "goes by Discord's")
        await discord.ask("clock new", name="Doom")
        await discord.ask("clock edit", name="Doom", every="1d")
    ((days_off,),) = query(tmp_path, "SELECT (due_at - strftime('%s')) / 86400.0 FROM tables")
    assert round(days_off) == days + 1


@pytest.mark.parametrize("faults", [[CLOSE], [RESET], [CLOSE, RESET, CLOSE], [LOSE_ANSWER]])
async def test_a_reply_whose_connection_breaks_is_shown_once(discord, bot, faults):
    await discord.ask("clock new", name="Alarm")
    picture, discord.upload = discord.upload, None
    discord.faults = list(faults)
    key = await discord.send(discord.command("clock new", name="Alarm", channel=2))
    assert "Alarm" in text_of(await discord.heard(key))
    assert discord.upload == picture
    bot.terminate()
    await bot.wait()
    assert discord.inboxes[key].empty() and discord.inboxes[2].empty()


@pytest.mark.parametrize(
    "then",
    [
        [CLOSE] * EVERY_TRY,
        [CLOSE, respond({"code": 10062}, 404)],
        [SILENCE, respond({"code": 10062}, 404)],
        [respond({"message": "Blocked"}, 429)],
    ],
)
async def test_a_reply_that_never_gets_through_is_posted_late(discord, bot, then):
    discord.faults = list(then)
    discord.message_faults = [LOSE_ANSWER]
    await discord.send(discord.command("wod", pool="3", note="late"))
    assert "“late”" in text_of(await discord.heard(1))
    bot.terminate()
    await bot.wait()
    assert discord.inboxes[1].empty(), "it was posted once"


@pytest.mark.parametrize(
    ("of_the_edit", "of_the_new_card"),
    [([RESET], []), ([LOSE_ANSWER], []), ([CLOSE] * EVERY_TRY, []), ([], [RESET])],
)
async def test_a_press_gets_its_new_card(discord, bot, of_the_edit, of_the_new_card):
    card = await discord.reply_to(discord.command("extended roll", name="Ritual", pool="1 wp"))
    discord.faults, discord.message_faults = list(of_the_edit), list(of_the_new_card)
    assert "for Ritual" in text_of(await discord.reply_to(discord.press(card, "Roll")))


async def test_a_new_card_that_cannot_follow_a_press_is_posted(discord, bot):
    card = await discord.reply_to(discord.command("extended roll", name="Ritual", pool="1 wp"))
    discord.message_faults = [RESET] * EVERY_TRY
    await discord.send(discord.press(card, "Roll"))
    posted = await discord.heard(1)
    assert "for Ritual" in text_of(posted) and posted["components"]


async def test_a_form_is_sent_again(discord, bot):
    discord.faults = [RESET]
    key = await discord.send(discord.command("character set"))
    assert (await discord.heard(key))["type"] == MODAL


@pytest.fixture
async def tick_is_due(discord, tmp_path):
    async with running(discord, tmp_path):
        await discord.ask("clock new", name="Doom")
        await discord.ask("clock edit", name="Doom", every="1d")
    an_hour_ago = "json_set(ledger, '$.timers[0].due', strftime('%s') - 3600)"
    query(tmp_path, f"UPDATE tables SET due_at = 1, ledger = {an_hour_ago}")


@pytest.mark.usefixtures("tick_is_due")
async def test_a_timed_post_is_sent_again_and_shown_once(discord, tmp_path):
    discord.message_faults = [RESET, LOSE_ANSWER]
    async with running(discord, tmp_path) as process:
        assert "0/4 → 1/4" in text_of(await discord.heard(1))
        process.terminate()
        await process.wait()
    assert discord.inboxes[1].empty()


@pytest.mark.usefixtures("tick_is_due")
async def test_the_gm_hears_of_a_timed_post_that_never_got_through(discord, tmp_path):
    discord.message_faults = [CLOSE] * EVERY_TRY
    async with running(discord, tmp_path):
        await until(lambda: "could not post" in str(query(tmp_path, "SELECT ledger FROM tables")))
        key = await discord.send(discord.command("roll", dice="d6"))
        replies = await asyncio.gather(discord.heard(key), discord.heard(key))
    assert "could not post a timed move" in "".join(map(text_of, replies))
