import pytest

from tests.support.answers import words

pytestmark = pytest.mark.in_memory


async def test_the_first_command_in_a_fresh_channel_works(fresh):
    roll = await fresh.ana("/wod pool:3", dice=[8, 7, 1])
    assert roll.public == "Ana: 1 success\n[8, (~~7~~), 1]\n3 dice · difficulty 6 · #1"
    assert roll.buttons == ["Roll again"]


@pytest.mark.parametrize(
    ("pool", "dice", "difficulty"),
    [
        ("7", 7, 6),
        ("3+4-1", 6, 6),
        (" 3 + 4 − 1 ", 6, 6),
        ("7d10", 7, 6),
        ("7 dice", 7, 6),
        ("7@5", 7, 5),
        ("7 @ 5", 7, 5),
        ("7 5", 7, 5),
        ("7, 5", 7, 5),
        ("3 + 4 5", 7, 5),
        ("7 diff 8", 7, 8),
        ("７＠５", 7, 5),
        ("٧", 7, 6),
        ("5 + -2", 3, 6),
        ("3 # no wp left, -2 for rain", 3, 6),
    ],
)
async def test_pools_as_people_type_them(ana, pool, dice, difficulty):
    roll = await ana("/wod", pool=pool, dice=[9] * dice)
    assert f"\n{[9] * dice}\n" in roll and f"· difficulty {difficulty} · #" in roll
    assert f"{dice} successes" in roll


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("pool:0", "at least 1 die"),
        ("pool:2-5", "at least 1 die"),
        ("pool:101", "at most 100 dice"),
        ("pool:7@11", "2 to 10"),
        ("pool:7@0", "2 to 10"),
        ("pool:7@5 difficulty:6", "difficulty 5"),
        ("pool:7d6", "`3+4-1`"),
        ("pool:lots", "`3+4-1`"),
        ("pool:3+", "`3+4-1`"),
        ("pool:# note", "`3+4-1`"),
        ("pool:3 note:" + "x" * 301, "at most 300"),
        ("pool:3 task:" + "x" * 81, "at most 80"),
        ("pool:3 task:Lock secret:private", "`task`"),
        ("pool:3 character:Ben", "not one of your characters"),
    ],
)
async def test_a_refusal_draws_no_die_and_leaves_no_entry(ana, typed, says):
    assert (await ana(f"/wod {typed}")).refuses(says)
    assert "#2" in await ana("/roll dice:d6", dice=[1])


async def test_each_modifier_is_named(gm, ana):
    roll = await ana("/wod pool:2 specialty:True willpower:True", dice=[10, 4, 10, 1])
    assert "3 successes\n[10, 4] + [10, 1] + 1 Willpower" in roll
    assert "specialty · 1s on added dice ignored" in roll
    roll = await ana("/wod pool:2 no_botch:True", dice=[7, 1])
    assert "1 success\n[7, 1]" in roll and "1s ignored" in roll
    await gm("/table rules edition:20th")
    roll = await ana("/wod pool:2 specialty:True", dice=[10, 1])
    assert "1 success\n[10, 1]" in roll and "specialty · 10s count twice" in roll


async def test_a_named_task_gets_harder_and_survives_a_restart(game, ana, ben):
    first = await ana("/wod pool:2 task:Pick the lock willpower:False", dice=[2, 3])
    assert "Failure" in first and first.buttons == ["Try again at 7"]
    second = await ana.press(first, "Try again", dice=[6, 3])
    assert "difficulty 7" in second and "Failure" in second
    await game.restart()
    assert "Pick the lock for Ana: +2, so next at difficulty 8" in await ben("/retry list")
    assert "difficulty 6" in await ben("/wod pool:1 task:pick the lock", dice=[6])
    third = await ana("/wod pool:2 task:PICK  THE LOCK", dice=[8, 7])
    assert "difficulty 8 (6 + 2 retries)" in third and "1 success" in third
    assert (await ana.press(second, "Try again")).refuses("settled")
    assert "difficulty 6 · #" in await ana("/wod pool:1 task:Pick the lock", dice=[6])


async def test_try_again_acts_once_and_only_for_its_roller_or_a_gm(game, gm, ana, ben):
    failed = await ana("/wod pool:1", dice=[2])
    assert (await ben.press(failed, "Try again")).refuses("for Ana to do")
    await game.restart()
    first, second = await game.together(
        ana.press(failed, "Try again", dice=[6]), ana.press(failed, "Try again")
    )
    assert "difficulty 7" in first.public and second.refuses("already")
    third = await gm.press(first, "Try again", dice=[8])
    assert "Ana (played by Gwen): 1 success" in third and "1 die · difficulty 8" in third


