async def test_a_private_roll_is_for_its_roller_and_the_gms_until_revealed(game, gm, ana, ben):
    roll = await ana("/wod pool:1 secret:private note:I lie", dice=[2])
    assert "Failure" in roll.private and roll.buttons == ["Reveal", "Roll again", "Show"]
    assert "Ana made a secret roll" in roll.public and "Failure" not in roll.public
    await game.restart()
    assert (await ben.press(roll, "Show")).refuses("Only whoever made it and the GMs")
    assert "I lie" in (await gm.press(roll, "Show")).private
    assert "I lie" in await ana("/history") and "I lie" not in await ben("/history")
    assert "Failure" in (await ana.press(roll, "Reveal")).public
    assert (await ana.press(roll, "Reveal")).refuses("already")


async def test_a_blind_roll_gives_its_roller_a_receipt(gm, ana):
    roll = await ana("/check bonus:70 secret:blind", dice=[7])
    assert "Only the GMs can see it" in roll.private and "77" not in roll
    assert (await ana.press(roll, "Show")).refuses("Only the GMs")
    assert "Ana rolls 77" in (await gm.press(await gm.press(roll, "Show"), "Reveal")).public


async def test_a_secret_roll_names_neither_its_npc_nor_its_target(gm, ana, ben):
    roll = await gm("/check bonus:0 secret:private character:Assassin against:@Ben", dice=[1, 2])
    assert "Assassin" not in roll.public + (await ana.press(roll, "Show")).text
    assert "No entry matches" in await ana("/history member:@Ben")
