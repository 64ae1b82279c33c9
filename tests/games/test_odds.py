import pytest

pytestmark = pytest.mark.in_memory


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("wod pool:2", "Success 65%\nFailure 26% · Botch 9%"),
        ("wod pool:1 willpower:True", "Success 100%"),
        ("wod pool:5 specialty:True", "the error is under 1e-13"),
        ("extended pool:1 goal:3", "before a botch: 57.9%\nA botch comes first: 42.1%\nExpect 5.0"),
        ("extended pool:1 goal:1 max_rolls:2", "Out of rolls after 2: 16%"),
        ("extended pool:1 goal:5 max_rolls:2", "before a botch: 0%"),
        ("resisted pool:1 against:1@9", "Win 40% · Tie 50% · Lose 10%"),
        ("resisted pool:1 against:1@9 goal:1", "Win 80% · Lose 20%\nFirst to 1: expect 2.0 rounds"),
        ("teamwork pools:1 1", "Success 65%\nFailure 16% · Botch 19%"),
        ("multiple pools:4 4", "All succeed: 32.5%"),
        ("heist dots:1 outcomes:2", "Best die\nSuccess 30.6% · Partial 44.4% · Fail 25%"),
        ("heist dots:0", "Fail 75%"),
        ("check bonus:4 target:11 proficient:True", "Meets target 11: 75%"),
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
    assert "Success 20%\nFailure 80% · Botch 0%" in await ana("/odds wod pool:1")
    await gm("/complication add name:Fatigue")
    assert "Normal → Disadvantage" in await ana("/odds check bonus:0")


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
