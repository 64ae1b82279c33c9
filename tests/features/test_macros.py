import pytest

pytestmark = pytest.mark.in_memory


@pytest.fixture
async def vera(ana):
    await ana("/character set traits:Dexterity 2, Melee 1, Prowl 2, Luck -1, Willpower 3/3")
    await ana("/macro set name:sword roll:dex+melee @7 spec combat")
    return ana


async def test_a_macro_reads_its_traits_when_it_is_rolled(vera):
    roll = await vera("/wod pool:sword+1", dice=[2] * 4)
    assert "[2, 2, 2, 2]\nsword (Dexterity 2 + Melee 1) + 1 ·" in roll
    assert "difficulty 7 · specialty · combat" in roll
    await vera("/character set traits:dex 1")
    pool = "[2, 2]\nsword (Dexterity 1 + Melee 1)"
    assert f"{pool} · difficulty 5" in await vera("/wod pool:Sword @5", dice=[2] * 2)
    assert f"{pool} · difficulty 4" in await vera("/wod pool:sword difficulty:4", dice=[2] * 2)
    assert "sword [2, 2] →" in await vera("/multiple pools:sword+2, run 4", dice=[2] * 3)
    await vera("/extended start name:Duel goal:9")
    assert "difficulty 7" in await vera("/extended roll name:Duel pool:sword", dice=[2] * 2)


async def test_macros_work_in_every_game(vera):
    await vera("/macro set name:sneak roll:prowl+1")
    sneak = await vera("/blades action dice:sneak", dice=[1, 1, 1])
    assert "[1, (~~1~~), (~~1~~)]" in sneak and "sneak (Prowl 2 + 1)" in sneak
    assert "Ana rolls 7\n" in await vera("/check bonus:sneak-1", dice=[5])
    await vera("/macro set name:bow roll:d20+dex to hit")
    assert "Ana rolls 12\n" in await vera("/roll dice:bow+1 advantage", dice=[3, 9])
    assert "Ana rolls 6\n" in await vera("/roll dice:bow-luck", dice=[3])
    await vera("/macro set name:stats roll:2#2d6k1")
    assert (await vera("/roll dice:stats", dice=[1, 2, 3, 4])).headlines == ["Ana rolls 2, 4"]
    assert (await vera("/roll dice:stats+1")).refuses("not one roll")


@pytest.mark.real_bot
async def test_macros_are_listed_completed_and_removed(vera, ben):
    assert "2+sword" in await vera.complete("wod", "pool", "2+sw")
    assert "sword: dex+melee @7" in (await vera("/macro list")).private
    assert (await ben("/wod pool:sword")).refused
    assert (await vera("/macro remove name:swrod")).refuses("Did you mean sword?")
    await vera("/macro remove name:sword")
    assert (await vera("/wod pool:sword")).refused


async def test_a_macro_that_could_mislead_or_never_end(vera):
    for name in ("d6", "7", "wp", "a+b", "shot 2"):
        assert (await vera(f"/macro set name:{name} roll:3")).refuses("could be read as dice")
    assert (await vera("/macro set name:ping roll:pong")).refuses("“pong” is neither")
    await vera("/macro set name:ping roll:1")
    await vera("/macro set name:pong roll:ping")
    assert (await vera("/macro set name:ping roll:pong")).refused
    await vera("/macro remove name:ping")
    assert (await vera("/wod pool:pong")).refused and (await vera("/roll dice:d6+pong")).refused
    await vera("/macro set name:melee roll:dex+melee")
    assert "[6, 6, 6]\nmelee (Dexterity 2 + Melee 1)" in await vera("/wod pool:melee", dice=[6] * 3)


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("/wod pool:1", [6]),
        ("/check bonus:2", [6]),
        ("/blades action dice:1", [6]),
        ("/roll dice:d6", [6]),
    ],
)
async def test_roll_again_repeats_a_roll_once(ana, ben, typed, faces):
    first = await ana(f"{typed} note:the door", dice=faces)
    assert (await ben.press(first, "Roll again")).refused
    second = await ana.press(first, "Roll again", dice=faces)
    assert second.headlines == first.headlines and "the door" in second
    assert second.buttons == ["Roll again"] and not first.buttons_now()
    assert (await ana.press(first, "Roll again")).refuses("again already")


async def test_roll_again_repeats_no_cost_and_no_tick_and_keeps_a_secret(vera, gm):
    again = await vera.press(await vera("/wod pool:1 wp", dice=[2]), "Roll again", dice=[2])
    assert "Willpower" not in again and again.buttons == ["Try again at 7", "With Willpower"]
    assert not (await vera("/wod pool:1", dice=[1])).buttons
    await gm("/clock new name:Lab")
    ticked = await gm("/blades fortune dice:1 clock:Lab", dice=[1])
    assert "Lab" not in await gm.press(ticked, "Roll again", dice=[6])
    again = await vera.press(await vera("/roll dice:d20 secret:private", [3]), "Roll again", [17])
    assert "17" in again.private and "17" not in again.public
    blind = await vera("/wod pool:1 secret:blind", dice=[1])
    assert "Roll again" in blind.buttons and "Botch" not in blind
    assert blind.unnumbered == (await vera("/wod pool:1 secret:blind", dice=[10])).unnumbered


