"""Keepers in the Dark: one roll, several Outcomes, and what the crew can do about the odds."""

from rules.keepers.character import (
    ATTRIBUTES,
    STRESS_BOXES,
    Peril,
    Push,
    assist_cost,
    push,
    take_stress,
)
from rules.keepers.odds import crit_odds, outcome_odds
from rules.keepers.outcomes import (
    Die,
    HouseRules,
    Kind,
    Result,
    Source,
    can_improve,
    crits,
    improved,
    place,
    pool_size,
    result_of,
    roll,
    segments,
    starting_effect,
)

__all__ = [
    "ATTRIBUTES",
    "STRESS_BOXES",
    "Die",
    "HouseRules",
    "Kind",
    "Peril",
    "Push",
    "Result",
    "Source",
    "assist_cost",
    "can_improve",
    "crit_odds",
    "crits",
    "improved",
    "outcome_odds",
    "place",
    "pool_size",
    "push",
    "result_of",
    "roll",
    "segments",
    "starting_effect",
    "take_stress",
]
