"""Every interaction gets one answer, whatever goes wrong."""

import re

from sqlalchemy import text

from tests.support.game import open_game


async def test_an_unexpected_error_gets_a_reference_that_is_in_the_log(game, gm, ana, caplog):
    await gm("/clock new name:Alarm")
    async with game.store.transaction() as transaction:
        await transaction.connection.execute(text("UPDATE trackers SET body = '{'"))
    game.expects_apology = True
    elsewhere = ana.at(game.guild.create_text_channel("other"))
    broken, fine = await game.together(ana("/wod pool:1"), elsewhere("/wod pool:1", dice=[6]))
    assert broken.refuses("Sorry") and re.search(r"`(\w{8})`", broken.text)[1] in caplog.text
    assert "1 success" in fine


async def test_the_rate_limit_is_per_member(url):
    async with open_game(url, rate_limit=3) as game:
        answers = [await game.ana("/gm list") for _ in range(4)]
        assert [answer.refused for answer in answers] == [False, False, False, True]
        assert "3 commands in 10 seconds" in answers[-1]
        assert not (await game.ben("/gm list")).refused


async def test_commands_are_synced_only_when_they_changed(game):
    def syncs():
        return sum(request.method == "PUT" for request in game.env.http_requests)

    await game.restart()
    assert syncs() == 1
    (synced,) = game.env.backend.commands.values()
    next(iter(synced.values()))["description"] = "From an older version"
    await game.restart()
    assert syncs() == 2


async def test_a_development_server_gets_the_commands_once(url):
    async with open_game(url) as game:
        game.settings = game.settings.model_copy(update={"dev_guild_id": game.guild.id})
        await game.restart()
        await game.restart()
        synced = [request.path for request in game.env.http_requests if request.method == "PUT"]
        assert [f"/guilds/{game.guild.id}/" in path for path in synced] == [False, True]


async def test_no_privileged_intent_is_asked_for(game):
    assert [name for name, on in game.env.bot.intents if on] == ["guilds"]


async def test_help_pages_turn_in_place(ana):
    start = await ana("/help")
    heists = await ana.press(start, "Heists")
    assert "/heist roll" in heists.private and heists.messages[0].id == start.messages[0].id
