import pytest

pytestmark = pytest.mark.in_memory


async def test_a_consequence_that_is_harm_is_recorded_at_confirm(ana):
    heist = await ana("/heist roll dots:1 consequence:Shot in the leg harm:True")
    rolled = await ana.press(heist, "Roll", dice=[2])
    assert "a failure\n[2] Shot in the leg (risk): Harm 2" in rolled
    assert "Harm" not in await ana("/board")
    assert "Ana: Harm 2 (Shot in the leg)" in await ana.press(rolled, "Confirm")
    harmed = await ana("/heist roll dots:2")
    assert "roll: 1 die" in harmed and "2 dots − 1 for Harm 2 (Shot in the leg) ·" in harmed
    assert "heals Harm 2" in await ana("/heist harm heal:True what:leg")
    assert "2 dice" in await ana("/heist show")


async def test_harm_1_makes_the_effect_of_the_rollers_choice_worse(ana):
    await ana("/heist harm level:1 what:Dazed")
    heist = await ana("/heist roll dots:1 goal:Open consequence:Noise")
    assert "Open · Effect 1 (worse for Harm)" in heist
    heist = await ana.press(heist, "Move Harm")
    assert "Open · Effect 2" in heist and "Effect 3 (worse for Harm)" in heist
    rolled = await ana.press(heist, "Roll", dice=[6, 1])
    assert "Harm 1 (Dazed)" in rolled and "Noise (risk): suffered, Effect 3" in rolled


async def test_harm_that_is_tied_to_an_attribute(ana):
    await ana("/heist harm level:2 attribute:Body")
    assert (await ana("/heist harm level:3 attribute:Body")).refused
    for action, says in [("Grasp", "1 die"), ("Locate", "2 dice")]:
        heist = await ana(f"/heist roll dots:2 action:{action}")
        assert says in heist
        await ana.press(heist, "Cancel")
    assert "only on a roll that names its `action`" in await ana("/heist roll dots:2")


async def test_harm_3_needs_help_and_harm_4_is_out(ana, ben):
    await ana("/heist harm level:3")
    heist = await ana("/heist roll dots:1")
    assert (await ana.press(heist, "Roll")).refuses("needs an Assist or an Edge")
    await ben("/heist harm level:4")
    assert (await ben.press(heist, "Assist")).refuses("out of action")
    await ben("/heist harm heal:True")
    rolled = await ana.press(await ben.press(heist, "Assist"), "Roll", dice=[1, 2])
    assert "[2] The goal: fails\n[(~~1~~)] spare" in rolled and "1 dot + 1 from Ben" in rolled


async def test_a_gm_gives_the_outcomes_and_the_player_the_action(gm, ana, ben):
    await ana("/character set traits:Grasp 2, Aptitudes: physical locks, drones")
    heist = await gm("/heist roll goal:Open the safe character:Ana")
    assert heist.pings == {ana.id} and "Roll" not in await ana.all_buttons(heist)
    heist = await ana.choose(heist, "Pick Action", action="Grasp: 2 dots")
    assert "roll Grasp: 2 dice" in heist and "\n2 dots ·" in heist
    assert "Aptitude (physical locks)" in await ana.choose(heist, "Improve", source="locks")
    heist = await gm("/heist roll goal:Run character:Ben")
    heist = await ben.choose(heist, "Pick Action", action="Sneak", dots="1")
    assert "roll Sneak: 1 die" in heist and "\n1 dot ·" in heist


async def test_stress_and_edge_on_a_sheet_go_to_the_heist_track(ana):
    await ana("/character set traits:Grasp 2, Edge 2, Stress 1/6")
    assert "Stress 1/6 · Edge 2" in await ana("/heist track")
    assert "Stress 1/6 · Edge 2" in await ana("/track")


async def test_harm_2_costs_a_setup_one_die(ana, ben):
    await ben("/heist harm level:2 what:Sprain")
    heist = await ana("/heist roll dots:1 goal:Open")
    setup = await ben.choose(heist, "Setup", [6], action="2")
    assert "− 1 for Harm 2 (Sprain)" in setup and "Effect 2 → 3" in setup


@pytest.mark.parametrize(("level", "lost"), [(1, "Harm 1 (Cut 9)"), (2, "Harm 2 (Shot)")])
async def test_a_harm_that_finds_no_room_is_named(ana, level, lost):
    for number in range(10):
        await ana(f"/heist harm level:{level} what:Cut {number} attribute:Mind")
    heist = await ana("/heist roll action:Grasp dots:1 consequence:Shot harm:True")
    confirmed = await ana.press(await ana.press(heist, "Roll", dice=[2]), "Confirm")
    assert f"Only the worst 10 Harms are kept, so {lost} is not." in confirmed.text.replace(
        ", Mind", ""
    )


async def test_an_npc_that_reaches_harm_4_by_a_roll_falls_in_the_fight(gm, ana):
    await gm("/npc add name:Guard traits:Grasp 1")
    await gm("/fight start who:Guard, Ana initiative:d6", dice=[4, 2])
    await gm("/heist peril level:Extreme character:Guard")
    heist = await gm("/heist roll dots:1 consequence:Crushed harm:True character:Guard")
    confirmed = await gm.press(await gm.press(heist, "Roll", dice=[1]), "Confirm")
    assert "Guard falls." in confirmed.public
    assert "4 Guard · down" in await ana("/fight show")


@pytest.mark.parametrize(
    ("level", "says"), [(1, "each Mind roll has one Effect worse"), (2, "−1 die on Mind rolls")]
)
async def test_harm_to_one_attribute_names_the_rolls_that_suffer(ana, level, says):
    assert says in await ana(f"/heist harm level:{level} what:Dazed attribute:Mind")


@pytest.mark.real_bot
async def test_like_harms_from_two_scenes_can_be_healed_one_at_a_time(game, gm, ana):
    thread = game.thread(game.channel)
    await gm.at(thread)("/scene start")
    await ana("/heist harm level:1 what:bruised")
    await ana.at(thread)("/heist harm level:1 what:bruised")
    healed = await ana("/heist harm heal:True what:bruised level:1")
    assert not healed.refused, healed
