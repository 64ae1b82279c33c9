"""Each fact has one place. In a push notification, the verdict is all that there is."""

import re

import pytest

from bot.cards.limits import fit_to_discord
from bot.cards.parts import Card
from tests.support.evening import play_evening, set_the_table, size_of

pytestmark = pytest.mark.in_memory

# What `size_of` gives for the same evening at release 1.1, commit b4410ec.
WORDS_IN_1_1, LINES_IN_1_1 = 994, 328


@pytest.mark.real_bot
async def test_an_evening_takes_half_the_words_of_release_1_1(game):
    await set_the_table(game)
    words, lines = size_of(await play_evening(game))
    assert words <= 0.5 * WORDS_IN_1_1
    assert lines <= 0.6 * LINES_IN_1_1


@pytest.mark.parametrize(
    ("typed", "dice", "verdict"),
    [
        ("/wod pool:3", [8, 7, 2], "Ana: 2 successes"),
        ("/extended roll name:Ritual pool:2", [6, 2], "Ana: 1 success for Ritual, 1/5"),
        ("/extended show name:Ritual", [], "Ritual 0/5"),
        ("/multiple pools:hit 3, run 4", [6, 1], "Ana: 1 success for hit, Botch for run"),
        ("/check bonus:4 target:12", [8], "Ana: Success with 12"),
        ("/roll dice:2d6+3; d4", [1, 2, 4], "Ana rolls 6, 4"),
        ("/blades fortune dice:1 clock:Alarm", [4], "Ana: Partial success, 2 ticks on Alarm"),
        ("/clock tick name:Alarm by:4", [], "Ana ticks Alarm: 0/4 → 4/4. Alarm is full!"),
        ("/clock list", [], "Clocks: 1"),
        ("/board", [], "The board: 2 open"),
        ("/odds wod pool:2", [], "Odds of 2 dice at difficulty 6: success 65%"),
    ],
)
async def test_a_verdict_says_who_and_how_it_came_out(gm, ana, typed, dice, verdict):
    await gm("/clock new name:Alarm shared:True")
    await gm("/extended start name:Ritual goal:5")
    assert (await ana(typed, dice=dice)).headlines == [verdict]


async def test_each_part_stands_in_its_place(gm, ana):
    await ana("/character set traits:Wits 2, Occult 2, Willpower 3/3")
    await gm("/extended start name:Ritual goal:5")
    roll = await ana("/extended roll name:Ritual pool:wits+occult+wp note:Quietly", [2, 9, 1, 7])
    (message,) = roll.messages
    (embed,) = message.embeds
    assert message.content == "**Ana**: **2 successes** for **Ritual**, **2/5**\n“Quietly”"
    assert embed.description.splitlines() == [
        "[**9**, (~~7~~), 2, 1] + 1 Willpower",
        "**Ana**: Willpower 3/3 → 2/3",
        "▰▰▱▱▱ +2",
    ]
    assert (embed.title, embed.footer.text) == (None, "Wits 2 + Occult 2 · difficulty 6 · #4")


async def test_a_reply_with_no_pool_and_no_state_has_no_embed(ana):
    (message,) = (await ana("/roll dice:d20+5", dice=[8])).messages
    assert (message.content, message.embeds) == ("**Ana** rolls **13**\n-# 1d20 [8] + 5 · #2", [])


async def test_only_a_house_edition_is_named(gm, ana):
    assert "Storyteller" not in await ana("/wod pool:1", dice=[6])
    await gm("/table rules edition:20th")
    assert "difficulty 6 · Storyteller 20th · #4" in await ana("/wod pool:1", dice=[6])


async def test_whoever_is_pinged_is_not_also_listed_as_awaited(gm, ana, ben):
    started = await ana("/teamwork start name:Lift members:Ana, Ben")
    assert f"{ben.mention}, your roll." in started and "Also waiting for Ana." in started
    assert "Waiting for Ana and Ben." in await gm("/teamwork show name:Lift")


async def test_played_by_is_only_for_an_absent_player(gm, ana):
    assert (await gm("/wod pool:1 character:Guard", dice=[6])).headlines == ["Guard: 1 success"]
    absent = await gm("/wod pool:1 character:Ana", dice=[6])
    assert absent.headlines == ["Ana (played by Gwen): 1 success"]


