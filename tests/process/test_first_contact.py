"""What a host meets in the first hour, against a stand-in that refuses as Discord would."""

import sqlite3
from contextlib import closing

import pytest

from bot.interactions.bot import PERMISSIONS
from tests.process.running import ended, running, until, until_logged
from tests.process.standin import ENTRY_POINT, SERVER, respond, text_of

pytestmark = pytest.mark.slow

POLICY = "https://example.org/privacy"
TOO_MANY = {"code": 30034, "message": "Max number of daily application command creates"}


async def test_check_works_before_the_first_start_and_changes_nothing(discord, tmp_path):
    status, said = await ended(discord, tmp_path, "check")
    assert status == 0 and "FAIL" not in said
    for remark in ("will make", "no privacy policy", "sends them", "uploads 65", "no server yet"):
        assert remark in said
    assert not (discord.syncs or discord.emoji or list(tmp_path.glob("*.db*")))


async def test_check_finds_a_sound_set_up_sound_and_remarks_on_a_server(discord, tmp_path):
    discord.application, discord.permissions = {"privacy_policy_url": POLICY}, PERMISSIONS.value
    async with running(discord, tmp_path):
        await until(lambda: len(discord.emoji) == 65)
        privacy = await discord.reply_to(discord.command("privacy"))
        assert POLICY in text_of(privacy)
        warning = await discord.reply_to(discord.press(privacy, "Forget me"))
        assert POLICY in text_of(await discord.reply_to(discord.press(warning, "Cancel")))
    status, said = await ended(discord, tmp_path, "check")
    assert status == 0 and all(x.startswith("ok") or "Latin" in x for x in said.splitlines())

    discord.permissions &= ~(1 << 10 | 1 << 15)
    discord.server_commands = discord.commands
    status, said = await ended(discord, tmp_path, "check")
    assert status == 0 and "lacks View Channel and Attach Files" in said and "twice" in said


