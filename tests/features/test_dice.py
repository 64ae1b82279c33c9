import pytest

pytestmark = pytest.mark.in_memory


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


@pytest.mark.real_bot
async def test_a_note_pings_nobody(game, ana):
    roll = await ana("/roll dice:d6 # @everyone", dice=[1])
    assert "@" not in roll.messages[0].content and "“@everyone”" in roll
    assert game.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_habits_reach_the_reply(ana):
    assert "9 reaches 7" in await ana("/roll dice:2d6>=7", dice=[4, 5])
    assert "type d20 adv" in await ana("/roll dice:+d20+5", dice=[4])
    six = await ana("/roll dice:2#2d6d1 # stats", dice=[1, 2, 3, 4])
    assert six.headlines == ["Ana: Total 2 · Total 4"] and "“stats”" in six
    assert (await ana("/roll dice:1d10+dex+wits")).refuses("“dex” is neither")
    await ana("/character set traits:Dexterity 3, Wits 2")
    roll = await ana("/roll dice:1d10+dex+wits initiative", dice=[4])
    assert "1d10 + 3 “Dexterity” + 2 “Wits”" in roll and "Total 9" in roll
    assert (await ana("/roll dice:dex+wits")).refuses("has no dice")
