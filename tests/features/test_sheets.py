import json
import re

import pytest

from tests.support.sheets import VAMPIRE
from tests.support.stored import stored_text

pytestmark = pytest.mark.in_memory


@pytest.mark.real_bot
async def test_a_new_player_pastes_and_rolls_and_it_all_lasts(game, gm, ana):
    pasted = await ana("/character set", traits=VAMPIRE)
    assert "Ana now plays Vera" in pasted and "29 traits, 2 tracks" in pasted
    roll = await ana("/wod pool:str+brawl+wp", dice=[2] * 7)
    assert roll.headlines == ["Vera: 3 successes"] and "Willpower 6/6 → 5/6" in roll
    await ana("/macro set name:punch roll:dex+brawl.thr")
    added = await gm("/npc add name:Ghoul count:3 traits:Strength 3, Blood 1/2")
    assert "Ghoul 1, Ghoul 2 and Ghoul 3" in added.private and not added.public
    await gm("/track name:blood by:1 character:Ghoul 2")

    async def check():
        sheet = await ana("/character show")
        assert "__Physical__ Strength 3 · Dexterity 3 · Stamina 2" in sheet
        assert "Brawl 4 (Throws)" in sheet and "Potence 2 · Flight 1" in sheet
        assert "Willpower 5/6" in sheet and "Clan: Brujah" in sheet and "punch" in sheet
        assert "Ghoul 2: 1 trait · Blood 2/2" in await gm("/npc list")

    await game.restart()
    await check()
    await ana("/wod pool:punch wp", dice=[2] * 7)
    await gm("/undo")
    await check()
    file = game.file(await gm("/table export"))
    await gm.press(await gm("/table erase"), "Confirm")
    await gm.press(await gm("/table import", file=("t.json", file)), "Confirm")
    await check()
    await ana("/roll dice:d6 note:my own words", dice=[1])
    await ana.press(await ana.press(await ana("/privacy"), "Forget me"), "Confirm")
    assert not re.search("Vera|Brujah|brawl.thr|own words", await stored_text(game))
    assert "Ghoul 3" in await gm("/npc list")


async def test_a_change_answers_with_what_changed_and_what_was_skipped(ana):
    await ana("/character set traits:Strength 3, Wits 2, Blood Pool 5/10, Willpower 3/6")
    changed = await ana("/character set traits:str 4, Wits 2, Athletics, Blood 7, Willpower 7")
    assert "Strength 3 → 4, Blood Pool 5/10 → 7/10, Willpower 3/6 → 3/7.\n" in changed.private
    assert (
        changed.public == "Ana updated their sheet.\n-# #3"
        and "Not read__ “Athletics”" in changed.private
    )
    assert "Wits 2" in str((await ana.press(changed, "Edit")).form)
    assert "as it was" in (await ana("/character set traits:Wits 2")).private


async def test_points_on_a_sheet_are_tracks_with_no_press(ana):
    pasted = await ana(
        "/character set traits:Willpower 6, Blood 10, Quintessence 3, HP 20, Stress 2"
    )
    for track in "Willpower 6/6", "Blood 10/10", "Quintessence 3/20", "HP 20/20", "Stress 2/9":
        assert track in pasted.private
    await ana("/wod pool:1 wp", dice=[2])
    assert "Willpower 5/6 → 4/6" in await ana("/wod pool:1 wp", dice=[2])
    assert "\nWillpower 6 ·" in await ana("/wod pool:willpower", dice=[2] * 6)


async def test_the_form_replaces_only_what_it_showed(ana):
    await ana.fill(await ana("/character set"), sheet="Strength 3\nWits 2\nWillpower 6/6\nSire: Jo")
    form = await ana("/character set")
    text = form.form["components"][0]["component"]["value"]
    assert text == "Strength 3\nWits 2\nWillpower 6/6\nSire: Jo"
    await ana("/wod pool:1 wp", dice=[2])
    await ana("/character set traits:Brawl 1")
    edited = await ana.fill(form, sheet="Strength 4 (Lifting)\nWillpower 6/6")
    assert "Wits removed, Sire removed, Strength 3 → 4, Strength (Lifting)" in edited
    sheet = await ana("/character show")
    assert "Willpower 5/6" in sheet and "Brawl 1" in sheet


