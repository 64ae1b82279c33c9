"""Export, import, erase and Forget me."""

import json
import re

import pytest

from bot.features.clocks.trackers import Clock
from bot.features.data import archive, transfer
from bot.store import chunks
from bot.table.scenes import Scene
from tests.support.campaign import play_1_0
from tests.support.stored import stored_text

pytestmark = pytest.mark.slow


async def test_an_export_opens_whole_at_another_table(game, gm, ana, ben):
    await play_1_0(game)
    exported = await gm("/table export")
    assert not exported.public and (await ana("/table export")).needs_gm()
    there = game.guild.create_text_channel("there")
    old = await ben.at(there)("/clock new name:Old")
    asked = await ben.at(there)("/table import", file=("t.json", game.file(exported)))
    assert "Old" in await ben.at(there)("/board")
    await game.restart()
    assert "replaced this table" in (await ben.at(there).press(asked, "Confirm")).public
    assert (await ben.at(there).press(asked, "Confirm")).refuses("confirmed already")
    assert (await ben.at(there).press(old, "+1")).refuses("no longer")
    assert "GMs of this table: Ben." in await ana.at(there)("/gm list")
    assert (await ben.at(there)("/undo")).refuses("nothing to undo")
    assert (await ben.at(there)("/board")).text == (await gm("/board")).text
    assert (await ana.at(there)("/stats")).text == (await ana("/stats")).text
    assert (await ana.at(there)("/history entry:2")).text == (await ana("/history entry:2")).text
    assert "Lockdown opens" in await ben.at(there)("/clock tick name:Alarm by:9")
    assert "Alarm 1/6" in await gm("/board")


async def test_an_export_drops_the_oldest_history_if_it_must(game, ana):
    for number in range(30):
        await ana(f"/roll dice:d6 # roll {number}", dice=[1])
    table = await game.store.read_table(game.request())
    data, dropped = await transfer.export(game.env.bot, table, limit=4000)
    archive = json.loads(data)
    assert len(data) <= 4000 and archive["dropped_entries"] == dropped > 0
    assert [entry["label"] for entry in archive["history"]] == [
        str(n) for n in range(dropped + 1, 32)
    ]


async def test_erase_leaves_the_gms_and_one_entry(game, gm, ana):
    await play_1_0(game)
    assert (await ana("/table erase")).needs_gm()
    stale, asked = await gm("/table erase"), await gm("/table erase")
    assert (await gm.press(stale, "Confirm")).refuses("newer request")
    await gm.press(asked, "Confirm")
    assert "Nothing is open" in await gm("/board")
    assert not re.search(f"Alarm|Ana|{ana.id}", await stored_text(game))
    assert (await ana("/clock add clocks:A 0/4")).refuses("Ask Gwen")


async def test_forget_me_reaches_every_table_and_tallies_stand(game, gm, ana, ben):
    await play_1_0(game)
    await gm("/gm add member:@Ana")
    other = game.guild.create_text_channel("other")
    await ben.at(other)("/teamwork start name:Lift members:@Ana @Ben")
    asked = await ana.press(await ana("/privacy"), "Forget me")
    assert "2 tables" in await ana.press(asked, "Confirm")
    assert not re.search(f"Ana|Lucita|my own words|{ana.id}", await stored_text(game))
    assert "Ritual 2/9" in await gm("/board")
    assert "A former player: 2 successes for Ritual" in await gm("/history about:Ritual")
    assert "GMs of this table: Gwen." in await gm("/gm list")
    assert "Ben" in await gm("/history member:@Ben")
    assert "former player" not in await ben.at(other)("/teamwork show name:Lift")
    while not (await gm("/undo")).refused:
        assert "Lucita" not in await stored_text(game)
    assert "1 success" in await ana("/wod pool:1", dice=[6])


async def test_forget_me_spares_namesakes_and_reaches_a_long_history(
    game, gm, ana, ben, monkeypatch
):
    await ana("/character new name:Botch")
    monkeypatch.setattr(chunks, "ROWS_AT_ONCE", 5)
    await game.together(*(ana("/roll dice:d6", dice=[1]) for _ in range(23)))
    await ben(f"/wod pool:1 note:for {ana.mention}", dice=[1])
    await game.join("Ana")("/roll dice:d6", dice=[6])
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    history = await gm("/history")
    assert "Ana rolls 6\n1d6 [6]" in history and re.search(
        r"Ben: Botch\n“for .+”\n\[1\]", history.text
    )
    assert str(ana.id) not in await stored_text(game)


async def test_forget_me_drops_an_import_that_awaits_confirm(game, gm, ana):
    await ana("/roll dice:d6", dice=[1])
    there = gm.at(game.guild.create_text_channel("there"))
    asked = await there("/table import", file=("t.json", game.file(await gm("/table export"))))
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    assert (await there.press(asked, "Confirm")).refused
    assert str(ana.id) not in await stored_text(game)


