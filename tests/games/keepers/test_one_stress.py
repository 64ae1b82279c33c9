"""A character has one Stress and one Edge, whatever reaches them."""

import re

import pytest

pytestmark = pytest.mark.in_memory

STRESSED = "Ana is Stressed"


@pytest.fixture
async def keeper(ana):
    await ana("/character set traits:Grasp 2")


async def test_a_track_that_was_there_first_is_the_one_that_a_heist_fills(gm, ana):
    await ana("/track name:Stress max:6 to:1")
    assert "Stress 1/6 → 3/6" in await ana("/heist flashback stress:2")
    assert set(re.findall(r"Stress \d/\d", (await gm("/board")).text)) == {"Stress 3/6"}


@pytest.mark.parametrize(
    "filling",
    [
        "/heist flashback stress:6",
        "/heist track stress:6",
        "/track name:Stress by:9",
        "/character set traits:Stress 6",
        "/boost traits:grasp +1 cost:7 stress",
    ],
)
async def test_whatever_fills_it_makes_her_stressed_until_a_gm_lowers_it(keeper, gm, ana, filling):
    assert (await ana(filling)).text.count(STRESSED) == 1
    assert (await ana("/boost traits:grasp +1 cost:1 stress")).refuses("cannot take any more")
    await ana("/track name:Stress to:4")
    assert "− 1 Stressed" in await ana("/heist roll dots:2")
    await gm("/track name:Stress by:-1 character:Ana")
    assert "Stressed" not in await ana("/heist show")


async def test_neither_an_edge_nor_removing_the_track_clears_stressed(keeper, gm, ana):
    card = await ana("/heist track stress:6 edge:1")
    spent = await gm.press(card, "Spend an Edge on Stress")
    assert "Stress 6/6 → 5/6" in spent and "Edge 1 → 0" in spent
    await ana("/track name:Stress remove:True")
    assert "Stress 0/6 (Stressed" in await ana("/heist track")


async def test_another_games_stress_makes_nobody_stressed(ana):
    await ana("/character set traits:Prowl 2")
    assert "Stressed" not in await ana("/track name:Stress max:6 to:6")


async def test_an_edge_that_only_her_sheet_shows_still_counts_on_the_card(ana, ben):
    await ben("/character set traits:Grasp 1, Edge 2")
    helped = await ben.press(await ana("/heist roll dots:1"), "Edge")
    assert "2 dice" in helped.public and "Edge 2" not in helped.public
    assert "Edge 2 → 1" in await ana.press(helped, "Roll", dice=[2, 3])


async def test_the_sheets_form_keeps_both(keeper, ana):
    await ana("/heist track stress:2 edge:3")
    form = await ana("/character set")
    assert "as it was" in await ana.fill(form)
    edited = await ana.fill(await ana("/character set"), sheet="Grasp 2\nStress 2/6\nEdge 1")
    assert "Edge 3 → 1" in edited


async def test_a_character_with_no_room_for_a_track_can_still_take_stress(ana):
    await ana("/character set", traits=", ".join(f"Pot{x} 1/2" for x in "abcdefghijklmnopqrst"))
    assert "Stress 0/6 → 1/6" in await ana("/heist flashback stress:1")


async def test_a_cost_in_coin_is_spent(ana):
    await ana("/character set traits:Prowl 1, Coin 3/4")
    assert "Coin 3/4 → 1/4" in await ana("/boost traits:prowl +1 cost:2 coin")


async def test_a_crit_earns_an_edge_past_a_maximum(ana):
    await ana("/character set traits:Grasp 2, Edge 1/1")
    rolled = await ana.press(await ana("/heist roll dots:3"), "Roll", dice=[6, 6, 6])
    assert "Edge 1 → 3" in rolled
