"""Metaforce, as its wiki stood in October 2024: checks, Complications and Contingency."""

from rules._meta_dice import MetaDie
from rules.metaforce.check import Check, CheckOdds, HouseRules, Mode, Roll, check_odds, ladder, roll
from rules.metaforce.complications import TYPES, combined_stages, range_stages

__all__ = [
    "TYPES",
    "Check",
    "CheckOdds",
    "HouseRules",
    "MetaDie",
    "Mode",
    "Roll",
    "check_odds",
    "combined_stages",
    "ladder",
    "range_stages",
    "roll",
]