async def test_the_count_adds_to_what_is_typed_and_stops_at_ten(ana):
    await ana("/wod pool:1 task:Climb", dice=[2])
    roll = await ana("/wod pool:1@9 task:Climb", dice=[9])
    assert "difficulty 10 (9 + 1 retry)" in roll
    assert "10 (9 + 2 retries, stops at 10)" in await ana.press(roll, "Try again", dice=[10])


@pytest.mark.parametrize("option", ["combat:True", "no_botch:True"])
async def test_combat_and_soak_neither_count_nor_offer_a_retry(ana, option):
    await ana("/wod pool:1 task:Shoot", dice=[2])
    roll = await ana(f"/wod pool:1 task:Shoot {option}", dice=[2])
    assert "difficulty 6" in roll and roll.buttons == ["Roll again"]
    assert "+1, so next" in await ana("/retry list")


async def test_a_botch_shuts_a_task_until_a_gm_clears_it(gm, ana, ben):
    botch = await ana("/wod pool:3 task:Lock", dice=[1, 3, 4])
    assert "Botch" in botch and botch.buttons == []
    await ben("/wod pool:1 task:Lock", dice=[2])
    assert (await ana("/wod pool:3 task:Lock")).refuses("/retry clear")
    assert (await ana("/retry clear task:Lock")).needs_gm()
    assert (await gm("/retry clear task:Lok")).refuses("Did you mean Lock?")
    assert "cleared Lock for Ana." in await gm("/retry clear task:Lock member:@Ana")
    assert "difficulty 6" in await ana("/wod pool:1 task:Lock", dice=[6])
    assert "Lock for Ben" in await ana("/retry list")


@pytest.mark.real_bot
async def test_house_rules_stay_at_their_table_and_with_their_entries(game, gm, ana):
    assert (await ana("/table rules ones_cancel:False")).needs_gm()
    assert "`ones_cancel`: yes → no" in await gm("/table rules ones_cancel:False")
    roll = await ana("/wod pool:2", dice=[8, 1])
    assert "1 success\n[8, 1]" in roll and "ones_cancel no" in roll
    elsewhere = ana.at(game.guild.create_text_channel("other"))
    assert "Failure" in await elsewhere("/wod pool:2", dice=[8, 1])
    await gm("/table rules edition:2nd difficulty:7")
    assert "`ones_cancel`: yes" in await ana("/table rules")
    roll = await ana("/wod pool:3", dice=[7, 1, 1])
    assert "difficulty 7" in roll and "Botch" in roll
    history = await ana("/history")
    assert "Storyteller revised, ones_cancel no" in history
    assert "Storyteller 2nd, difficulty 7" in history


async def test_a_slip_in_a_task_does_not_reset_its_count(ana):
    await ana("/wod pool:1 task:North wall", dice=[2])
    assert (await ana("/wod pool:1 task:nroth wall")).refuses("Did you mean North wall?")
    assert "difficulty 6" in await ana("/wod pool:1 task:South wall", dice=[6])


async def test_a_task_keeps_the_difficulty_that_its_card_promised(ana):
    failed = await ana("/wod pool:2 difficulty:8 task:Safe", dice=[2, 3])
    assert failed.buttons == ["Try again at 9"]
    assert "Safe for Ana: +1, so next at difficulty 9" in await ana("/retry list")
    assert "2 dice · difficulty 9 (8 + 1 retry)" in await ana("/wod pool:2 task:Safe", dice=[2, 3])
    assert "2 dice · difficulty 7 (5 + 2 retries)" in await ana(
        "/wod pool:2@5 task:Safe", dice=[2, 3]
    )


async def test_try_again_on_an_older_card_brings_up_the_present_one(ana):
    old = await ana("/wod pool:1 task:Safe", dice=[2])
    await ana("/wod pool:2 task:Safe", dice=[2, 3])
    stale = await ana.press(old, "Try again")
    assert stale.refuses("next at difficulty 8")
    assert "2 dice · difficulty 8" in (await ana.press(stale, "Try again", dice=[8, 8])).public


async def test_a_card_loses_its_buttons_when_a_press_supersedes_it(ana, ben):
    failed = await ana("/wod pool:1", dice=[2])
    await ben.press(failed, "Try again")
    assert failed.buttons_now() == ["Try again at 7"]
    again = await ana.press(failed, "Try again", dice=[2])
    assert failed.buttons_now() == [] and again.buttons == ["Try again at 8"]
    assert "Failure" in words(failed.messages[0]), "and nothing else"


@pytest.mark.parametrize("option", ["combat:True", "no_botch:True"])
async def test_a_shut_task_is_shut_to_every_roll(ana, option):
    await ana("/wod pool:1 task:Lock", dice=[1])
    assert (await ana(f"/wod pool:1 task:Lock {option}")).refuses("A botch shut Lock")


