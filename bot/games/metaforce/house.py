"""Metaforce's house rules."""

from bot.table.house import HouseRules, Rule
from rules import metaforce

HOUSE = HouseRules(
    key="check",
    title="Metaforce",
    default=metaforce.HouseRules(),
    options=(
        Rule("stacking", "Metaforce: several Complications add up, or only the highest counts"),
        Rule("explode", "Metaforce: a natural 12 adds another d12"),
    ),
)
