"""With link previews off, and in a push notification, the headline is all that there is."""

import pytest

pytestmark = pytest.mark.in_memory


@pytest.mark.parametrize(
    ("typed", "dice", "headline"),
    [
        ("/wod pool:3", [8, 7, 2], "Ana: 2 successes"),
        ("/extended roll name:Ritual pool:2", [6, 2], "Ana: 1 success · Ritual 1/5"),
        ("/extended show name:Ritual", [], "Ritual 0/5 · difficulty 6"),
        (
            "/multiple pools:hit 3, run 4",
            [6, 1],
            "Ana takes 2 actions · hit: 1 success · run: Botch",
        ),
        ("/check bonus:4 target:12", [8], "Ana: Success with 12"),
        ("/roll dice:2d6+3; d4", [1, 2, 4], "Ana: Total 6 · Total 4"),
        ("/blades fortune dice:1 clock:Alarm", [4], "Ana: Partial success · Alarm 2/4"),
        ("/clock tick name:Alarm by:4", [], "Ana ticked Alarm: 0/4 → 4/4 · Alarm is full!"),
        ("/clock list", [], "Clocks: Alarm 0/4"),
        ("/board", [], "The board: 2 open"),
        ("/odds wod pool:2", [], "Odds of 2 dice at difficulty 6: success 65%"),
    ],
)
async def test_a_headline_says_who_and_how_it_came_out(gm, ana, typed, dice, headline):
    await gm("/clock new name:Alarm shared:True")
    await gm("/extended start name:Ritual goal:5")
    assert (await ana(typed, dice=dice)).headlines == [headline]


async def test_a_secret_rolls_result_is_only_in_the_private_headline(ana):
    roll = await ana("/wod pool:1 secret:private", dice=[6])
    assert roll.headlines == [
        "Ana: 1 success",
        "Ana made a secret roll (private). (#2 · Storyteller revised)",
    ]
    revealed = await ana.press(roll, "Reveal")
    assert revealed.headlines == ["Ana revealed a secret roll: 1 success (marginal)"]


async def test_a_heist_from_roll_to_confirm(gm, ana):
    await gm("/clock new name:Alarm")
    card = await ana("/heist roll dots:1 goal:Open consequence_clock:Alarm")
    placed = await ana.press(card, "Roll", dice=[6, 1])
    done = await ana.press(placed, "Confirm")
    assert card.headlines + placed.headlines + done.headlines == [
        "Ana opened a heist roll for Open.",
        "Ana rolls 2 dice: 6, 1",
        "Ana confirms the roll · Open: success · Alarm: happens · Alarm 2/4",
    ]