async def test_a_sheet_too_long_for_the_form_keeps_its_rest(ana):
    for start in (0, 70):
        names = (
            f"{'Lore' * 9}{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(start, start + 70)
        )
        await ana("/character set", traits=", ".join(f"{name} 1" for name in names))
    await ana.fill(await ana("/character set"), sheet="Wits 2")
    assert 40 < int(re.search(r"(\d+) traits", (await ana("/character list")).text)[1]) < 70


@pytest.mark.real_bot
@pytest.mark.parametrize(
    ("data", "says"),
    [
        (VAMPIRE.encode("utf-16"), "29 traits"),
        (b'{"dex": 3, "hp": {"current": 4, "max": 9}}', "Dexterity 3\n\u200b\nHP 4/9"),
        (b'{"dex": 3', "broken at line 1"),
        (b"%PDF-1.4 Strength 3", "blank sheet"),
        (b"", "no traits"),
        (b"Wits 2 " * 150_000, "at most 1 MiB"),
        (json.dumps({f"t{n}": 1 for n in range(70_000)}).encode(), "holds over 3,000 values"),
    ],
    ids=["text", "map", "cut", "pdf", "empty", "large", "many"],
)
async def test_a_sheet_as_a_file(ana, data, says):
    assert says in await ana("/character set", file=("sheet", data))


async def test_playing_as_yourself_again(ana):
    await ana("/character set traits:Name: Vera, Wits 2, Blood 3/5")
    await ana("/character use name:me")
    assert (await ana("/wod pool:wits")).refused and (await ana("/track")).refused
    assert "Ana: 1 success" in await ana("/wod pool:1", dice=[6])
    await ana("/track name:Luck max:3")
    await ana("/character use name:Vera")
    assert "Vera: 2 successes\n[6, 6]\nWits 2" in await ana("/wod pool:wits", dice=[6, 6])
    await ana("/character use name:me")
    await ana("/character delete name:Vera")
    assert "Luck 3/3" in await ana("/track")


@pytest.mark.real_bot
async def test_traits_correct_the_file_that_they_come_with(ana):
    reply = await ana("/character set traits:Wits 2", file=("a.txt", b"Wits 3, Willpower 5"))
    assert "__Mental__ Wits 2" in reply and "Willpower 5/5" in reply


async def test_a_sheet_that_bears_its_players_name_takes_one_later(ana):
    assert "/health damage" in (await ana("/character set traits:Wits 1, Health: Hurt")).private
    await ana("/wod pool:wits task:Lock", dice=[2])
    assert "Ana now plays Father Tomas" in await ana("/character set traits:Name: Father Tomas")
    assert "Lock for Father Tomas" in await ana("/board")


async def test_a_misspelt_ability_is_queried_and_never_counts_as_0(ana):
    read = await ana("/character set traits:Dexterity 3, Meele 3, Firearm 2, Flight 1")
    assert "Did you mean Melee for “Meele” and Firearms for “Firearm”?" in read.private
    assert (await ana("/wod pool:dex+melee")).refuses("Did you mean Meele, as the sheet spells")
    assert (await ana("/wod pool:dex+stelth")).refuses("Did you mean Stealth?")
    assert "Brawl 0 (not on the sheet)" in await ana("/wod pool:dex+brawl", dice=[6, 6, 6])


async def test_a_short_name_in_quotes_is_a_trait_of_its_own(ana):
    await ana('/character set traits:"Str" 2, Wits 1')
    assert "Str 2 → 3" in await ana('/character set traits:"Str" 3')


@pytest.mark.real_bot
async def test_the_reply_shows_the_sheet_as_it_was_read_and_the_channel_gets_one_line(ana):
    pasted = await ana("/character set", traits=f"{VAMPIRE}Brawl 2\nShe had 3 brothers in all.")
    assert "__Physical__ Strength 3" in pasted.private and pasted.first.buttons == [
        "Keep…",
        "Edit",
        "Undo",
    ]
    assert all(x in pasted.private for x in ("keep them__ Brawl 4, Brawl 2", "had 3 brothers"))
    assert pasted.public == "Ana now plays Vera.\n-# #2"
    assert "undid entry 2" in await ana.press(pasted, "Undo")
    assert (await ana("/character show")).refused


