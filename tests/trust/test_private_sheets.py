"""A sheet, with its macros and tracks, is read by its player and the GMs."""

import re

import pytest

from tests.support.answers import buttons_on

pytestmark = pytest.mark.slow

SECRET = re.compile("Sabbat|Obfuscate|Vitae|garrotte|Sniper|Dodge 4")
SHEET = (
    "Name: Vera, Secret: I spy for the Sabbat, Dex 3, Dodge 4, Obfuscate 2, Vitae 7/13, Ammo 5/6"
)


@pytest.fixture
async def saved(ana):
    return [
        await ana("/character set", traits=SHEET),
        await ana("/character set traits:Obfuscate 3"),
        await ana("/macro set name:garrotte roll:dex+2"),
        await ana("/contingency set complication:Cover value:3 metaphor:Sniper"),
    ]


async def test_saving_names_no_trait_in_public_and_the_gms_history_has_each(saved, gm, ana, ben):
    assert not any(SECRET.search(answer.public) for answer in saved)
    assert not SECRET.search((await ben("/history")).text)
    assert "No entry matches" in await ben("/history about:Sabbat")
    for reader in (gm, ana):
        history = await reader("/history")
        for change in ("Obfuscate 2 → 3", "Secret: I spy for the Sabbat", "garrotte: dex+2"):
            assert change in history


async def test_a_long_sheet_keeps_every_change_for_the_gms(gm, ana):
    await ana("/character set", traits=", ".join(f"Lore{c} 2" for c in "abcdefghijklmnopqrst"))
    entry = await gm("/history entry:2")
    assert "Lorea 2" in entry and "Loret 2" in entry


@pytest.mark.parametrize(
    "typed",
    [
        "/character show name:Vera",
        "/track character:Vera",
        "/heist track character:Vera",
        "/macro list character:Vera",
    ],
)
async def test_another_player_is_refused_until_sheets_are_open(saved, gm, ben, typed):
    assert (await ben(typed)).refuses("Only the player of Vera and the GMs")
    shown = await gm(typed)
    assert "Vera" in shown.private and not shown.public
    await gm("/table rules sheets:open")
    assert not (await ben(typed)).refused


@pytest.mark.parametrize(
    "typed",
    [
        "/board",
        "/recap",
        "/character list",
        "/contingency list",
        "/attack target:Vera pool:3 damage:2 bashing",
        "/odds attack target:Vera pool:3 damage:2 bashing",
    ],
)
async def test_no_other_command_reads_it(saved, ben, typed):
    answer = await ben(typed)
    assert not answer.refused and not SECRET.search(answer.text) and "7 dice" not in answer


async def test_a_gms_odds_on_a_players_sheet_are_private(saved, gm, ana):
    assert not (await gm("/odds wod pool:obfuscate character:Vera")).public
    assert "Obfuscate 3" in (await ana("/odds wod pool:obfuscate")).public


async def test_post_shows_the_sheet_as_it_was_read(saved, gm, ana, ben):
    shown = await ana("/character show")
    assert not shown.public and shown.buttons == ["Post"]
    await ana("/character set traits:Haven: The crypt")
    stale = await ana.press(shown, "Post")
    assert not stale.public and "has changed since" in stale and "The crypt" in stale
    posted = await ana.press(stale, "Post")
    assert "Ana posts the sheet of Vera." in posted.public and "Vitae 7/13" in posted.public
    assert (await gm("/character show name:Vera")).buttons == ["Post"]
    await gm("/table rules sheets:open")
    assert (await ben("/character show name:Vera")).buttons == []


async def test_show_sheet_on_a_public_card_is_private_too(saved, ana, ben):
    used = await ana("/character use name:Vera")
    assert (await ben.press(used, "Show sheet")).refuses("Only the player")
    assert not (await ana.press(used, "Show sheet")).public


async def test_the_board_lists_the_crews_tracks_and_with_open_sheets_all(saved, gm, ana):
    await ana("/track name:Coin max:9 crew:True")
    await ana("/track name:Ammo by:-1")
    board = await gm("/board")
    assert "Coin 0/9" in board.public and "Ammo" not in board.public
    assert "Vitae 7/13" in board.private
    await gm("/table rules sheets:open")
    assert "Vitae 7/13" in (await ana("/board")).public


async def test_only_what_was_spent_in_the_open_is_on_its_card_and_in_the_wrap_up(saved, gm, ana):
    spent = await ana.press(await ana("/track"), "Ammo −1")
    assert "Ammo 5/6 → 4/6" in spent.public
    public_buttons = [buttons_on(message) for message in spent.messages if not message.ephemeral]
    assert not SECRET.search(f"{spent.public}{public_buttons}")
    await ana("/character set traits:Vitae 2/13")
    published = await gm.press(await gm("/wrapup"), "Publish")
    assert "Vera: Ammo 5 → 4/6" in published.public and not SECRET.search(published.public)


async def test_undoing_or_deleting_a_sheet_names_no_trait_in_public(saved, gm, ana, ben):
    deleted = await ana("/character delete name:Vera")
    answers = [deleted, *[await gm("/undo") for _ in range(5)]]
    assert not any(answer.refused or SECRET.search(answer.public) for answer in answers)
    assert not SECRET.search((await ben("/history")).text)


async def test_only_a_gm_removes_a_track_of_the_crew(gm, ana, ben):
    await ana("/track name:Coin max:9 crew:True")
    assert (await ben("/track name:Coin remove:True")).needs_gm()
    assert "is removed" in await gm("/track name:Coin remove:True")


async def test_the_pinned_board_follows_the_house_rule(saved, game, gm):
    await gm("/board pin:True")
    (pin,) = (await game.store.read_table(game.request())).state.ledger.pins
    for rule, is_listed in ("open", True), ("private", False):
        await gm(f"/table rules sheets:{rule}")
        board = game.env.backend.get_message(pin.channel, pin.message)
        assert ("Vitae" in str(board.embeds)) == is_listed


async def test_making_resizing_or_removing_a_track_edits_the_sheet(saved, gm, ana, ben):
    await ben("/character new name:Otto")
    answers = [
        await gm("/track name:Sabbat taint max:5 character:Vera"),
        await ana("/track name:Vitae max:15"),
        await gm("/track name:Vitae max:14 character:everyone"),
        await ana("/track name:Vitae remove:True"),
    ]
    for answer in answers:
        assert SECRET.search(answer.private) and not SECRET.search(answer.public)
    spent = await gm("/track name:Ammo by:-1 character:everyone")
    assert "Ammo 5/6 → 4/6" in spent.public and "Otto" not in spent.public


async def test_the_note_of_a_sheet_edit_for_several_stays_private(gm, ana, ben):
    await ana("/track name:Blood max:10")
    await ben("/track name:Blood max:10")
    one = await gm("/track name:Curse max:5 character:Ana note:zebra")
    assert "zebra" in one.private and "zebra" not in one.public
    several = await gm("/track name:Taint max:5 character:Ana, Ben note:zebra")
    assert "zebra" in several.private and "zebra" not in several.public
    assert "zebra" not in await ben("/history")
