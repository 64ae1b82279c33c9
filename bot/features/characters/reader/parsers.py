"""Parse JSON and YAML into plain dicts and lists, losing no key.

The usual parsers keep only the last value of a repeated key. Here `{"Wits": 2, "Wits": 3}` becomes
`{"Wits": [2, 3]}`, so that the player can be asked which is meant.
"""

import json
from collections.abc import Iterable
from typing import Any

import yaml

from bot.table.refusal import Refusal

LONGEST_STRING = 2000
"""Longer strings are cut, to limit the later work. No real name or detail is nearly so long."""


def dict_with_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    """Make a dict in which a key that comes twice holds a list of both values."""
    values_by_key: dict[str, list[Any]] = {}
    for key, value in pairs:
        values_by_key.setdefault(str(key), []).append(value)
    fields: dict[str, Any] = {}
    for key, values in values_by_key.items():
        if len(values) == 1:
            fields[key] = values[0]
        else:
            fields[key] = values
    return fields


def _with_short_strings(value: Any) -> Any:
    if isinstance(value, str):
        return value[:LONGEST_STRING]
    if isinstance(value, list):
        return [_with_short_strings(item) for item in value]
    if isinstance(value, dict):
        return {key[:LONGEST_STRING]: _with_short_strings(item) for key, item in value.items()}
    return value


def parse_json(text: str) -> Any:
    """Parse JSON, or refuse with what is wrong with it."""
    try:
        # `strict=False` lets a string hold a raw line break or tab.
        parsed = json.loads(text, strict=False, object_pairs_hook=dict_with_repeats)
        return _with_short_strings(parsed)
    except json.JSONDecodeError as error:
        cause = f"is broken at line {error.lineno}, column {error.colno}"
    except (RecursionError, ValueError):
        cause = "is nested too deep, or holds a number that is too long"
    raise Refusal(f"That JSON {cause}. The sheet is unchanged.")


class _Loader(yaml.BaseLoader):
    """Loads only strings, lists and maps, and keeps every value of a repeated key."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        """Keep an `*alias` as a string. Expanding aliases lets a small file grow enormous."""
        if self.check_event(yaml.AliasEvent):
            alias = self.get_event()  # type: ignore[no-untyped-call]
            return yaml.ScalarNode(tag="", value=f"*{alias.anchor}")
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        return dict_with_repeats(self.construct_pairs(node, deep))


def parse_yaml(text: str) -> dict[str, Any] | None:
    """Parse a YAML map. Return None for any other text, which may still be a plain sheet."""
    try:
        parsed = _with_short_strings(yaml.load(text, _Loader))
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    if isinstance(parsed, dict):
        return parsed
    return None
