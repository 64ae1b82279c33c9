"""`rules` is a public interface: names are added to it, and never taken away."""

import inspect
from typing import get_args, get_type_hints

import pytest

import rules
from rules import blades, clocks, keepers, metaforce, notation, storyteller

RELEASED = {
    rules: "Dice RuleError",
    blades: "Grade Roll roll",
    clocks: "tick",
    notation: "evaluate parse render",
    storyteller: "EDITIONS HouseRules Pool Result Roll Ruling after_botch contest_odds "
    "extended_odds margins pool_odds reduced_pools retry_difficulty roll team_odds team_result",
    keepers: "ATTRIBUTES STRESS_BOXES Die HouseRules Kind Peril Result Source assist_cost "
    "can_improve crit_odds crits improved outcome_odds place pool_size push result_of roll "
    "segments starting_effect take_stress",
    metaforce: "TYPES Check HouseRules MetaDie Mode Roll check_odds combined_stages ladder "
    "range_stages roll",
}


@pytest.fixture(params=RELEASED, ids=lambda module: module.__name__)
def module(request):
    return request.param


def test_every_released_name_is_still_there(module):
    assert set(RELEASED[module].split()) <= set(module.__all__)
    assert all(hasattr(module, name) for name in module.__all__)


def types_in(hint):
    return {hint}.union(*map(types_in, get_args(hint)))


def test_what_a_public_function_returns_is_public_too(module):
    public = [getattr(module, name) for name in module.__all__]
    for function in public:
        if inspect.isfunction(inspect.unwrap(function)):
            for returned in types_in(get_type_hints(function)["return"]):
                if getattr(returned, "__module__", "").startswith("rules"):
                    assert returned in public, f"{function.__name__} returns {returned}"
