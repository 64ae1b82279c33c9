"""What release 1.2 stored in the open is as private now as it would be if it were played today.

That release made the files in `trusting`. Their table has two sheets, a secret call, a private
roll that the GM made for Vera, an NPC whom nobody has met, a linked back room and a scene.
"""

import json
import re
from unittest.mock import patch

import pytest

from tests.support.game import open_game
from tests.support.released import FOLDER, lay_out

pytestmark = pytest.mark.slow

DATABASE = FOLDER / "trusting" / "1.2.sqlite"
EXPORT = FOLDER / "trusting" / "1.2.json"
BACK_ROOM = 1456074443980800070
OF_VERA = ["Obfuscate 2 → 3", "Vitae 7/13", "garrotte", "obfuscate+1", "Sniper", "her own"]
OF_THE_GM = ["Ben lie", "killer", "difficulty 9", "Assassin", "butler", "maid"]


@pytest.fixture(params=[DATABASE, EXPORT], ids=["database", "export"])
async def game(request, any_url):
    if request.param == DATABASE:
        await lay_out(DATABASE, any_url)
    async with open_game(any_url) as game:
        with patch.object(game.env.backend, "snowflake", return_value=BACK_ROOM):
            game.back_room = game.guild.create_text_channel("back-room")
        await game.env.advance_time(3600)  # or the simulated ids would repeat the stored ones
        if request.param == EXPORT:
            asked = await game.gm("/table import", file=("t.json", EXPORT.read_bytes()))
            await game.gm.press(asked, "Confirm")
            await game.gm.at(game.back_room)("/table link", channel=game.channel)
        yield game


async def all_that_is_read_by(seat):
    page = await seat("/history")
    text = page.text
    while "Next" in page.buttons:
        page = await seat.press(page, "Next")
        text += page.text
    return text + (await seat("/board")).text + (await seat("/recap")).text


async def test_each_reads_what_they_would_today(game, gm, ana, ben, cy):
    readable = {
        gm: [*OF_VERA, *OF_THE_GM, "Auspex 4"],
        ana: OF_VERA,
        ben: ["Auspex 4"],
        cy: [],
    }
    for seat, words in readable.items():
        text = await all_that_is_read_by(seat)
        assert [word for word in readable[gm] if word in text] == words
        assert "in the open" in text and "updated the sheet of Vera." in text
    assert "butler" in await cy.at(game.back_room)("/history")
    assert (await ben("/character show name:Vera")).refused


async def test_no_stored_line_is_lost(game, gm):
    now = json.loads(game.file(await gm("/table export")))
    kept = {line["text"] for entry in now["history"] for line in entry["lines"]}
    for entry in json.loads(EXPORT.read_bytes())["history"]:
        assert {line["text"] for line in entry["lines"]} <= kept


async def test_the_gms_roll_for_vera_is_not_shown_to_her_player(game, ana):
    table = await game.store.read_table(game.request(ana))
    rolls = (each for each in (await game.every_tracker()).values() if each.kind == "secret-roll")
    read = " ".join(line.text for roll in rolls for line in roll.seen_by(table.audience).lines)
    assert "her own" in read and "Ben lie" not in read


async def test_everyone_is_known_for_the_table_and_for_its_scene(game, gm, ana, ben, cy):
    assert (await gm.at(game.side_room)("/call roll:1 who:everyone")).pings == {ben.id}
    assert (await gm("/call roll:1 who:everyone")).pings == {ana.id, ben.id, cy.id}


async def test_what_a_scene_put_on_a_character_leaves_the_tables_board(any_url):
    await lay_out(DATABASE, any_url)
    async with open_game(any_url) as game:
        await game.env.advance_time(3600)
        assert "Drugged" not in await game.cy("/board")
        assert "Drugged" in await game.cy.at(game.side_room)("/board")


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
async def test_the_sheets_of_every_release_leave_the_players_history(any_url, release):
    await lay_out(FOLDER / f"{release}.sqlite", any_url)
    async with open_game(any_url) as game:
        await game.env.advance_time(3600)
        of_sheets = re.compile(r"Dexterity 3, Grasp 1|Sniper|Willpower 3/3, Blood|dex\+1 spec")
        assert not of_sheets.search(await all_that_is_read_by(game.ben))
        assert "Dexterity 3, Grasp 1" in await game.gm("/history entry:4")


async def test_public_threads_stay_with_a_table_that_never_had_a_link(game, gm, ana):
    archive = json.loads((FOLDER / "1.2.json").read_bytes())
    archive["history"][5]["channel"] = str(game.side_room.id)
    asked = await gm("/table import", file=("t.json", json.dumps(archive).encode()))
    await gm.press(asked, "Confirm")
    assert "my own words" in await ana("/history entry:6")
