"""List Storyteller's editions and house rules, as options of `/table rules`.

Each `RuleOption` has the option's name and the description that Discord shows for it.
"""

from bot.table.house import Editions, HouseRules, RuleOption
from rules import storyteller

HOUSE = HouseRules(
    key="wod",
    title="Storyteller",
    default=storyteller.HouseRules(),
    editions=Editions(
        RuleOption("edition", "Storyteller: sets all of its rules at once"),
        storyteller.EDITIONS,
    ),
    options=(
        RuleOption("botch", "Storyteller: a 1 and no success; more 1s than successes; or never"),
        RuleOption(
            "specialty", "Storyteller: a 10 adds a die; a 10 counts twice; or one extra die"
        ),
        RuleOption(
            "multiple", "Storyteller: multiple actions lose dice, or split the smallest pool"
        ),
        RuleOption("ones_cancel", "Storyteller: each 1 cancels a success"),
        RuleOption("reroll_ones", "Storyteller: 1s on added dice cancel too"),
        RuleOption("difficulty", "Storyteller: the default difficulty", between=(2, 10)),
    ),
)
