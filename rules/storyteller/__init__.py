"""Classic Storyteller (World of Darkness): the d10 pool and its complications."""

from rules.storyteller.complications import (
    Ruling,
    after_botch,
    margins,
    reduced_pools,
    retry_difficulty,
    team_result,
)
from rules.storyteller.house import EDITIONS, HouseRules
from rules.storyteller.odds import (
    ContestOdds,
    ExtendedOdds,
    PoolOdds,
    contest_odds,
    extended_odds,
    pool_odds,
    team_odds,
)
from rules.storyteller.pool import Die, Pool, Result, Roll, roll

__all__ = [
    "EDITIONS",
    "ContestOdds",
    "Die",
    "ExtendedOdds",
    "HouseRules",
    "Pool",
    "PoolOdds",
    "Result",
    "Roll",
    "Ruling",
    "after_botch",
    "contest_odds",
    "extended_odds",
    "margins",
    "pool_odds",
    "reduced_pools",
    "retry_difficulty",
    "roll",
    "team_odds",
    "team_result",
]
