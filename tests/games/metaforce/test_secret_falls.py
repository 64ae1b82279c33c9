"""A fight gives away nothing of whom a secret hit has felled."""

import re

import pytest

pytestmark = pytest.mark.in_memory


@pytest.fixture
async def fight(gm, ben):
    await ben("/character set traits:HP 5/5")
    await gm("/npc add name:Drone traits:HP 5/5, Evasion 5")
    await gm("/fight start who:Ana, Ben, Drone initiative:d12", dice=[9, 5, 2])


async def shoot(ana, target, secrecy, damage=9):
    typed = f"/check bonus:9 target:5 against:{target} damage:{damage} secret:{secrecy}"
    return await ana(typed, dice=[6, 6])


async def play_a_round(gm, cy, target):
    """Return all that a bystander reads."""
    answers = [await cy("/fight show"), await gm("/fight next"), await gm("/fight next")]
    answers.append(await gm("/fight next", dice=[9, 5, 2]))
    answers.append(await cy(f"/check bonus:0 target:30 against:{target}", dice=[2, 2]))
    answers.append(await gm(f"/check bonus:0 proficient:True character:{target}", dice=[2, 2]))
    return [re.sub(r"(#|[Rr]ound )\d+", "", answer.public) for answer in answers]


@pytest.mark.parametrize("secrecy", ["blind", "private"])
@pytest.mark.parametrize("target", ["Ben", "Drone"])
async def test_the_fight_goes_on_as_if_they_stood(fight, gm, ana, cy, target, secrecy):
    unhurt = await play_a_round(gm, cy, target)
    hit = await shoot(ana, target, secrecy)
    assert f"{target} falls" in await gm.press(hit, "Show") and "End" not in hit.buttons
    await shoot(ana, target, secrecy)
    assert "✕" in (await gm("/fight show")).private
    assert await play_a_round(gm, cy, target) == unhurt


@pytest.mark.parametrize("secrecy", ["blind", "private"])
async def test_reveal_tells_of_the_fall_once(fight, gm, ana, cy, secrecy):
    hit = await shoot(ana, "Drone", secrecy)
    revealed = await gm.press(await gm.press(hit, "Show"), "Reveal")
    assert revealed.public.count("Drone falls") == 1 and "End" in revealed.buttons
    assert "✕ 2 Drone" in await cy("/fight show")


@pytest.mark.parametrize("target", ["Ben", "Drone"])
async def test_a_gm_makes_the_fall_known_by_setting_the_hp(fight, gm, ana, cy, target):
    await shoot(ana, target, "blind")
    assert f"{target} falls" in (await gm(f"/track name:HP to:0 character:{target}")).public
    assert "✕" in await cy("/fight show")


async def test_nobody_gets_up_who_was_not_seen_to_fall(fight, gm, ana):
    await shoot(ana, "Drone", "blind")
    assert not (await gm("/track name:HP by:3 character:Drone")).public


@pytest.mark.parametrize("secrecy", ["blind", "private"])
@pytest.mark.parametrize("target", [5, 30])
@pytest.mark.parametrize("by_npc", [False, True])
async def test_the_last_public_hp_stays_on_show(fight, gm, ana, cy, secrecy, target, by_npc):
    await ana("/check bonus:0 target:5 against:Ben damage:1", dice=[6, 6])
    typed = f"/check bonus:0 target:{target} against:Ben damage:2 secret:{secrecy}"
    if by_npc:
        rolled = await gm(f"{typed} character:Drone", dice=[6, 6])
    else:
        rolled = await ana(typed, dice=[6, 6])
    assert "Ben · HP 4/5" in (await cy("/fight show")).public
    await gm.press(await gm.press(rolled, "Show"), "Reveal")
    left = 2 if target == 5 else 4
    assert f"Ben · HP {left}/5" in (await cy("/fight show")).public


@pytest.mark.real_bot
async def test_a_player_knows_of_a_private_hit_but_not_of_a_later_blind_one(fight, ana, ben):
    await ana("/check bonus:0 target:5 against:Ben damage:1", dice=[6, 6])
    for secrecy in ("private", "private", "blind"):
        await ana(f"/check bonus:0 target:5 against:Ben damage:1 secret:{secrecy}", dice=[6, 6])
    assert "HP 2/5" in await ben("/track")
    assert "Ben · HP 4/5" in (await ben("/fight show")).public


@pytest.mark.real_bot
@pytest.mark.parametrize("secrecy", ["blind", "private"])
async def test_a_wrap_up_that_takes_hp_does_not_tell_of_the_fall(fight, gm, ana, cy, secrecy):
    await shoot(ana, "Ben", secrecy)
    before = (await cy("/fight show")).public
    published = await gm.press(await gm("/wrapup changes:HP -1"), "Publish")
    assert "HP −1" in published.public
    assert not re.search(r"\bfalls\b", published.public)
    assert (await cy("/fight show")).public == before


@pytest.mark.parametrize("secrecy", ["blind", "private"])
@pytest.mark.parametrize(("damage", "left"), [(3, 17), (25, 0)])
async def test_reveal_shows_the_damage_that_a_gm_ruled_on(gm, ana, cy, secrecy, damage, left):
    await ana("/character set traits:HP 20, Evasion 5, Absorb 2")
    await gm("/fight start who:Ana initiative:d12", dice=[9])
    hit = await gm(f"/check bonus:4 against:@Ana damage:3 secret:{secrecy}", dice=[6, 6])
    await gm.choose(hit, "Give damage", damage=str(damage))
    assert "HP" not in await cy("/fight show")
    revealed = await gm.press(hit, "Reveal")
    assert ("Ana falls" in revealed.public) == (left == 0)
    assert f"{left}/20" in await ana("/character show")
    assert f"HP {left}/20" in await cy("/fight show")


async def test_but_not_if_that_would_show_a_later_blind_hit_too(gm, ana):
    await ana("/character set traits:HP 20/20, Evasion 5, Absorb 2")
    typed = "/check bonus:4 against:@Ana damage:3 secret:blind"
    first = await gm(typed, dice=[6, 6])
    await gm.choose(await gm(typed, dice=[6, 6]), "Give damage", damage="5")
    await gm.choose(first, "Give damage", damage="3")
    await gm.press(first, "Reveal")
    assert "HP 20/20" in await ana("/character show")


@pytest.mark.parametrize(("is_by_gm", "shown"), [(True, 7), (False, 10)])
async def test_a_new_maximum_in_the_sheets_form_heals_no_blind_hit(gm, ana, is_by_gm, shown):
    await ana("/character set traits:Evasion 5, HP 10/10")
    await gm("/check bonus:4 against:@Ana damage:3 secret:blind", dice=[6, 6])
    editor = gm if is_by_gm else ana
    form = await editor("/character set character:Ana")
    assert f"HP {shown}/10" in str(form.form)
    await editor.fill(form, sheet=f"Evasion 5\nHP {shown}/12")
    assert "HP 7/12" in await gm("/track character:Ana")
