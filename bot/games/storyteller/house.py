"""Storyteller's editions and house rules."""

from bot.table.house import Editions, HouseRules, Rule
from rules import storyteller

HOUSE = HouseRules(
    key="wod",
    title="Storyteller",
    default=storyteller.HouseRules(),
    editions=Editions(
        Rule("edition", "Storyteller: sets all of its rules at once"), storyteller.EDITIONS
    ),
    options=(
        Rule("botch", "Storyteller: a 1 and no success; more 1s than successes; or never"),
        Rule("specialty", "Storyteller: a 10 adds a die; a 10 counts twice; or one extra die"),
        Rule("multiple", "Storyteller: multiple actions lose dice, or split the smallest pool"),
        Rule("ones_cancel", "Storyteller: each 1 cancels a success"),
        Rule("reroll_ones", "Storyteller: 1s on added dice cancel too"),
        Rule("difficulty", "Storyteller: the default difficulty", between=(2, 10)),
    ),
)
