import pytest

pytestmark = pytest.mark.in_memory


async def test_a_plain_roll_says_how_it_was_read(ana):
    roll = await ana("/roll dice:4d6k3 + 2 keep watch", dice=[1, 2, 3, 4])
    assert "Ana rolls 11\n“keep watch”\n-# 4d6 (keep highest 3) [(~~1~~), 2, 3, 4] + 2 ·" in roll
    assert "Ana rolls 3\n" in await ana("/roll dice:１d8 + −2", dice=[5])
    assert "2 successes" in await ana("/roll dice:3d10>8", dice=[8, 9, 1])


async def test_the_largest_roll_keeps_its_total(ana):
    await ana("/character new", name="*" * 80)
    roll = await ana("/roll dice:500d100", note="*" * 300, dice=[100] * 500)
    assert " rolls 50000\n" in roll and len(roll.messages) == 1


@pytest.mark.parametrize("dice", ["5000000d6", "d1!"])
async def test_a_huge_roll_is_refused_at_once(ana, dice):
    assert (await ana(f"/roll dice:{dice}")).refuses("1,000 dice")


@pytest.mark.real_bot
async def test_a_note_pings_nobody(game, ana):
    roll = await ana("/roll dice:d6 # @everyone", dice=[1])
    assert roll.headlines == ["Ana rolls 1"] and "“@everyone”" in roll and not roll.pings
    assert game.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_habits_reach_the_reply(ana):
    assert "Ana rolls 9, reaching 7" in await ana("/roll dice:2d6>=7", dice=[4, 5])
    assert "type d20 adv" in await ana("/roll dice:+d20+5", dice=[4])
    six = await ana("/roll dice:2#2d6d1 # stats", dice=[1, 2, 3, 4])
    assert six.headlines == ["Ana rolls 2, 4"] and "“stats”" in six
    assert (await ana("/roll dice:1d10+dex+wits")).refuses("“dex” is neither")
    await ana("/character set traits:Dexterity 3, Wits 2")
    roll = await ana("/roll dice:1d10+dex+wits initiative", dice=[4])
    assert "1d10 [4] + 3 “Dexterity” + 2 “Wits”" in roll and roll.headlines == ["Ana rolls 9"]
    assert (await ana("/roll dice:dex+wits")).refuses("has no dice")


@pytest.mark.parametrize(
    ("typed", "dice", "says"),
    [
        ("+d%", [40], "For advantage, type d% adv"),
        ("2d10 t7 f1 c", [10, 1], "Here c is only a comment"),
        ("1d6e6", [6, 6], "explodes only once. To go on, type ie6"),
        ("2d6min3", [1, 5], "rolls 8"),
        ("2d6max3", [1, 5], "rolls 4"),
    ],
)
async def test_other_bots_habits_are_read_or_hinted_at(ana, typed, dice, says):
    assert says in await ana(f"/roll dice:{typed}", dice=dice)


async def test_traits_with_no_plus_between_them(ana):
    await ana("/character set traits:Wits 2, Alertness 1")
    assert (await ana("/wod pool:wits alertness")).refuses("Did you mean wits+alertness?")


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("d20 # attack\n2d6 # damage", "rolls 11, 7\n“attack; damage”"),
        ("d20+5\n2d6+3", "rolls 16, 10"),
        ("d20 attack\r\n\r\n2d6 damage\n", "rolls 11, 7\n“attack”\n“damage”"),
        ("# Rifle\nd20;\n2d6", "rolls 11, 7\n“Rifle”"),
        ("d20 # attack\n2#d6", "rolls 11, 3, 4"),
    ],
)
async def test_a_line_break_parts_rolls(ana, typed, rolls):
    rolled = await ana.slash("roll", {"dice": typed}, dice=[11, 3, 4])
    assert rolls in rolled
    assert rolls in await ana.press(rolled, "Roll again", dice=[11, 3, 4])


@pytest.mark.parametrize(
    "typed", ["d20 secret\n2d6", "d20 secret; 2d6", "d20 # hit\n2d6 (hidden)", "d20 hit\nsecret"]
)
async def test_any_of_several_rolls_that_asks_for_secrecy_is_refused(ana, typed):
    assert (await ana(f"/roll dice:{typed}")).refuses("everyone would see")


@pytest.mark.parametrize(
    "dice", ["d20 + dex", "d%", "dF", "jab", "d20 + animal ken", "d20 [hit]", "d20 adv"]
)
@pytest.mark.parametrize("word", ["secret", "Blind"])
async def test_a_secrecy_word_is_refused_after_dice_that_end_in_no_digit(ana, dice, word):
    await ana("/character set traits:Dexterity 3, Animal Ken 2")
    await ana("/macro set name:jab roll:d20+1")
    assert (await ana(f"/roll dice:{dice} {word}")).refuses("everyone would see")


async def test_a_trait_may_be_called_by_a_secrecy_word(ana):
    await ana("/character set traits:Hidden 3")
    assert "Ana rolls 8" in await ana("/roll dice:d20 + hidden", dice=[5])


@pytest.mark.parametrize(
    "typed", ["rifle", "rifle+1", "repeat(rifle, 2)", "d20; rifle", "d20\nwits"]
)
async def test_a_macro_that_holds_no_die_is_not_rolled(ana, typed):
    await ana("/character set traits:Wits 3")
    await ana("/macro set name:rifle roll:4 damage 2d6")
    assert (await ana(f"/roll dice:{typed}")).refuses("no dice")
    assert "rolls 15" in await ana("/roll dice:d20+rifle", dice=[11])


async def test_a_sum_of_many_unknown_words_names_the_first(ana):
    words = [f"x{first}{second}" for first in "abcdefg" for second in "abcdefg"]
    assert (await ana.slash("roll", {"dice": "d6+" + "-".join(words)})).refuses("“xaa”")


async def test_each_of_many_rolls_may_have_a_comment_of_its_own(ana):
    rolls = [f"d6 for {letter}x, or {letter}y, or {letter}z" for letter in "abcefghijklmnop"]
    card = await ana.slash("roll", {"dice": "; ".join(rolls)}, dice=[1] * len(rolls))
    assert "for px, or py, or pz" in card.public


@pytest.mark.parametrize(
    ("dice", "total"),
    [
        ("d6*(3)+1", 13),
        ("d6*(3)-1", 11),
        ("d6/(2)+1", 3),
        ("d6*(2)", 8),
        ("d6×(2)+1", 9),
        ("d6+(2)", 6),
    ],
)
async def test_a_number_in_brackets_is_not_dropped(ana, dice, total):
    assert f"rolls {total}\n" in (await ana(f"/roll dice:{dice}", dice=[4])).public


@pytest.mark.parametrize(
    ("dice", "faces", "result"),
    [
        ("d20+5+d4>=15", [12, 3], "20, reaching 15"),
        ("3d6dl>=7", [1, 5, 6], "11, reaching 7"),
        ("2d20kh>=25", [3, 19], "19, short of 25"),
        ("2d10>7+2d6>4", [8, 2, 5, 1], "2 successes"),
        ("2d6 reroll 1s and 2s", [2, 5, 1, 4], "9"),
        ("2d6 reroll 1s, 2s", [2, 5, 1, 4], "9"),
    ],
)
async def test_the_end_of_a_roll_means_what_it_says(ana, dice, faces, result):
    assert f"Ana rolls {result}" in await ana(f"/roll dice:{dice}", dice=faces)