@pytest.mark.parametrize(
    "roll",
    [
        "dex+melee damage 2d6 rangd",
        "dex+melee damage 2d6 ranged incremnt 30",
        "dex+melee damage 2d6 increment",
        "dex+melee damage 2d6 increment 0",
        "dex+melee damage 2d6 increment 30 ft",
        "dex+melee damage 2d6 range 30",
        "dex+melee damage 2d6 ranged melee",
        "dex+melee damage d6 damage d8",
        "dex+melee not proficient",
        "dex+melee damage 4 bulets",
        "dex+melee damage 4 ranged bullets",
        "dex+melee damage stx+3",
        "dex+melee damge 2d6",
        "dex melee damage 3",
        "4 rangd",
        "4 damage",
        "d20+5 damage 2d6",
    ],
)
async def test_a_macro_that_holds_anything_unread_is_refused(vera, roll):
    assert (await vera("/macro set name:sword", roll=roll)).refuses("it is not saved")
    assert "sword: dex+melee @7 spec combat" in await vera("/macro list")


async def test_wounds_do_not_keep_a_macro_from_being_saved(vera):
    await vera("/health damage levels:7")
    assert "saved a macro" in await vera("/macro set name:jab roll:dex @7 spec")


async def test_a_band_is_given_a_macro_at_once(gm, ana):
    await gm("/npc add name:Ghoul count:3 traits:Dexterity 2")
    saved = await gm("/macro set name:claw roll:dex+1 character:Ghoul")
    assert "for Ghoul 1, Ghoul 2 and Ghoul 3" in saved.private and not saved.public
    assert saved.private.count("claw: dex+1") == 1
    assert "3 successes" in await gm("/wod pool:claw character:Ghoul 3", dice=[6] * 3)
    assert (await ana("/macro set name:claw roll:1 character:Ghoul")).refused
    await gm("/macro remove name:claw character:Ghoul 1")
    assert "from Ghoul 2 and Ghoul 3" in await gm("/macro remove name:claw character:Ghouls")
    assert "No macros" in await gm("/macro list character:Ghoul 3")


async def test_several_get_a_macro_only_if_each_can_roll_it(vera, gm, ben):
    await ben("/character set traits:Wits 2")
    await gm("/npc add name:Spy traits:Luck 1")
    refused = await gm("/macro set name:pray roll:d6+luck character:Ana, Ben")
    assert refused.refuses("because of Ben") and "pray" not in await vera("/macro list")
    saved = await gm("/macro set name:pray roll:d6+luck character:Ana, Spy")
    assert "for Ana." in saved.public and "Spy" not in saved.public and "pray" not in saved.public


@pytest.mark.parametrize(
    "typed", ["d20+5\n2d6+3", "d20+5 # attack\r\n\r\n2d6+3 # damage", "# Axe\nd20+5\n2d6+3\n"]
)
async def test_a_line_break_parts_the_rolls_of_a_macro(ana, typed):
    await ana.slash("macro set", {"name": "axe", "roll": typed})
    assert "rolls 16, 10" in await ana("/roll dice:axe", dice=[11, 3, 4])


async def test_a_macro_does_not_take_its_second_line_for_a_difficulty(ana):
    await ana("/character set traits:Dexterity 2, Melee 1")
    assert (await ana.slash("macro set", {"name": "axe", "roll": "dex+melee\n3"})).refused


@pytest.mark.parametrize("typed", ["4\ndamage 2d6", "4 # old\ndamage 2d6\nranged"])
async def test_a_weapon_may_have_its_clauses_on_lines_of_their_own(ana, typed):
    await ana.slash("macro set", {"name": "rifle", "roll": typed})
    shot = await ana("/check bonus:rifle target:5 against:Drone ignore:defense", dice=[5, 3, 4])
    assert "with 9, for 7 damage" in shot


@pytest.mark.real_bot
async def test_a_members_macro_wins_over_an_npcs_in_another_case(gm, ana):
    await ana("/macro set name:sword roll:1d6+1")
    await gm("/npc add name:Annie traits:Wits 3")
    await gm("/macro set name:Sword roll:1d6+100 character:Annie")
    await gm.choose(await gm("/character list"), "It's a member", member=ana)
    listed = await ana("/macro list")
    rolled = await ana("/roll dice:sword", dice=[3])
    assert "Ana rolls 4" in rolled and "1d6+100" not in listed
