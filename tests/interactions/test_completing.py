"""After any edit, Discord sends the label that was picked in place of its value."""

import re

import pytest

from tests.support.dice import Always
from tests.support.keyboard import STRING

SETTING = [
    "/character new name:Vex",
    "/character set traits:Dexterity 7, Self-Control 8, Animal Ken 6, Grasp 2",
    "/macro set name:jab roll:9",
    "/npc add name:Wolf",
    "/track name:Luck max:9",
    "/clock new name:Alarm (east) segments:24 group:Town",
    "/clock new name:Doom visibility:hidden segments:24",
    "/extended start name:Rite, the goal:500",
    "/resisted start name:Chase npc:Guard goal:500",
    "/teamwork start name:Lift",
    "/teamwork roll name:Lift pool:1 character:Ana",
    "/wod pool:1 task:Lock",
    '/complication add name:"Zone 5"',
    '/complication add name:Cover character:"Ben"',
    "/contingency set complication:Cover value:3 metaphor:Sniper",
    "/heist roll dots:1 character:Ana",
]
# What an option is given while another of its command is being tried.
USUAL = {"pool": "3", "pools": "9 9", "dice": "2", "bonus": "1", "against": "3", "metaphor": "M"}
MORE = {
    "character set": {"traits": "Wits 1"},
    "clock edit": {"colour": "red"},
    "resisted start": {"npc": "Rat"},
    "heist roll": {"dots": 1},
    "macro set": {"roll": "2"},
    "attack": {"pool": "3", "damage": "2", "kind": "lethal"},
    "odds attack": {"pool": "3", "damage": "2", "kind": "lethal"},
    "check": {"against": "Guard"},
    "odds check": {"against": "Guard"},
}
# These depend on the state of play, and say nothing about how the label was read.
NO_MISREADING = (
    "is between",
    "Ana and Ben have no tracks",
    "is in Homid already",
    "What does Animal Ken roll?",
    "opens a blank sheet",
    "changes no trait that Vex has",
    "A boost changes a trait",
    "cannot attack themselves",
    "no wounds to heal",
    "has no dice. Add some",
    "leaves a roll with no dice",
    "has no macro called “jab”",
    "has no tracks",
    "cannot be attempted",
    "has already rolled",
    "already has an open roll",
    "has no sheet",
    "on both sides",
    "Say which with",
    "and not on",
    "no such Contingency",
    "no Complication on",
    "Give `dots`",
    "names another clock",
)


@pytest.mark.slow
async def test_every_label_that_is_offered_is_taken_as_its_value(game, gm, ben):
    game.dice.then = Always(2)
    await ben("/roll dice:d6")
    for typed in SETTING:
        assert not (await gm(typed)).refused

    async def submit(name, options):
        """Leaves the table as it was."""
        before = await game.revision()
        answer = await gm.slash(name, options)
        if await game.revision() > before and not answer.form:  # A form leaves nothing to undo.
            await gm("/undo")
        return answer

    tried, misread = 0, {}
    for name, command in game.commands().items():
        options = command.get("options", ())
        needed = {}
        for option in (each for each in options if each.get("required")):
            needed[option["name"]] = await usual(gm, name, option, needed)
        needed |= MORE.get(name, {})
        for field in (each["name"] for each in options if each.get("autocomplete")):
            others = {key: value for key, value in needed.items() if key != field}
            start = "9, " if field == "pools" else ""
            for value, label in (await gm.complete(name, field, start, **others)).items():
                if value == start.strip():
                    continue  # what was typed so far
                by_label, by_value = [
                    await submit(name, others | {field: x}) for x in (label, value)
                ]
                assert re.sub(r"#S?\d+", "", by_label.text) == re.sub(r"#S?\d+", "", by_value.text)
                if by_label.refused and not any(x in by_label for x in NO_MISREADING):
                    misread[name, field] = label, by_label.text
                tried += not by_label.refused
    assert not misread, "\n".join(map(str, misread.items()))
    assert tried > 250


async def usual(gm, name, option, given):
    if option["name"] in USUAL:
        return USUAL[option["name"]]
    if option.get("autocomplete"):
        return next(iter(await gm.complete(name, option["name"], **given)))
    if "choices" in option:
        return option["choices"][0]["value"]
    return "New" if option["type"] == STRING else 1


async def test_a_label_can_be_edited(ana):
    await ana("/character set traits:Dexterity 3, Brawl 2")
    label = (await ana.complete("wod", "pool", "dex"))["Dexterity"]
    assert "\nDexterity 3 + Brawl 2 ·" in await ana("/wod", pool=f"{label}+brawl", dice=[6] * 5)
    label = (await ana.complete("check", "complications", "cov"))["Cover"]
    check = await ana("/check bonus:0", complications=f"{label} 2, moving")
    assert "from Cover 2 and Moving Target 1" in check
    assert "Cover, Fatigue" in await ana.complete("check", "complications", f"{label}, fat")


async def test_toward_offers_the_extended_actions_that_have_no_team(gm):
    await gm("/extended start name:Dig goal:9")
    await gm("/extended start name:Climb goal:9")
    await gm("/teamwork start name:Diggers toward:Dig")
    assert list(await gm.complete("teamwork start", "toward")) == ["Climb"]
