from bot.table.house import HouseRules, Rule
from tests.pig.rules import PigRules

HOUSE = HouseRules(
    key="pig",
    title="Pig",
    default=PigRules(),
    options=(Rule("bust", "Pig: the face that loses the pot", between=(1, 6)),),
)
