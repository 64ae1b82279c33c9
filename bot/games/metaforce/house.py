"""List Metaforce's house rules."""

from bot.table.house import HouseRules, RuleOption
from rules import metaforce

HOUSE = HouseRules(
    key="check",  # The name that the rules are stored under, so it must never change.
    title="Metaforce",
    default=metaforce.HouseRules(),
    options=(
        RuleOption(
            name="stacking",
            description="Metaforce: several Complications add up, or only the highest counts",
        ),
        RuleOption(name="explode", description="Metaforce: a natural 12 adds another d12"),
    ),
)
