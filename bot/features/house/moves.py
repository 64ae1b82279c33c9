"""Show and set the house rules.

Each `game` here declares one game's rules, and `game.at(table)` returns the values that this table
plays by. One `House` tracker stores them all, with a field for each game's rules and its edition.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.table.house import House, HouseRules, as_typed
from bot.table.table import Table
from bot.table.text import join_words


def show(table: Table, games: Sequence[HouseRules[Any]]) -> None:
    """List every game's house rules for the actor, for `/table rules` with no option."""
    table.to_actor.verdict("The house rules of this table")
    for game in games:
        heading = f"\n**{game.title}**"
        if game.editions:
            heading += f" ({game.edition_at(table)})"
        table.to_actor.change(heading)
        value_texts = as_typed(game.at(table))  # such as "yes" for True
        for rule, value in value_texts.items():
            table.to_actor.change(f"`{rule}`: {value}")


def set_rules(table: Table, house_class: type[House], given_values: Mapping[str, Any]) -> None:
    """Set house rules, from the values that were given for the options of `/table rules`.

    An edition sets all of its game's rules. A single rule that was given too overrides the edition.
    """
    table.require_or_become_gm("change the house rules")
    new_fields: dict[str, Any] = {}
    chosen_editions = []
    changes = []
    for game in house_class.games:
        old_rules = game.at(table)
        base_rules = old_rules
        if game.editions:
            # The command's option and the field of `House` have the same name.
            edition_field = game.editions.option.name
            edition = given_values.get(edition_field)
            if edition:
                new_fields[edition_field] = edition
                base_rules = game.editions.rules[edition]
                chosen_editions.append(edition)

        given_rules = _given_rules_of(game, given_values)
        new_rules = replace(base_rules, **given_rules)
        new_fields[game.key] = new_rules
        changes += _describe_changes(old_rules, new_rules, given_rules)

    default_house = house_class()
    house = table.stored_or(default_house)
    table.put(house.but(**new_fields))

    if chosen_editions:
        editions = join_words(chosen_editions)
        table.say.verdict(f"{table.me} set the house rules to the {editions} edition.")
    else:
        table.say.verdict(f"{table.me} set the house rules.")
    for change in changes:
        table.say.change(change)


def _given_rules_of(game: HouseRules[Any], given_values: Mapping[str, Any]) -> dict[str, Any]:
    """Pick out the values that are for this game's rules."""
    given_rules = {}
    for rule in game.options:
        if rule.name in given_values:
            given_rules[rule.name] = given_values[rule.name]
    return given_rules


def _describe_changes(
    old_rules: object, new_rules: object, given_rules: Collection[str]
) -> list[str]:
    """Write a row for each rule that has changed, or that was given with its old value."""
    old_values = as_typed(old_rules)
    rows = []
    for rule, new_value in as_typed(new_rules).items():
        old_value = old_values[rule]
        if new_value != old_value or rule in given_rules:
            rows.append(f"`{rule}`: {old_value} → {new_value}")
    return rows
