"""A name with an amount is spelt the same way wherever one is typed."""

import pytest

from bot.table.typed import read_amount, split_signed

SPELLINGS = ["{} {}", "{}: {}", "{}{}", "{} = {}", "{} ({})", "{1} {0}", "{}　{}"]


@pytest.mark.parametrize(
    ("typed", "name", "number"),
    [
        ("blood", "blood", ""),
        ("2", "", "2"),
        ("2blood", "blood", "2"),
        ("blood x2", "blood", "2"),
        ("2x blood", "blood", "2"),
        ("2 XP", "XP", "2"),
        ("Blood − 2", "Blood", "-2"),
        ("2 points of blood", "blood", "2"),
        ("2 blood points", "blood", "2"),
        ("blood 2 points", "blood", "2"),
        ("2 hit points", "hit points", "2"),
        ("Zone 5", "Zone 5", ""),
        ("Zone 5 +2", "Zone 5", "+2"),
        ("2 zone 5", "zone 5", "2"),
        ("3rd Legion", "3rd Legion", ""),
        ("3rd Legion 2", "3rd Legion", "2"),
    ],
)
def test_a_name_and_its_number(typed, name, number):
    assert read_amount(typed, ["Zone 5", "Hit Points"], "point") == (name, number)


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("dex +2 str +1", ["dex +2", "str +1"]),
        ("+2 dex -1 str", ["+2 dex", "-1 str"]),
        ("dex + 2; Crinos and str +1", ["dex +2", "Crinos", "str +1"]),
        ("XP +1 Blood -2 points", ["XP +1", "Blood -2 points"]),
    ],
)
def test_a_list(typed, items):
    assert split_signed(typed) == items


@pytest.mark.parametrize("spelling", SPELLINGS)
async def test_every_option_takes_every_spelling(gm, ana, spelling):
    await ana("/character set traits:Wits 2, Blood 9/9")
    await gm("/clock new name:Alarm segments:8")

    boosted = await ana(
        "/boost", traits=spelling.format("wits", "+2"), cost=spelling.format("blood", 2)
    )
    assert "Wits 2 → 4" in boosted and "Blood 9/9 → 7/9" in boosted
    assert "Blood 7 → 5/9" in await gm("/wrapup", changes=spelling.format("Blood", "-2"))
    assert "Cover 2" in await gm("/complication add", name=spelling.format("cover", 2))
    draft = await gm("/clock turn")
    assert "0/8 → 2/8" in await gm.choose(draft, "Change", moves=spelling.format("Alarm", 2))
    heist = await ana("/heist roll dots:1")
    priced = await gm.choose(heist, "Bargain", ticks=spelling.format("Alarm", 2))
    assert "2 ticks on Alarm" in priced


async def test_a_plus_joins_two_costs(ana):
    await ana("/character set traits:Wits 2, Blood 9/9, Willpower 3/3")
    paid = await ana("/boost traits:wits +1 cost:2 blood + 1 willpower")
    assert "9/9 → 7/9" in paid and "3/3 → 2/3" in paid
