"""List the house rules of Keepers in the Dark.

A Setup is a helper's roll that improves an Outcome, which is one goal or consequence of a roll.
An Outcome can be improved only once, unless the rule `setups` lets a Setup come on top.
"""

from bot.table.house import HouseRules, RuleOption
from rules import keepers

HOUSE = HouseRules(
    key="heist",  # The rules are stored under this name.
    title="Keepers in the Dark",
    default=keepers.HouseRules(),
    options=(
        RuleOption("setups", "Keepers: whether a Setup may stack on an Outcome's one improvement"),
    ),
)
