import re

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
async def cellar(game, gm):
    thread = game.thread(game.channel)
    await gm.at(thread)("/scene start")
    return thread


async def test_a_scene_has_its_own_and_shares_the_rest(cellar, gm, ana):
    await gm("/table rules edition:20th")
    await ana("/character set traits:Wits 2, Blood 5/5")
    await gm("/clock new name:Dawn everywhere:True")
    for where, filled in ((gm, 1), (gm.at(cellar), 2)):
        await where(f"/clock new name:Alarm filled:{filled}")
    await gm.at(cellar)("/complication add name:Darkness")
    await ana.at(cellar)("/track name:Blood by:-1")
    inside, outside = await ana.at(cellar)("/board"), await ana("/board")
    assert "Alarm 2/4" in inside and "Alarm 1/4" in outside and "Darkness" not in outside
    assert "Dawn 0/4" in inside and "Dawn 0/4" in outside and "Blood 4/5" in await ana("/track")
    assert "20th" in await ana.at(cellar)("/wod pool:wits", dice=[6, 6])
    assert "Darkness" not in await ana("/check bonus:1", dice=[5])
    assert (await gm.at(cellar)("/clock new name:Dawn")).refuses("taken")
    assert (await gm("/scene start")).refuses("the table itself")
    assert (await gm.at(cellar)("/table erase")).refuses("whole table")


async def test_its_history_is_read_only_from_its_channel_even_afterwards(cellar, gm, ana, ben):
    secret = await ana.at(cellar)("/roll dice:d20 note:the password", dice=[17])
    assert "#1.2" in secret and "#2" in await ana("/roll dice:d6", dice=[1])

    async def check():
        for typed in ("/history", "/recap", "/history entry:1.2", "/history about:pass", "/stats"):
            assert not re.search("password|d20", (await ben(typed)).text)
        assert "password" in await ben.at(cellar)("/history") and "password" in await gm("/history")

    await check()
    await gm.at(cellar).press(await gm.at(cellar)("/scene end"), "Confirm")
    await check()


async def test_characters_in_play_differ_by_scene(cellar, ana):
    await ana("/character new name:Vera")
    await ana.at(cellar)("/character new name:Abe")
    assert "Abe rolls" in await ana.at(cellar)("/roll dice:d6", dice=[1])
    assert "Vera rolls" in await ana("/roll dice:d6", dice=[1])
    await ana.at(cellar)("/character use name:me")
    assert "Ana rolls" in await ana.at(cellar)("/roll dice:d6", dice=[1])


async def test_ending_lists_renames_asks_and_can_be_undone(cellar, gm, ana):
    below = gm.at(cellar)
    await gm("/clock new name:Alarm visibility:hidden")
    await below("/clock new name:Alarm filled:2")
    asked = await below("/scene end")
    assert "Alarm 2/4 → renamed Alarm (thread)" in asked.private and not asked.public
    await below("/extended start name:Dig goal:5")
    asked = await below.press(asked, "Confirm")
    assert "out of date" in asked and "Dig" in asked
    await below.press(asked, "Confirm")
    assert "Alarm (thread) 2/4" in await ana("/board") and "Dig" in await ana("/board")
    assert (await gm("/undo entry:1.4")).refuses("Undo it there")
    await below("/undo")
    assert "Dig" not in await ana("/board") and "Alarm 2/4" in await below("/board")


async def test_undo_keeps_to_its_scene(cellar, gm):
    await gm("/clock new name:Above")
    await gm.at(cellar)("/clock new name:Below")
    assert "Gone: Above" in await gm("/undo") and "Gone: Below" in await gm.at(cellar)("/undo")


async def test_scenes_go_through_an_export(cellar, game, gm, ana):
    await gm.at(cellar)("/clock new name:Below")
    await gm.press(
        await gm("/table import", file=("t", game.file(await gm("/table export")))), "Confirm"
    )
    assert "Below" not in (await ana("/board")).text + (await ana("/history")).text
    assert "#1.3" in await gm.at(cellar)("/clock tick name:Below")
    await gm.press(await gm("/scene end name:thread"), "Confirm")
    assert "Below 1/4" in await ana("/board")


async def test_a_link_may_make_a_scene(game, gm, ana):
    plain, apart = (gm.at(game.guild.create_text_channel(name)) for name in ("ooc", "gm-only"))
    assert "shares that table's sheets" in await plain("/table link", channel=game.channel)
    assert "started a scene" in await apart("/table link scene:True", channel=game.channel)
    await apart("/clock new name:Twist")
    assert not re.search("Twist|gm-only", (await ana("/recap")).text)
    assert (await apart("/table unlink")).refuses("/scene end")


async def test_each_scene_has_its_own_pinned_board(cellar, game, gm):
    def board_in(channel):
        stored = game.env.backend.messages[channel.id].values()
        return str([m.embeds for m in stored if m.content == "**The board**"])

    for seat in (gm, gm.at(cellar)):
        await seat("/board pin:True")
    await gm.at(cellar)("/clock new name:Below")
    await gm("/clock new name:Dawn everywhere:True")
    assert "Below" in board_in(cellar) and "Below" not in board_in(game.channel)
    assert "Dawn" in board_in(cellar) and "Dawn" in board_in(game.channel)
    await gm.at(cellar).press(await gm.at(cellar)("/scene end"), "Confirm")
    assert board_in(cellar) == "[]" and "Below" in board_in(game.channel)


async def test_recap_says_where_else_you_are_awaited(cellar, gm, ana):
    await gm.at(cellar)("/call roll:3 who:@Ana")
    assert f"awaited in <#{cellar.id}>" in await ana("/recap")


async def test_an_npc_that_appears_in_one_scene_is_not_named_in_another(cellar, gm, ana):
    await gm("/npc add name:Assassin traits:Wits 1")
    await gm.at(cellar)("/wod pool:wits character:Assassin", dice=[6])
    await gm.at(cellar)("/health damage levels:7 character:Assassin")
    assert "Assassin" in await ana.at(cellar).complete("attack", "target")
    assert "Assassin: Incapacitated" in await ana.at(cellar)("/board")
    assert "Assassin" not in [*await ana.complete("attack", "target")]
    assert "Assassin" not in (await ana("/board")).text + (await ana("/character list")).text


async def test_an_npc_who_is_a_member_is_one_in_every_scene(game, gm, ben):
    docks = game.thread(game.channel)
    await gm.at(docks)("/scene start")
    await gm.at(docks)("/teamwork start name:Haul members:Priest")
    await gm("/complication add name:Fatigue character:Priest")
    await gm.choose(await gm("/character list"), "It's a member", member=ben)
    assert "Waiting for Ben" in await ben.at(docks)("/teamwork show name:Haul")


async def test_a_scene_says_when_a_name_belongs_outside_it(game, gm):
    await gm("/clock new name:Full moon")
    await gm.at(game.side_room)("/scene start")
    assert (await gm.at(game.side_room)("/clock tick name:Full moon")).refuses("outside it")


async def test_deleting_from_another_scene_does_not_escape_fallen_dice(game, gm, ana):
    await ana("/character new name:Vera")
    await gm.at(game.side_room)("/scene start")
    there = ana.at(game.side_room)
    card = await there("/heist roll dots:1 goal:Open consequence:Noise")
    await there.press(card, "Roll", dice=[1, 2])
    assert (await there("/character delete name:Vera")).refused
    assert (await ana("/character delete name:Vera")).refused
