"""The commands as Discord is told of them."""

import re

from tests.support import limits
from tests.support.game import open_game


async def test_commands_never_reach_a_dm_between_people(game):
    for command in game.env.bot.tree.get_commands():
        definition = command.to_dict(game.env.bot.tree)
        assert (definition["contexts"], definition["integration_types"]) == ([0, 1], [0])


async def test_every_command_definition_is_within_discords_limits(game):
    def check(part):
        assert re.fullmatch(r"[a-z_-]{1,32}", part["name"])
        assert 2 <= limits.size(part["description"]) <= 100 and "…" not in part["description"]
        inner, choices = part.get("options", []), part.get("choices", [])
        assert len(inner) <= 25 and len(choices) <= 25
        assert not (choices and part.get("autocomplete"))
        required = [bool(option.get("required")) for option in inner]
        assert required == sorted(required, reverse=True)
        texts = [part["name"], part["description"], *(f"{c['name']}{c['value']}" for c in choices)]
        return sum(map(len, texts)) + sum(map(check, inner))

    tree = game.env.bot.tree
    sizes = [check(command.to_dict(tree)) for command in tree.get_commands()]
    assert len(sizes) <= 100 and max(sizes) <= 8000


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
