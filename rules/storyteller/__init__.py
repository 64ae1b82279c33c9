"""Classic Storyteller (World of Darkness): the d10 pool and its complications."""

from rules.storyteller.attack import after_soak, attack_odds, damage_pool, soak_pool, soaks
from rules.storyteller.complications import (
    Ruling,
    after_botch,
    margins,
    reduced_pools,
    retry_difficulty,
    team_result,
)
from rules.storyteller.health import HEALTH_LEVELS, Damage, Wounds, healed, wounded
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
    "HEALTH_LEVELS",
    "ContestOdds",
    "Damage",
    "Die",
    "ExtendedOdds",
    "HouseRules",
    "Pool",
    "PoolOdds",
    "Result",
    "Roll",
    "Ruling",
    "Wounds",
    "after_botch",
    "after_soak",
    "attack_odds",
    "contest_odds",
    "damage_pool",
    "extended_odds",
    "healed",
    "margins",
    "pool_odds",
    "reduced_pools",
    "retry_difficulty",
    "roll",
    "soak_pool",
    "soaks",
    "team_odds",
    "team_result",
    "wounded",
]