@pytest.mark.parametrize(
    ("application", "settings", "says"),
    [
        ({"interactions_endpoint_url": POLICY}, {}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, {}, "Code Grant"),
        ({}, {"DISCORD_TOKEN": "wrong"}, "refused DISCORD_TOKEN"),
        ({}, {"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({}, {"DEV_GUILD_ID": 5}, "not in the server DEV_GUILD_ID"),
        ({}, {"DATABASE_URL": "sqlite:///bot.log/inside.db"}, "Check DATABASE_URL"),
        ({}, {"DATABASE_URL": "sqlite:///newer.db"}, "newer version"),
    ],
)
async def test_check_fails_with_the_cause(discord, tmp_path, application, settings, says):
    with closing(sqlite3.connect(tmp_path / "newer.db")) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    discord.application = application
    status, said = await ended(discord, tmp_path, "check", **settings)
    (failure,) = (line for line in said.splitlines() if line.startswith("FAIL"))
    assert status == 1 and says in failure


async def test_a_start_warns_of_an_endpoint_url(discord, tmp_path):
    discord.application = {"interactions_endpoint_url": POLICY}
    async with running(discord, tmp_path):
        await until(lambda: "no server yet" in (tmp_path / "bot.log").read_text())
    assert "gets no commands" in (tmp_path / "bot.log").read_text()


async def test_a_refused_sync_gives_discords_words_and_keeps_old_commands(discord, tmp_path):
    discord.sync_faults = [respond(TOO_MANY, 400)]
    status, said = await ended(discord, tmp_path)
    assert status == 1 and "status 400, code 30034: Max number" in said and "network" not in said

    discord.commands = [{"id": "1", "application_id": "1", "name": "wod", "description": "Old"}]
    discord.sync_faults = [respond(TOO_MANY, 400)]
    async with running(discord, tmp_path):
        assert "difficulty 6" in await discord.ask("wod", pool="3")
    assert "code 30034" in (tmp_path / "bot.log").read_text()


async def test_a_change_of_contexts_or_permissions_alone_is_sent(discord, tmp_path):
    changes = [{}, {}, {"contexts": [0, 1, 2]}, {"default_member_permissions": "8"}]
    for change, syncs in zip(changes, [1, 1, 2, 3], strict=True):
        discord.commands[:1] = [each | change for each in discord.commands[:1]]
        async with running(discord, tmp_path):
            assert discord.syncs == syncs


async def test_commands_can_be_tapped_but_a_members_text_cannot(discord, bot):
    await until(lambda: discord.emoji)
    assert "</clock new:1>" in await discord.ask("clock list", channel=999)
    assert "</wod:1> `pool:7`" in await discord.ask("help")
    assert "</" not in await discord.ask("roll", dice="d6", note="see `/board` now")


async def test_nothing_is_stored_in_a_thread_whose_reply_would_be_refused(discord, bot):
    await discord.ask("clock new", name="Alarm", channel=1)
    tick = discord.command("clock tick", channel=7, name="Alarm") | {"app_permissions": "0"}
    state = {"archived": True, "locked": True, "auto_archive_duration": 60}
    tick["channel"] |= {"type": 11, "parent_id": "1", "owner_id": "1"}
    tick["channel"] |= {"message_count": 0, "member_count": 0}
    tick["channel"]["thread_metadata"] = state | {"archive_timestamp": "2026-01-01T00:00:00+00:00"}
    assert "locked" in text_of(await discord.reply_to(tick))
    assert "Alarm 0/4" in await discord.ask("board")


async def test_an_entry_point_command_is_kept_beside_ours(discord, tmp_path):
    discord.commands = [ENTRY_POINT]
    for _ in range(2):
        async with running(discord, tmp_path):
            assert discord.syncs == 1
    assert ENTRY_POINT in discord.commands
    assert "wod" in [command["name"] for command in discord.commands]
    _, said = await ended(discord, tmp_path, "check")
    assert "has the present commands" in said


async def test_an_entry_point_alone_is_no_set_of_commands_to_go_on_with(discord, tmp_path):
    discord.commands = [ENTRY_POINT]
    discord.sync_faults = [respond(TOO_MANY, 400)]
    status, said = await ended(discord, tmp_path)
    assert status == 1 and "code 30034" in said


async def test_a_token_that_is_reset_ends_the_bot_with_advice(discord, tmp_path):
    async with running(discord, tmp_path) as process:
        await until_logged(tmp_path, "no server yet")
        await discord.sockets[0].close(code=4004)
        assert await process.wait() == 1
    said = (tmp_path / "bot.log").read_text()
    assert "refused DISCORD_TOKEN" in said and "Traceback" not in said


@pytest.mark.parametrize(("status", "says"), [(503, "start again later"), (401, "DISCORD_TOKEN")])
async def test_a_gateway_that_cannot_be_found_gives_advice(discord, tmp_path, status, says):
    discord.gateway_faults = [respond({"code": 0, "message": "No"}, status)]
    exit_status, said = await ended(discord, tmp_path)
    assert exit_status == 1 and says in said and "Traceback" not in said


async def test_check_prints_any_servers_name_on_any_console(discord, tmp_path, monkeypatch):
    monkeypatch.setitem(SERVER, "name", "Café 🎲")
    discord.permissions = PERMISSIONS.value
    status, said = await ended(discord, tmp_path, "check", PYTHONIOENCODING="cp1252")
    assert status == 0 and "role has its permissions" in said


async def test_a_scene_gets_the_true_name_of_a_channel_that_the_bot_cannot_view(discord, tmp_path):
    discord.permissions = PERMISSIONS.value
    discord.channels = [{"id": "7", "type": 0, "name": "___hidden___", "position": 0}]
    async with running(discord, tmp_path):
        await discord.ask("npc add", name="Rat")
        linking = discord.linking(scene=7, table=1)
        linking["channel"]["name"] = "cellar"
        await discord.reply_to(linking)
        scenes = await discord.ask("scene list")
    assert "cellar" in scenes and "hidden" not in scenes