async def test_after_an_import_members_are_members_and_a_secret_roll_can_be_revealed(
    game, gm, ana, ben
):
    await ben("/roll dice:d6", dice=[1])
    roll = await ana("/roll dice:d20 secret:blind", dice=[13])
    await gm.press(await gm("/roll dice:d20 secret:private", dice=[7]), "Reveal")
    for _ in range(2):
        file = ("t.json", game.file(await gm("/table export")))
        await gm.press(await gm("/table erase"), "Confirm")
        await gm.press(await gm("/table import", file=file), "Confirm")
    assert "NPC" not in await gm("/complication add name:Fatigue character:Ben")
    assert "Fatigue" in await ben("/check bonus:0", dice=[1, 2])
    assert (await gm.press(roll, "Show")).refuses("`/history`")
    entry = await gm("/history entry:3")
    assert (await ana.press(await ana("/history entry:3"), "Show #3")).refuses("Only the GMs")
    revealed = await gm.press(await gm.press(entry, "Show #3"), "Reveal")
    assert "Ana rolls 13" in revealed.public
    assert not (await gm("/history entry:4")).buttons


async def test_a_secret_roll_too_old_for_show_is_still_in_an_imported_history(
    game, gm, ana, monkeypatch
):
    monkeypatch.setattr(transfer, "MAX_SECRET_ROLLS", 1)
    await ana("/roll dice:d20 secret:blind", dice=[13])
    await ana("/roll dice:d20 secret:blind", dice=[7])
    file = ("t.json", game.file(await gm("/table export")))
    await gm.press(await gm("/table import", file=file), "Confirm")
    older = await gm("/history entry:2")
    assert "Ana rolls 13" in older
    assert not older.buttons
    assert "Ana rolls 13" not in await ana("/history entry:2")


async def test_erase_and_import_can_be_cancelled_and_confirm_goes_once_used(game, gm):
    await gm("/clock new name:Alarm")
    file = ("t.json", game.file(await gm("/table export")))
    for typed, options in (("/table import", {"file": file}), ("/table erase", {})):
        asked = await gm(typed, **options)
        assert "Cancelled" in await gm.press(asked, "Cancel") and not asked.buttons_now()
        assert (await gm.press(asked, "Confirm")).refuses("cancelled")
        assert "Alarm" in await gm("/board")
        asked = await gm(typed, **options)
        assert (await gm.press(asked, "Confirm")).public and not asked.buttons_now()


async def test_forget_me_can_be_cancelled(ana):
    await ana("/character new name:Vex")
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Cancel")
    assert "Vex" in await ana("/character list")


async def test_forget_me_in_the_middle_of_a_turn_keeps_the_turn(game, gm, ana, ben, cy):
    await cy("/character new name:Vex")
    fight = await gm("/fight start initiative:1d10")
    for seat, face in (ben, 9), (ana, 5), (cy, 2):
        fight = await seat.press(fight, "Join", dice=[face])
    await gm.press(fight, "Next")
    for seat, next_up in (ana, "▶ 2 Vex"), (cy, "▶ 9 Ben"):
        await seat.press(await seat.press(await seat("/privacy"), "Forget me"), "Confirm")
        assert next_up in await gm("/fight show")
        assert str(seat.id) not in await stored_text(game)
        assert str(seat.id).encode() not in game.file(await gm("/table export"))


async def test_forget_me_reaches_a_mention_in_a_name_and_the_search_text(game, gm, ana):
    await ana("/roll dice:d6 note:Quixotic", dice=[1])
    await gm(f"/clock new name:Debt of {ana.mention}")
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    assert not re.search(f"(?i)quixotic|{ana.id}", await stored_text(game))
    assert "Debt of A former player 0/4" in await gm("/board")


@pytest.mark.parametrize(("typed", "found"), [("100%", 1), ("%", 1), ("a_c", 1), ("ABC", 2)])
async def test_a_search_takes_no_character_as_a_wildcard(gm, typed, found):
    for note in "100% a_c", "100 abc", "Abc":
        await gm(f"/roll dice:d6 note:{note}", dice=[1])
    assert (await gm(f"/history about:{typed}")).text.count("rolls") == found


def _scene_with_clocks(number, clocks):
    scene = Scene(name="A scene", scene=number)
    return [scene, *(Clock(name=f"Clock {n}", scene=number) for n in range(clocks))]


@pytest.mark.parametrize(
    ("scenes", "clocks", "says"),
    [(51, 0, "51 scenes, and the limit is 50"), (50, 20, "the limit is 1,000"), (50, 19, None)],
)
async def test_an_import_keeps_to_the_limits_of_all_scenes_together(gm, scenes, clocks, says):
    held = [each for number in range(scenes) for each in _scene_with_clocks(number + 1, clocks)]
    asked = await gm("/table import", file=("t.json", archive.write(held, {}, [], 0)))
    assert asked.refuses(says) if says else "Confirm" in asked.buttons
