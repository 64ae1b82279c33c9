import pytest

pytestmark = pytest.mark.in_memory


@pytest.fixture
async def sheets(ana, gm):
    await ana("/character set traits:Perception 2, Alertness 1, Willpower 2/2")
    await gm("/npc add name:Guard traits:Perception 1")


async def test_each_presses_once_and_the_card_gathers_the_results(sheets, game, gm, ana, ben, cy):
    call = await gm("/call roll:per+alertness target:7 who:Ana, Ben, Guard", dice=[8])
    assert call.pings == {ana.id, ben.id} and "Guard [8] → 1 success" in call.public
    assert "Perception 1" in call.private and "Perception" not in call.public
    assert (await cy.press(call, "Roll")).refuses("That call is for")
    await game.restart()
    rolled = await ana.press(call, "With Willpower", dice=[7, 6, 2])
    assert "difficulty 7" in rolled and "2/2 → 1/2" in rolled and not rolled.pings
    assert "Roll again" not in await ana.all_buttons(rolled)
    assert (await ana.press(rolled, "Roll")).refuses("already")
    form = await ben.press(rolled, "Roll")
    assert "Perception + Alertness" in str(form.form)
    done = await ben.fill(form, number="2", dice=[1, 2])
    assert done.headlines == ["Ben: Botch for per+alertness"] and not done.buttons
    assert "Guard rolled 1 success\nAna rolled 2 successes" in done
    assert "Calls" not in await gm("/board")


async def test_a_gm_rolls_for_the_absent_or_closes(sheets, gm, ana, ben):
    call = await gm("/call roll:per who:Ana, Ben")
    rolled = await gm.choose(call, "Roll", who="Ana", dice=[6, 6])
    assert "Ana (played by Gwen)" in rolled
    assert (await ben.press(rolled, "Close")).needs_gm()
    assert "without Ben" in await gm.press(rolled, "Close")


async def test_two_presses_in_one_instant_count_once(sheets, game, gm, ana):
    call = await gm("/call roll:1")
    game.dice.faces += [6]
    answers = await game.together(ana.press(call, "Roll"), ana.press(call, "Roll"))
    assert sorted(each.refused for each in answers) == [False, True]


@pytest.mark.parametrize(
    ("typed", "faces", "says"),
    [
        ("game:check roll:per target:9", [7], "Ana: Success with 9"),
        ("game:blades roll:per", [1, 4], "Ana: Partial success"),
        ("game:dice roll:d20+per target:15", [3], "Ana: 5, short of 15"),
    ],
)
async def test_any_game_can_be_called(sheets, gm, ana, typed, faces, says):
    assert says in await ana.press(await gm(f"/call {typed}"), "Roll", dice=faces)


async def test_a_blind_call_shows_only_who_has_rolled(sheets, gm, ana):
    call = await gm("/call roll:per secret:blind who:Ana, Guard", dice=[9])
    assert "Guard" not in call.public
    rolled = await ana.press(call, "Roll", dice=[9, 9])
    assert "9" not in rolled
    assert "success" not in rolled and "Ana has rolled for per" in rolled
    assert (await ana.press(rolled, "Results")).refused
    assert "Ana: 2 successes" in (await gm.press(rolled, "Results")).private

    botched = await ana.press(await gm("/call roll:per secret:blind who:Ana"), "Roll", dice=[1, 1])
    assert botched.unnumbered == rolled.unnumbered


async def test_what_nobody_could_roll_is_refused(gm, ana):
    for typed in (
        "roll:per+ +",
        "roll:per target:11",
        "roll:2d game:dice",
        "roll:2 game:blades target:4",
    ):
        assert (await gm(f"/call {typed}")).refused
    assert (await ana("/call roll:3")).needs_gm()


async def test_a_deleted_character_is_not_waited_for(sheets, gm, ana):
    await gm("/call roll:per who:Ana")
    assert "A call" in await gm("/board")
    await ana("/character delete name:Ana")
    assert "A call" not in await gm("/board")


async def test_a_number_is_offered_again_for_the_same_traits(gm, ben):
    await ben.choose(await gm("/call roll:dex+wits"), "Roll", number="2", dice=[6, 6])
    assert "'value': '2'" in str((await ben.press(await gm("/fight start"), "Join")).form)
    assert "'value'" not in str((await ben.press(await gm("/call roll:per"), "Roll")).form)


@pytest.mark.parametrize("secrecy", ["private", "blind"])
async def test_the_last_roll_of_a_secret_call_ends_it_and_pings_the_gm(gm, ana, ben, secrecy):
    call = await gm(f"/call roll:1 secret:{secrecy} who:Ana, Ben")
    first = await ana.press(call, "Roll", dice=[9])
    assert "is over" not in first and not first.pings
    last = await ben.press(first, "Roll", dice=[2])
    assert "The call is over" in last.public and last.pings == {gm.id}
    assert "Ana: 1 success" in (await gm.press(last, "Results")).private


async def test_a_secret_call_that_ends_without_someone_pings_the_gm(gm, ana, ben):
    call = await gm("/call roll:1 secret:blind who:Ana, Ben")
    await ana.press(call, "Roll", dice=[9])
    away = await ben("/table away")
    assert "is closed" in away.public and away.pings == {gm.id}


@pytest.mark.parametrize("typed", ["d20+5\n2d6+3", "d20+5 # attack\r\n\r\n2d6+3 # damage"])
async def test_a_line_break_parts_the_rolls_of_a_call(gm, ana, typed):
    call = await gm.slash("call", {"roll": typed, "game": "dice"})
    assert "Ana: 16, 10" in await ana.press(call, "Roll", dice=[11, 3, 4])


@pytest.mark.parametrize(
    "typed", ["per+alertness\n3", "3\n+2", "per; wits", "3\n@7", "1+1\n" * 300]
)
async def test_a_called_pool_of_several_lines_is_refused(gm, typed):
    assert (await gm.slash("call", {"roll": typed})).refused


@pytest.mark.parametrize(
    ("roll", "asks_for", "total"),
    [
        ("d20+str-dex", "Strength − Dexterity", 12),
        ("d20-str+dex", "Strength − Dexterity", 8),
        ("d20-str-dex", "Strength + Dexterity", 8),
    ],
)
async def test_the_number_for_missing_traits_keeps_their_signs(gm, ana, roll, asks_for, total):
    call = await gm(f"/call roll:{roll} game:dice who:Ana")
    asked = await ana.press(call, "Roll")
    assert asks_for in str(asked.form)
    assert "Their sum" in str(asked.form)
    assert f"Ana: {total}" in await ana.fill(asked, number="2", dice=[10])
