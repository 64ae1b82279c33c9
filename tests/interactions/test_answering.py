"""Every interaction gets one answer, whatever goes wrong."""

import json
import re

from sqlalchemy import text

from tests.support.game import open_game


async def test_an_unexpected_error_gets_a_reference_that_is_in_the_log(game, gm, ana, caplog):
    await gm("/clock new name:Alarm")
    async with game.store.transaction() as transaction:
        await transaction.connection.execute(text("UPDATE trackers SET body = '{'"))
    await game.restart()
    game.expects_apology = True
    elsewhere = ana.at(game.guild.create_text_channel("other"))
    broken, fine = await game.together(ana("/wod pool:1"), elsewhere("/wod pool:1", dice=[6]))
    assert broken.refuses("Sorry") and re.search(r"`(\w{8})`", broken.text)[1] in caplog.text
    assert "1 success" in fine
    assert {"name": "/wod", "outcome": "error"} in game.crashes()


async def test_the_rate_limit_is_per_member(url):
    async with open_game(url, rate_limit=3) as game:
        answers = [await game.ana("/gm list") for _ in range(4)]
        assert [answer.refused for answer in answers] == [False, False, False, True]
        assert "3 commands in 10 seconds" in answers[-1]
        assert not (await game.ben("/gm list")).refused


async def test_a_role_that_is_not_cached_still_counts(fresh):
    role = fresh.guild.create_role("Storyteller")
    holder = fresh.join("Hal", roles=[role])
    await fresh.join_with("Admin", manage_guild=True)("/gm role", role=role)
    fresh.env.bot.get_guild(fresh.guild.id)._remove_role(role.id)
    assert "0/4" in await holder("/clock new name:Alarm")


async def test_a_crash_is_told_from_a_note_that_looks_like_one(game, ana):
    assert "reference" in await ana("/roll dice:d6 note:Sorry, see the reference", dice=[1])
    assert not game.crashes()


async def test_a_file_that_could_be_slow_to_upload_follows_a_deferral(game, gm):
    assert not (await gm("/table export")).result.deferred
    game.dice.loosen()
    await game.together(*(gm("/roll dice:400d6") for _ in range(40)))
    exported = await gm("/table export")
    (callback,) = (r for r in game.env.http_requests[-2:] if r.path.endswith("/callback"))
    assert callback.json == {"type": 5, "data": {"flags": 64}}
    assert not exported.public and len(json.loads(game.file(exported))["history"]) == 41
