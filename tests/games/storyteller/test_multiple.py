import pytest

pytestmark = pytest.mark.in_memory


def sixes(dice):
    """The row of a pool of that size in which every die fell 6."""
    return str([6] * dice)


async def test_three_actions_lose_three_four_and_five_dice(ana):
    roll = await ana("/multiple pools:7 7 7", dice=[6] * 9)
    for number, dice in enumerate([4, 3, 2], 1):
        assert f"Action {number} {sixes(dice)}" in roll
        assert f"Action {number}: 7 − {number + 2} " in roll
    assert "· difficulty 6 ·" in roll


async def test_named_actions_carry_their_own_options(ana):
    dice = [10, 2, 2, 2, 6, 6, 7, 1]
    roll = await ana("/multiple pools:shoot 7 spec, dodge 6@7, run away 6 wp # go", dice=dice)
    assert "shoot [10, 2, 2, 2] + [6] → 2" in roll and "shoot at difficulty 6" in roll
    assert "dodge [7, 6]" in roll and "dodge at difficulty 7" in roll
    assert "run away [1] + 1 Willpower → 1" in roll
    assert "“go”" in roll


async def test_traits_work_with_and_without_names(ana):
    await ana("/character set traits:Dexterity 3, Dodge 2, Firearms 4")
    roll = await ana("/multiple pools:shoot dex+fire, dodge dex + dodge", dice=[6] * 7)
    assert f"shoot {sixes(5)}" in roll and f"dodge {sixes(2)}" in roll
    assert f"Action 2 {sixes(2)}" in await ana("/multiple pools:dex+fire dex+dodge", dice=[6] * 7)
    assert f"dodge {sixes(3)}" in await ana("/multiple pools:shoot 7, dodge 6", dice=[6] * 8)
    assert f"dodge {sixes(3)}" in await ana("/multiple pools:shoot 7 dodge 6", dice=[6] * 8)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("pools:shot 1 7, shot 2 7", "Is 1 part of the name “shot”, or its pool?"),
        ("pools:shot 1 7 shot 2 7", "“shot 1: 7”"),
        ("pools:dodge 6, shot 2 7", "“shot 2@7”"),
        ("pools:7", "2 to 10 actions"),
        ("pools:" + "30 " * 11, "2 to 10 actions"),
        ("pools:7 wp, 7 wp", "one action"),
        ("pools:shoot, dodge", "What does shoot roll"),
        ("pools:7 7 split:4 3", "multiple:split"),
    ],
)
async def test_nothing_is_rolled_unless_every_action_can_be(ana, typed, says):
    assert (await ana(f"/multiple {typed}")).refuses(says)


async def test_the_split_rule_shares_out_the_smallest_pool(gm, ana):
    await gm("/table rules multiple:split")
    even = await ana("/multiple pools:7 5", dice=[6] * 5)
    assert f"Action 1 {sixes(3)}" in even and f"Action 2 {sixes(2)}" in even
    assert f"Action 2 {sixes(4)}" in await ana("/multiple pools:7 5 split:1, 4", dice=[6] * 5)
    assert (await ana("/multiple pools:7 5 split:3 3")).refuses("add up to 5")
    assert "0 for Action 3" in await ana("/multiple pools:2 5 5")


async def test_one_by_one_waits_across_a_restart(game, ana, ben):
    first = await ana("/multiple pools:a 7, b 7, c 7 one_by_one:True", dice=[6] * 4)
    assert "Still to come: b (3 dice) and c (2 dice)" in first
    await game.restart()
    assert "Ana has 2 actions left" in await ben("/board")
    assert (await ben.press(first, "Next action")).refuses("for Ana to do")
    assert f"for b\n{sixes(3)}" in await ana.press(first, "Next action", dice=[6] * 3)
    assert "gives up c" in await ana.press(first, "Stop")
    assert (await ana.press(first, "Next action")).refuses("over")


@pytest.mark.parametrize("first", ["7 @ 8", "4 + 3@8", "7 diff 8"])
async def test_spaced_operators_make_no_extra_action(ana, first):
    roll = await ana(f"/multiple pools:shoot {first} dodge 4", dice=[6] * 6)
    assert f"shoot {sixes(5)}" in roll and "shoot at difficulty 8" in roll and "dodge [6]" in roll


async def test_too_many_actions_offer_the_shorter_turn(game, ana, ben):
    offer = await ana("/multiple pools:7 7 5")
    assert "4 for Action 1, 3 for Action 2 and 0 for Action 3" in offer
    assert "Action 1 (5 dice) and Action 2 (4 dice)" in offer and "Nothing is open" in await ana(
        "/board"
    )
    await game.restart()
    assert (await ben.press(offer, "Roll 2 actions")).refuses("for Ana to do")
    rolled = await ana.press(offer, "Roll 2 actions", dice=[6] * 9)
    assert f"Action 1 {sixes(5)}" in rolled and f"Action 2 {sixes(4)}" in rolled
    assert (await ana.press(offer, "Roll 2 actions")).refuses("no longer on offer")


async def test_the_one_action_that_is_left_keeps_its_whole_pool(ana):
    offer = await ana("/multiple pools:duck 2, run 6")
    assert f"for run\n{sixes(6)}" in await ana.press(offer, "Roll 1 action", dice=[6] * 6)


@pytest.mark.parametrize(
    "typed", ["7 dice 7 dice", "7dice, 7 Dice", "shot 1: 7, shot 2: 7", "a 7 6, b 7 6"]
)
async def test_two_pools_of_seven(ana, typed):
    rolled = await ana("/multiple", pools=typed, dice=[6] * 9)
    assert sixes(5) in rolled and sixes(4) in rolled and "· difficulty 6 ·" in rolled


async def test_the_board_brings_up_a_turn_whose_card_is_gone(ana, ben):
    await ana("/multiple pools:a 4, b 5 one_by_one:True", dice=[6, 6])
    card = await ben.pick(await ben("/board"), "Ana has 1 action left")
    assert f"for b\n{sixes(2)}" in await ana.press(card, "Next action", dice=[6, 6])


@pytest.mark.real_bot
@pytest.mark.parametrize(
    ("typed", "same_as"), [("dex WP", "dex wp"), ("dex diff 7", "dex@7"), ("dex vs 7", "dex@7")]
)
async def test_a_lone_trait_stays_the_pool_of_a_listed_action(ana, typed, same_as):
    await ana("/character set traits:Dexterity 4, Willpower 7")
    assert (await ana("/odds wod", pool=typed)).text == (await ana("/odds wod", pool=same_as)).text
    expected = await ana("/odds multiple", pools=f"run {same_as}, hide 6")
    assert not expected.refused
    assert (await ana("/odds multiple", pools=f"run {typed}, hide 6")).text == expected.text