async def test_an_attack_says_what_it_assumed_before_the_dice_fall(ana):
    await ana("/character set traits:Str 2, Dex 3, Brawl 1, Firearms 2")
    punch = await ana("/attack target:@Ben")
    assert "by default: Dexterity 3 + Brawl 1" in punch
    assert "by default: damage Strength 2, bashing" in punch
    assert "by default" not in await ana("/attack target:@Ben pool:dex+firearms damage:4 lethal")
    again = await ana("/attack target:@Ben")
    assert "as last time: Dexterity 3 + Firearms 2" in again
    assert "as last time: damage 4, lethal" in again


async def test_with_open_sheets_a_player_sees_what_defend_and_soak_will_roll(gm, ana, ben):
    await gm("/table rules sheets:open")
    await ben("/character set traits:Generation 12, Dex 2, Athletics 1, Sta 3")
    attack = await ana("/attack target:Ben pool:1 damage:1 lethal")
    assert "Defend: Dexterity 2 + Athletics 1" in attack
    assert "Soak as a vampire: Stamina 3" in await ben.press(attack, "No defence", [6, 6])


def test_a_mention_stays_out_of_the_footer_which_would_show_its_id():
    (card,) = fit_to_discord(Card(headline="A roll", body="[6]", footer="<@12>: Wits 2 · #4"))
    assert (card.body, card.footer) == ("[6]\n<@12>: Wits 2", "#4")


async def test_what_adds_to_an_npcs_dice_is_for_the_gms(gm):
    await gm("/npc add name:Ghoul traits:Strength 1")
    roll = await gm("/wod pool:str auto:2 character:Ghoul", dice=[6])
    assert "[6] + a bonus" in roll.public and "automatic" not in roll.public
    assert "Ghoul: Strength 1 + 2 automatic" in roll.private


async def test_a_1_that_cancels_no_whole_die_is_explained(gm, ana):
    assert "1s cancel automatic successes" in await ana("/wod pool:2 auto:2", dice=[1, 3])
    await gm("/table rules edition:20th")
    assert "a 1 halves a 10" in await ana("/wod pool:2 spec", dice=[10, 1])


async def test_an_npc_that_soaks_everything_is_not_said_to_be_hit(gm, ana):
    await gm("/npc add name:Ghoul traits:Stamina 2")
    attack = await ana("/attack target:Ghoul pool:1 damage:1 bashing")
    soaked = await gm.press(await gm.press(attack, "No defence", [6, 6]), "Soak", [7, 2])
    assert soaked.public.startswith("Ghoul soaks it all") and "Stamina" not in soaked.public


async def test_a_secret_rolls_result_is_only_in_the_private_verdict(ana):
    roll = await ana("/wod pool:1 secret:private", dice=[6])
    assert roll.headlines == ["Ana: 1 success", "Ana made a secret roll (private)."]
    revealed = await ana.press(roll, "Reveal")
    assert revealed.headlines == ["Ana revealed a secret roll. Ana: 1 success."]


async def test_a_heist_from_roll_to_confirm(gm, ana):
    await gm("/clock new name:Alarm")
    card = await ana("/heist roll dots:1 goal:Open consequence_clock:Alarm")
    placed = await ana.press(card, "Roll", dice=[6, 1])
    done = await ana.press(placed, "Confirm")
    assert card.headlines + placed.headlines + done.headlines == [
        "Ana is about to roll: 2 dice",
        "Ana rolls: a success and a failure",
        "Ana confirms. Open: succeeds, Effect 2. Alarm: two ticks.",
    ]


@pytest.mark.real_bot
@pytest.mark.slow
async def test_the_history_keeps_every_die_and_all_the_working(game, gm):
    await set_the_table(game)
    for answer in await play_evening(game):
        (shown,) = (message for message in answer.messages if not message.ephemeral)
        number = re.search(r"#(\d+)$", answer.public, re.MULTILINE)[1]
        entry = await game.cy(f"/history entry:{number}")
        assert all(dice in entry for dice in re.findall(r"\[.*?\]", answer.public)), entry
        if "[" in answer.public:
            small_print = (
                shown.embeds[0].footer.text if shown.embeds else shown.content.split("-# ")[1]
            )
            assert all(piece in entry for piece in small_print.split(" · ")), entry


async def test_words_that_overflow_the_message_move_into_the_embed(gm):
    await gm("/clock new name:Doom filled:3")
    await gm("/clock edit name:Doom", sealed="_" * 1000)
    (message,) = (await gm("/clock tick name:Doom")).messages
    assert "\\_" * 1000 in message.embeds[0].description
