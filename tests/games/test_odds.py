import pytest

from bot.cards.words import percent

pytestmark = pytest.mark.in_memory

SIDES = "1 die at difficulty 6, against 1 die at difficulty 9"


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("wod pool:2", "success 65%\nFailure 26% · Botch 9%"),
        ("wod pool:1 willpower:True", "success 100%"),
        ("wod pool:5 specialty:True", "the error is under 1e-13"),
        ("extended pool:1 goal:3", "6: 57.9%\nA botch comes first: 42.1%\nExpect 5.0"),
        ("extended pool:1 goal:1 max_rolls:2", "Out of rolls after 2: 16%"),
        ("extended pool:1 goal:5 max_rolls:2", "5 successes with 1 die at difficulty 6: 0%"),
        (
            "resisted pool:1 against:1@9",
            f"winning a resisted action: 40%\n{SIDES}\nTie 50% · Lose 10%",
        ),
        (
            "resisted pool:1 against:1@9 goal:1",
            f"winning a resisted action: 80%\n{SIDES}\nLose 20%\nFirst to 1: expect 2.0 rounds",
        ),
        (
            "teamwork pools:1 1",
            "success 65%\n1 die at difficulty 6 and 1 die at difficulty 6\nFailure 16% · Botch 19%",
        ),
        ("multiple pools:4 4", "All succeed: 32.5%"),
        ("heist dots:1 outcomes:2", "Best die\n30.6% success · 44.4% partial · 25% failure"),
        ("heist dots:0", "75% failure"),
        ("check bonus:4 target:11 proficient:True", "75% for 11 or more"),
        ("check bonus:4 complications:3", "from 5 to 5"),
    ],
)
@pytest.mark.real_bot
async def test_the_key_figures_are_in_the_text_beside_a_chart(game, ana, typed, says):
    odds = await ana(f"/odds {typed}")
    assert says in odds.public
    assert game.file(odds).startswith(b"\x89PNG")


async def test_odds_follow_the_tables_rules_and_what_is_stored(gm, ana):
    await gm("/table rules botch:never difficulty:9")
    assert "success 20%\nFailure 80% · Botch 0%" in await ana("/odds wod pool:1")
    await gm("/complication add name:Fatigue")
    assert "· Disadvantage from Fatigue 1" in await ana("/odds check bonus:0")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("wod pool:101", "at most 100 dice"),
        ("teamwork pools:" + "1 " * 26, "1 to 25 pools"),
        ("multiple pools:2 2", "come to 0 for Action 1 and 0 for Action 2"),
    ],
)
async def test_odds_have_the_limits_of_their_roll(ana, typed, says):
    assert (await ana(f"/odds {typed}")).refuses(says)


@pytest.mark.parametrize(("chance", "text"), [(0.145, "15%"), (0.575, "58%"), (0.144, "14%")])
def test_half_a_per_cent_is_rounded_up(chance, text):
    assert percent(chance, whole=True) == text
