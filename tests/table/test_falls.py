"""Whatever takes a character out, they fall once, and the fight knows."""

import pytest

pytestmark = pytest.mark.in_memory

WAYS = {
    "wounds": ("/health damage levels:7", "/health heal levels:1"),
    "hit points": ("/track name:HP max:5 to:0", "/track name:HP by:1"),
    "a sheet": ("/character set traits:HP 0/5", "/character set traits:HP 5/5"),
    "Harm": ("/heist harm level:4", "/heist harm heal:True"),
}


@pytest.fixture
async def fight(gm, ana):
    await ana("/character set traits:Wits 1")
    await gm("/npc add name:Guard traits:Wits 1")
    return await gm("/fight start who:Rat, Guard, Ana initiative:d6", dice=[4, 3, 2])


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("who", ["Guard", "Ana"])
async def test_a_fall_and_a_rise_are_told_and_shown(fight, gm, ben, way, who):
    down, up = WAYS[way]
    assert (await gm(down, character=who)).public.count(f"{who} falls.") == 1
    assert (await ben("/fight show")).public.count("✕") == 1
    assert (await gm(up, character=who)).public.count(f"{who} is up again.") == 1
    assert "✕" not in await ben("/fight show")


async def test_one_who_is_down_twice_over_rises_with_the_last_cause(fight, gm):
    await gm("/heist harm level:4 character:Guard")
    assert "falls" not in await gm("/health damage levels:7 character:Guard")
    assert "up again" not in await gm("/heist harm heal:True character:Guard")
    assert "Guard is up again" in await gm("/health heal levels:1 character:Guard")


async def test_an_unmet_npc_falls_unheard(gm):
    fallen = await gm("/heist harm level:4 character:Spy")
    assert "Harm 4" in fallen.private and not fallen.public


async def test_deleting_the_fallen_raises_nobody(gm, ana):
    await ana("/character new name:Vera")
    await ana("/health damage levels:7")
    deleted = await gm("/character delete name:Vera")
    assert "deleted" in deleted and "up again" not in deleted


@pytest.mark.real_bot
async def test_undo_puts_the_fight_back_without_a_second_telling(fight, gm, ben):
    await gm("/heist harm level:4 character:Guard")
    undone = await gm("/undo")
    assert not undone.refused and "up again" not in undone
    assert "✕" not in await ben("/fight show")
    assert not (await gm.press(undone, "Redo")).refused
    assert "✕ 3 Guard" in await ben("/fight show")