@pytest.mark.parametrize(
    ("pool", "faces", "says"),
    [
        ("str+brawl", [6] * 3, "Strength 2 + Brawl 1"),
        ("int+per", [6] * 2, "Intelligence 1 + Perception 1"),
        ("str+melee", [6] * 2, "Strength 2 + Melee 0 (not on the sheet)"),
        ("str+wp+brawl", [2] * 3, "[2, 2, 2] + 1 Willpower"),
        ("3 + WP", [2] * 3, "[2, 2, 2] + 1 Willpower"),
        ("1+willpower", [6] * 3, "1 + Willpower 2"),
        ("3 6 Climbing", [6] * 3, "specialty (Climbing)"),
        ("str+brawl.thr @8", [6] * 3, "specialty (Throws)"),
        ("3 6 +2", [8, 2, 3], "3 successes"),
        ("3 +2", [6] * 5, "[6, 6, 6, 6, 6]\n3 + 2 ·"),
        ("2 auto 2", [1, 3], "1 success\n[3, 1] + 2 automatic"),
        ("2@6 +1", [1, 1], "Failure"),
        ("animal_ken+1", [6] * 2, "Animal Ken 1 + 1"),
        ("4wod8", [6] * 4, "4 dice · difficulty 8"),
        ("5d10>7", [6] * 5, "5 dice · difficulty 7"),
        ("2d10>=7f1", [6] * 2, "2 dice · difficulty 7"),
        ("5 t8", [6] * 5, "5 dice · difficulty 8"),
        ("1 no botch", [1], "Failure"),
    ],
)
async def test_the_habits_of_other_bots(ana, pool, faces, says):
    await ana(
        "/character set traits:Strength 2, Streetwise 1, Intelligence 1, Intimidation 3, "
        "Perception 1, Performance 3, Brawl 1 (Throws), Animal Ken 1, Willpower 2"
    )
    assert says in await ana(f"/wod pool:{pool}", dice=faces)


async def test_automatic_successes(ana):
    assert (await ana("/wod pool:3@6+2")).refuses("7@6 +2")
    assert "3 successes" in await ana("/wod pool:1 auto:2", dice=[6])
    odds = await ana("/odds wod pool:1 auto:1")
    assert "success 90%" in odds and "Botch 0%" in odds


async def test_a_second_try_that_succeeds_can_be_rolled_again(ana):
    second = await ana.press(await ana("/wod pool:1", dice=[2]), "Try again", dice=[7])
    assert "1 die · difficulty 6" in await ana.press(second, "Roll again", dice=[6])


async def test_roll_again_after_a_second_try_repeats_the_traits_and_the_task(ana):
    await ana("/character set traits:Wits 1")
    second = await ana.press(await ana("/wod pool:wits task:Lock", dice=[2]), "Try again", [9])
    await ana("/character set traits:Wits 2")
    again = await ana.press(second, "Roll again", [6, 2])
    assert "at Lock\n[6, 2]\nWits 2 · difficulty 6 · #" in again


@pytest.mark.parametrize(
    ("typed", "rolled_at"),
    [("2 difficulty:7", 7), ("2@7", 7), ("2", 7), ("2 difficulty:6", 7), ("2 difficulty:8", 9)],
)
async def test_the_difficulty_that_a_retry_offers_is_not_raised_again(ana, typed, rolled_at):
    failed = await ana("/wod pool:2 task:Lock", dice=[2, 3])
    assert "Try again at 7" in failed.buttons
    again = await ana(f"/wod task:Lock pool:{typed}", dice=[2, 3])
    assert f"difficulty {rolled_at}" in again and f"Try again at {rolled_at + 1}" in again.buttons
    offered = rolled_at + 1
    last = await ana(f"/wod task:Lock pool:2 difficulty:{offered}", dice=[2, 3])
    assert f"difficulty {offered}" in last


@pytest.mark.parametrize("more", ["", " secret:private", " secret:blind"])
async def test_willpower_is_paid_from_a_bare_rating(gm, ana, more):
    await ana("/character set traits:Dexterity 1, Willpower 6")
    for _ in range(2):
        rolled = await ana(f"/wod pool:dex+wp{more}", dice=[2])
    assert "Willpower 4/6" in await ana("/track")
    assert ("5/6 → 4/6" in rolled.public) == (not more)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("/wod pool:1" + " spec" * 90, "At most 12 words"),
        ("/multiple pools:" + "1 " * 700, "Declare 2 to 10"),
        ("/multiple pools:" + "x " * 700 + "5, run 5", "name is at most 80"),
    ],
    ids=["extras", "actions", "name"],
)
async def test_long_runs_meet_a_limit(ana, typed, says):
    assert (await ana(typed)).refuses(says)


@pytest.mark.parametrize("flag", ["no botch", "wp", "Willpower"])
async def test_a_flag_is_not_taken_for_the_start_of_a_specialtys_name(ana, flag):
    assert (await ana(f"/wod pool:3@6 {flag} kicks")).refuses("at the end")
    assert "Botch" not in await ana(f"/wod pool:3@6 kicks {flag}", dice=[1, 2, 2])
