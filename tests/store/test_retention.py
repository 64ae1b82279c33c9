"""`tallykeeper purge`, and `RETAIN_DAYS`."""

import time

import pytest
from sqlalchemy import update

from bot import chores, retention
from bot.settings import BadSetting
from bot.store.schema import tables
from bot.store.urls import parse_url
from tests.support.campaign import play_1_0
from tests.support.stored import stored_text

pytestmark = pytest.mark.slow


async def wait(game, days):
    """With RETAIN_DAYS=30."""
    await game.env.settle()
    await retention.purge_expired(game.env.bot, 30, time.time() + days * retention.DAY)


async def holds(game, text):
    return text in await stored_text(game)


@pytest.fixture
async def side(game, gm):
    """A second channel with a table of its own."""
    seat = gm.at(game.guild.create_text_channel("side"))
    await seat.press(await seat("/clock new name:Sideshow"), "Become GM")
    return seat


def tell(game, event, **more):
    game.env.backend.emit(event, {"id": str(game.guild.id), **more})


def remove_bot(game):
    tell(game, "GUILD_DELETE")
    game.env.inject_error("GET", f"/guilds/{game.guild.id}", status=404, code=10004, times=None)


async def test_purging_a_server_says_what_it_found_and_leaves_nothing(game, gm, side, url, capsys):
    await play_1_0(game)
    await gm.at(game.guild.create_text_channel("guest"))("/table link", channel=game.channel)
    await game.join_with("Admin", manage_guild=True)("/gm role", role=game.guild.create_role("R"))
    await gm("/table import", file=("t.json", game.file(await gm("/table export"))))
    with pytest.raises(BadSetting, match="Nothing was erased"):
        await chores.purge(parse_url(url), game.guild.id, None, lambda: False)
    said = capsys.readouterr().out
    assert "2 tables" in said and "1 linked channel and a GM role" in said
    assert "Alarm" in await gm("/board")
    await chores.purge(parse_url(url), game.guild.id, None, lambda: True)
    assert set(await stored_text(game)) == set("[], ")
    assert "now this table's GM" in await game.ana("/npc add name:Rat")


async def test_purging_a_channel_spares_the_others(game, gm, side, url):
    await gm("/clock new name:Alarm")
    await chores.purge(parse_url(url), None, side.channel.id, lambda: True)
    assert not await holds(game, "Sideshow") and "Alarm" in await gm("/board")


@pytest.mark.parametrize("use", ["/board", "/clock new name:Alarm"])
async def test_an_older_table_learns_its_server_when_it_is_used(game, gm, url, capsys, use):
    async with game.store.transaction() as transaction:
        await transaction.connection.execute(update(tables).values(server_id=None))
    await chores.purge(parse_url(url), game.guild.id, None, lambda: True)
    assert "No server is on record for 1 table" in capsys.readouterr().out and await holds(
        game, "Gwen"
    )
    await gm(use)
    await chores.purge(parse_url(url), game.guild.id, None, lambda: True)
    assert not await holds(game, "Gwen")


async def test_a_deleted_channel_goes_after_the_days_and_not_before(game, side):
    game.env.backend.delete_channel(side.channel.id)
    await wait(game, 29)
    assert await holds(game, "Sideshow")
    await wait(game, 31)
    assert not await holds(game, "Sideshow") and await holds(game, "Gwen")


async def test_a_removal_counts_for_the_whole_server(game, side):
    await game.join_with("Admin", manage_guild=True)("/gm role", role=game.guild.create_role("R"))
    remove_bot(game)
    await wait(game, 31)
    assert set(await stored_text(game)) == set("[], ")


async def test_an_outage_or_a_restart_starts_no_count(game, side):
    tell(game, "GUILD_DELETE", unavailable=True)
    await game.env.settle()
    await game.restart()
    await wait(game, 999)
    assert await holds(game, "Sideshow")


@pytest.mark.parametrize("use", ["/board", "/clock tick name:Sideshow"])
async def test_any_use_cancels_the_count_for_that_table(game, gm, side, use):
    await gm("/clock new name:Alarm")
    remove_bot(game)
    await game.env.settle()
    await side(use)
    await wait(game, 31)
    assert await holds(game, "Sideshow") and not await holds(game, "Alarm")


@pytest.mark.parametrize("event", ["guild_join", "guild_available"])
async def test_coming_back_to_the_server_cancels_it(game, side, event):
    guild = game.env.bot.get_guild(game.guild.id)
    remove_bot(game)
    await game.env.settle()
    game.env.bot.dispatch(event, guild)
    await wait(game, 31)
    assert await holds(game, "Sideshow")


@pytest.mark.parametrize("last_guest", ["is deleted", "unlinks"])
async def test_a_table_stays_while_any_channel_plays_at_it(game, gm, side, last_guest):
    guest = gm.at(game.guild.create_text_channel("guest"))
    await guest("/table link", channel=side.channel)
    game.env.backend.delete_channel(side.channel.id)
    await wait(game, 999)
    assert "Sideshow" in await guest("/board")
    if last_guest == "unlinks":
        await guest("/table unlink")
    else:
        game.env.backend.delete_channel(guest.channel.id)
    await wait(game, 31)
    assert not await holds(game, "Sideshow")


async def test_nothing_is_purged_while_discord_cannot_say_where_the_bot_is(game, side):
    tell(game, "GUILD_DELETE")
    game.env.inject_error("GET", f"/guilds/{game.guild.id}", status=503, times=None)
    await wait(game, 31)
    assert await holds(game, "Sideshow")


async def test_purge_does_not_report_a_removed_gm_role(game, gm, url, capsys):
    admin = game.join_with("Admin", manage_guild=True)
    await admin("/gm role", role=game.guild.create_role("R"))
    assert "removed this server's GM role" in await admin("/gm role", remove=True)
    with pytest.raises(BadSetting):
        await chores.purge(parse_url(url), game.guild.id, None, lambda: False)
    assert "GM role" not in capsys.readouterr().out
