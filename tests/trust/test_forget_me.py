"""Forget me leaves none of a member's words or ratings, and nothing waits for them."""

import re

import pytest

from bot.store import forget_me
from bot.store.errors import Unavailable
from tests.support.dice import Always
from tests.support.stored import stored_text

pytestmark = pytest.mark.slow

THEIRS = re.compile("Vera|Ana|Burgle|Pilfer|Bitten|garrotte|Obfuscate|Sabbat|Vitae|I hide", re.I)


async def forget(seat):
    await seat.press(await seat.press(await seat("/privacy"), "Forget me"), "Confirm")


@pytest.fixture
async def played(game, gm, ana, ben):
    game.dice.then = Always(5)
    await ana("/character set traits:Name: Vera, Obfuscate 3, Vitae 7/9, Secret: the Sabbat")
    await ana("/macro set name:garrotte roll:obfuscate+1")
    await ana("/wod pool:garrotte task:Burgle")
    await gm("/wod pool:obfuscate task:Burgle character:Vera")
    await gm("/roll dice:d6+obfuscate character:Vera")
    await gm("/heist harm level:1 what:Bitten character:Vera")
    await gm.press(await gm("/undo"), "Redo")
    heist = await ana("/heist roll dots:2 goal:Pilfer")
    await ben.press(heist, "Assist")
    await ana("/track name:Vitae by:-1")
    await gm("/extended start name:Ritual goal:9 difficulty:5")
    await ana("/extended roll name:Ritual pool:obfuscate")
    await ana("/resisted start name:Chase opponent:@Ben pool:obfuscate goal:5")
    await gm("/teamwork start name:Heave members:@Ana @Ben")
    await ben("/teamwork roll name:Heave pool:1")
    await gm("/call roll:1 who:@Ana @Ben")
    fight = await gm("/fight start who:@Ana @Ben initiative:d6")
    await ana.choose(fight, "Declare", words="I hide")
    await ana("/attack target:@Ben pool:garrotte damage:obfuscate bashing")
    await ben("/attack target:Vera pool:2 damage:1 bashing")
    await gm.press(await gm("/wrapup changes:XP +1 note:A good evening"), "Publish")


def without_field_names(text):
    return re.sub(r'"\w+\\?":', "", text)


async def test_no_word_of_theirs_is_stored_or_exported(played, game, gm, ana):
    await forget(ana)
    for text in (await stored_text(game), game.file(await gm("/table export")).decode()):
        assert THEIRS.findall(without_field_names(text)) == []


async def test_nor_after_the_history_was_imported(played, game, gm, ana):
    file = game.file(await gm("/table export"))
    await gm.press(await gm("/table import", file=("t.json", file)), "Confirm")
    await forget(ana)
    assert THEIRS.findall(without_field_names(await stored_text(game))) == []


async def test_what_is_shared_stays(played, gm, ana):
    await forget(ana)
    assert "Ritual 3/9" in await gm("/board")
    assert "A former player: 3 successes for Ritual" in await gm("/history about:Ritual")
    assert "A good evening" in await gm("/history") and "Ben: XP +1" in await gm("/history")


async def test_nothing_waits_for_them(played, gm, ana, ben):
    await forget(ana)
    board = await gm("/board")
    assert "former player" not in board and "attacks" not in board
    assert "Ben is up" in await gm("/fight show")
    assert (await gm("/call roll:1 who:everyone")).pings == {ben.id}
    assert "Heave: Failure together" in await gm("/teamwork resolve name:Heave")


async def test_a_pinned_board_drops_the_name_even_if_the_work_breaks_off(
    game, gm, ana, monkeypatch
):
    await ana("/clock new name:Project")
    await gm("/board pin:True")
    (pin,) = (await game.store.read_table(game.request())).state.ledger.pins
    assert "Ana" in str(game.env.backend.get_message(pin.channel, pin.message).embeds)

    async def lose_the_database(store):
        raise Unavailable("gone")

    monkeypatch.setattr(forget_me, "sweep", lose_the_database)
    warning = await ana.press(await ana("/privacy"), "Forget me")
    assert (await ana.press(warning, "Confirm")).refuses("part of the way")
    assert "Ana" not in str(game.env.backend.get_message(pin.channel, pin.message).embeds)


async def test_a_forgotten_members_roll_is_not_counted_for_those_still_called(gm, ana, ben, cy):
    for player in (ana, ben, cy):
        await player("/character set traits:Wits 2")
    call = await gm("/call roll:2 who:Ana, Ben, Cy")
    await ana.press(call, "Roll", dice=[7, 7])
    await forget(ana)
    await ben.press(call, "Roll", dice=[7, 7])
    assert "1/2 rolled" in await gm("/board")  # Cy has yet to roll.


async def test_a_gm_by_role_is_still_pinged_after_another_gm_is_forgotten(game, gm, ana):
    role = game.guild.create_role("Storyteller")
    await game.join_with("Admin", manage_guild=True)("/gm role", role=role)
    hal = game.join("Hal", roles=[role])
    await ana("/extended start name:Climb goal:5")
    await hal("/clock new name:Dawn")  # Hal is now the GM who acted last.
    await forget(gm)
    botched = await ana("/extended roll name:Climb pool:2", dice=[1, 2])
    assert botched.pings == {hal.id}