async def test_it_says_what_play_will_miss(ana):
    pasted = await ana(
        "/character set traits:Clan: Brujah, Str 2, Dex 2, Sta 2, Cha 2, Man 2, App 2"
    )
    for gap in "no Generation", "No Perception, Intelligence or Wits", "No Willpower", "No Blood":
        assert gap in pasted.private
    assert "No Willpower" not in await ana("/character set traits:Wits 2")
    assert "No " not in (await ana("/character set", traits=VAMPIRE)).private


@pytest.mark.parametrize(
    ("rules", "name"),
    [("storyteller", "Wits"), ("keepers", "Grasp"), ("metaforce", "Evasion"), ("blades", "Prowl")],
)
async def test_a_blank_sheet_is_filled_with_numbers(ana, ben, rules, name):
    form = await ana(f"/character set game:{rules}")
    blank = form.form["components"][0]["component"]["value"]
    assert (await ana.fill(form, sheet=blank)).refuses("no traits")
    filled = await ana.fill(
        await ana(f"/character set game:{rules}"), sheet=blank.replace(f"{name}: ", f"{name}: 3")
    )
    assert f"{name} 3" in filled.private and "Not read" not in filled
    assert f"{name}: " in str((await ben("/character set")).form)


@pytest.mark.real_bot
async def test_a_blank_sheet_is_for_the_game_played_in_this_scene(game, gm, ana):
    below = gm.at(game.thread(game.channel))
    await below("/scene start")
    await below("/complication add name:Fatigue character:@Ben")
    in_the_scene = await ana.at(below.channel)("/character set")
    outside = await ana("/character set")
    assert "Evasion: " in str(in_the_scene.form)
    assert "Evasion: " not in str(outside.form)


async def test_a_signed_figure_is_no_new_rating(ana):
    await ana("/character set traits:Strength 2, Humanity 7, Blood 5/9")
    asked = await ana("/character set traits:Strength +4, Humanity -1, Blood -2")
    assert not asked.public and "Strength 2" in asked and "“Blood -2: see /track”" in asked
    assert "Humanity 7 → 6" in await ana.press(asked, "Lower Humanity to 6")
    asked = await ana("/character set traits:Strength +4")
    assert "for now: Strength 2 → 6" in await ana.press(asked, "Boost Strength +4")
    assert "Agility 3" in await ana("/character set traits:Agility +3")


async def test_a_character_name_names_the_character_once(ana):
    read = await ana("/character set traits:Character Name: Odile, Wits 2")
    assert "Ana now plays Odile" in read.public and "Character Name" not in read
    assert "Ana now plays Vera" in await ana("/character set traits:Character Name: Vera")


@pytest.mark.real_bot
async def test_a_mistyped_trait_keeps_its_specialty(ana):
    made = await ana("/character set traits:Brawl 4 (Throws), Wits 3, Dexterity 2")
    await ana.fill(await ana.press(made, "Edit"), sheet="Brawl e (Throws)\nWits 3\nDexterity 2")
    assert "Brawl 4 (Throws)" in await ana("/character show")


@pytest.mark.real_bot
async def test_points_spent_stay_spent_when_the_form_changes_only_the_maximum(ana):
    made = await ana("/character set traits:Wits 3, Blood 10/10")
    form = await ana.press(made, "Edit")
    assert "6/10" in await ana("/track name:Blood by:-4")
    await ana.fill(form, sheet="Wits 3\nBlood 10/12")
    assert "Blood 6/12" in await ana("/character show")


async def test_a_raise_for_a_band_is_not_offered_for_one_of_them(gm):
    await gm("/npc add name:Ghoul count:3 traits:Strength 3")
    asked = await gm("/character set character:Ghoul traits:Strength +2")
    assert "Strength +2 is not stored" in asked
    assert not [label for label in asked.buttons if label.startswith("Raise")]
