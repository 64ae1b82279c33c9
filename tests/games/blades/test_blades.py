import pytest

pytestmark = pytest.mark.in_memory


async def test_blades(gm, ana):
    assert "Bad outcome" in await ana("/blades action dice:0", dice=[6, 2])
    assert "Full success" in await ana("/blades action dice:0", dice=[6, 6])
    assert "Critical success" in await ana("/blades action dice:2", dice=[6, 6])
    assert "Take 2 Stress" in await ana("/blades resist dice:1", dice=[4])
    assert "clear 1 Stress" in await ana("/blades resist dice:2", dice=[6, 6])
    await gm("/clock new name:Project segments:8")
    assert (await ana("/blades fortune dice:1 clock:Project")).refuses("Only a GM")
    assert (await gm("/blades fortune dice:1 clock:Project secret:blind")).refuses("`clock`")
    assert "0/8 → 5/8" in await gm("/blades fortune dice:2 clock:Project", dice=[6, 6])


async def test_an_action_ticks_by_its_effect_and_a_push_pays_stress(gm, ana):
    await gm("/clock new name:Gate segments:8 shared:True")
    await ana("/character set traits:Prowl 1, Wreck 1, Stress 5/9")
    roll = await ana(
        "/blades action dice:prowl position:risky effect:great clock:Gate push:True", dice=[6, 6]
    )
    assert "risky position · great effect" in roll and "Gate: 0/8 → 4/8" in roll
    assert "Stress 5/9 → 7/9" in roll
    missed = await ana("/blades action dice:1 clock:Gate", dice=[3])
    assert "Bad outcome for Gate" in missed and "tick" not in missed and "/8" not in missed
    assert "4/8 → 6/8" in await ana("/blades action dice:hunt clock:Gate", dice=[4, 6])
    cleared = await ana("/blades resist dice:prowess", dice=[6, 6])
    assert "clear 1 Stress" in cleared and "Stress 7/9 → 6/9" in cleared
    resisted = await ana("/blades resist dice:prowess", dice=[1, 2])
    assert "6/9 → 9/9" in resisted and "trauma" in resisted


async def test_stress_is_recorded_or_said_not_to_be(gm, ana, ben):
    assert "Stress 0/9 → 4/9" in await ben("/blades resist dice:1", dice=[2])
    assert "Stress 4/9 → 6/9" in await ben("/blades action dice:1 push:True", dice=[2, 2])
    await ana("/character set traits:Prowl 1, Stress 3")
    resisted = await ana("/blades resist dice:1", dice=[2])
    assert "Stress 3/9 → 7/9" in resisted
    again = await ana.press(resisted, "Roll again", dice=[2])
    assert "A repeat records no Stress. `/track name:Stress by:4`" in again
    assert "records no Stress" in await ana("/blades resist dice:1 secret:private", dice=[2])
    blind = [await ana("/blades resist dice:1 secret:blind", dice=[face]) for face in (1, 6)]
    assert blind[0].private == blind[1].private and "No Stress is recorded" in blind[0]
    await ana("/track name:Stress to:9")
    assert (await ana("/blades action dice:1 push:True")).refuses("9/9, and cannot take any more")


async def test_a_players_action_ticks_a_gms_clock_but_its_repeat_does_not(gm, ana):
    await gm("/clock new name:Vault")
    rolled = await ana("/blades action dice:1 clock:Vault", dice=[6])
    assert "Vault: 0/4 → 2/4" in rolled
    assert "A repeat ticks no clock" in await ana.press(rolled, "Roll again", dice=[6])
