import pytest


async def test_a_plain_roll_says_how_it_was_read(ana):
    roll = await ana("/roll dice:4d6k3 + 2 keep watch", dice=[1, 2, 3, 4])
    assert (
        "Ana rolls 4d6 (keep highest 3) + 2\n[(~~1~~), 2, 3, 4] + 2\nTotal 11\n“keep watch”" in roll
    )
    assert "Total 3" in await ana("/roll dice:１d8 + −2", dice=[5])
    assert "2 successes" in await ana("/roll dice:3d10>8", dice=[8, 9, 1])


async def test_the_largest_roll_keeps_its_total(ana):
    await ana("/character new", name="*" * 80)
    roll = await ana("/roll dice:500d100", note="*" * 300, dice=[100] * 500)
    assert "Total 50000" in roll and len(roll.messages) == 1


@pytest.mark.parametrize("dice", ["5000000d6", "d1!"])
async def test_a_huge_roll_is_refused_at_once(ana, dice):
    assert (await ana(f"/roll dice:{dice}")).refuses("1,000 dice")


async def test_a_note_pings_nobody(game, ana):
    roll = await ana("/roll dice:d6 # @everyone", dice=[1])
    assert not roll.messages[0].content and "“@everyone”" in roll
    assert game.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": [], "users": []}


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


async def test_a_private_roll_is_for_its_roller_and_the_gms_until_revealed(game, gm, ana, ben):
    roll = await ana("/wod pool:1 secret:private note:I lie", dice=[2])
    assert "Failure" in roll.private and roll.buttons == ["Reveal", "Show"]
    assert "Ana made a secret roll" in roll.public and "Failure" not in roll.public
    await game.restart()
    assert (await ben.press(roll, "Show")).refuses("Only Ana and the GMs")
    assert "I lie" in (await gm.press(roll, "Show")).private
    assert "I lie" in await ana("/history") and "I lie" not in await ben("/history")
    assert "Failure" in (await ana.press(roll, "Reveal")).public
    assert (await ana.press(roll, "Reveal")).refuses("already")


async def test_a_blind_roll_gives_its_roller_a_receipt(gm, ana):
    roll = await ana("/check bonus:70 secret:blind", dice=[7])
    assert "Only the GMs can see it" in roll.private and "77" not in roll
    assert (await ana.press(roll, "Show")).refuses("Only the GMs")
    assert "Total 77" in (await gm.press(await gm.press(roll, "Show"), "Reveal")).public


async def test_stats_count_open_dice_by_who_they_were_for(gm, ana, ben):
    assert "No open roll" in await gm("/stats")
    await ana("/wod pool:3", dice=[10, 10, 1])
    await gm("/wod pool:1 character:Ana", dice=[3])
    await ben("/roll dice:d10+d6", dice=[6, 6])
    await gm("/wod pool:2 secret:private", dice=[9, 9])
    assert "d10: 5 dice, mean 6.00\nFair dice give 5.50" in (await gm("/stats")).public
    mine = await ben("/stats member:@Ana")
    assert "d10: 4 dice" in mine and "10 ×2 (fair: 0.4 each)" in mine and "d6" not in mine


async def test_a_secret_roll_names_neither_its_npc_nor_its_target(gm, ana, ben):
    roll = await gm("/check bonus:0 secret:private character:Assassin against:@Ben", dice=[1, 2])
    assert "Assassin" not in roll.public + (await ana.press(roll, "Show")).text
    assert "No entry matches" in await ana("/history member:@Ben")
