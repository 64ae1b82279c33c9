"""What the manual shows of `rules` keeps working from release to release."""

import inspect
import json
from typing import get_args, get_type_hints

import pytest

from tests.support.public_names import public_modules, signatures
from tests.support.released import FOLDER

IN_THE_MANUAL = [f"rules.storyteller.{name}" for name in ("EDITIONS", "Pool", "pool_odds", "roll")]


@pytest.fixture(params=public_modules(), ids=lambda module: module.__name__)
def module(request):
    return request.param


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*-rules.json")), ids=lambda file: file.name)
def test_each_name_in_the_manual_still_takes_what_it_took(file):
    present = signatures()
    in_release = json.loads(file.read_text("utf-8"))
    for name in IN_THE_MANUAL:
        released = in_release[name]
        now = present[name]
        assert set(released.get("members", ())) <= set(now.get("members", ())), name
        was, is_now = released.get("parameters", []), now.get("parameters", [])
        assert set(was) <= {*is_now, *(each.rstrip("=") for each in is_now)}, name
        assert all(each.endswith("=") for each in set(is_now) - set(was)), name
        assert in_order(is_now)[: len(in_order(was))] == in_order(was), name


def in_order(parameters):
    return [each.rstrip("=") for each in parameters if not each.startswith("*")]


def types_in(hint):
    return {hint}.union(*map(types_in, get_args(hint)))


def test_what_a_public_function_returns_is_public_too(module):
    public = [getattr(module, name) for name in module.__all__]
    for function in public:
        if inspect.isfunction(inspect.unwrap(function)):
            for returned in types_in(get_type_hints(function)["return"]):
                if getattr(returned, "__module__", "").startswith("rules"):
                    assert returned in public, f"{function.__name__} returns {returned}"
