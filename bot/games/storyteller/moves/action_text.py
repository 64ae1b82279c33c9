"""Find the declared action that a typed pool means, and read the modifiers typed with it.

A fighter who declared `shoot dex+firearms` may later type `shoot`, `shoot+1`, `dex+firearms` or the
whole declaration. An action's `text` is its pool, and a sum's `names` are its traits and macros.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.features.ratings.traits import Ratings, Sum, split_dice_and_note
from bot.games.storyteller.moves.pool_text import (
    Extras,
    keys_named_in,
    number_in,
    read_sum,
    sum_of,
    text_for_reuse,
    traits_in,
)
from bot.games.storyteller.trackers.turns import TurnAction
from bot.games.storyteller.vocabulary import ATTRIBUTES
from bot.table.games import by_trait_key, trait_key
from bot.table.refusal import Refusal
from bot.table.text import fold, quote

ATTRIBUTE_KEYS = {trait_key(attribute) for attribute in ATTRIBUTES}


class Modifiers(NamedTuple):
    """What was typed beside an action: more or fewer dice, and extras such as `wp` or `@8`."""

    dice: int
    extras: Extras
    names: tuple[str, ...] = ()
    """The traits, macros and actions in the whole text."""


def no_modifiers() -> Modifiers:
    return Modifiers(dice=0, extras=Extras())


class ActionUse(NamedTuple):
    """A declared action that a roll takes, with any changes that were typed for this roll."""

    action: TurnAction
    modifiers: Modifiers
    text: str
    """Its whole pool, as it would be typed with no declaration."""


def use_as_declared(action: TurnAction) -> ActionUse:
    return ActionUse(action, no_modifiers(), action.text)


def use_by_name(action: TurnAction, text: str, modifiers: Modifiers, ratings: Ratings) -> ActionUse:
    """Use an action that the text names, as in `shoot+1`, and add the modifiers to its pool.

    An action that is declared as `pistol+1` takes the name of its macro, `pistol`.
    """
    if modifiers == no_modifiers():
        return use_as_declared(action)
    declared_sum = sum_of(action.text, ratings)
    macro_of_same_name = ratings.saved_macro_name(action.name)
    is_named_after_its_macro = macro_of_same_name in declared_sum.names
    if modifiers.dice and is_named_after_its_macro:
        # Whoever declared `pistol+1`, and types that again, means one more die and not two.
        return use_by_pool(action, text, ratings)
    modifiers = _with_potence_once(modifiers, declared_sum, ratings)
    whole_text = text_for_reuse(
        action.text, ratings, more_dice=modifiers.dice, new_extras=modifiers.extras
    )
    return ActionUse(action, modifiers, whole_text)


def use_by_pool(action: TurnAction, text: str, ratings: Ratings) -> ActionUse:
    """Use an action, with the text as its whole pool. That may differ from the declared pool.

    A text with no number keeps the declared number: after declaring `pistol-2`, typing `pistol`
    rolls `pistol-2`.
    """
    typed_sum, extras = read_sum(text, ratings)
    declared_sum = sum_of(action.text, ratings)
    pool_size = typed_sum.total
    both_have_names = bool(typed_sum.names and declared_sum.names)  # Neither is just numbers.
    whole_text = text
    if both_have_names and number_in(text, ratings) == 0:
        declared_number = number_in(action.text, ratings)  # The -2 of `pistol-2`.
        if declared_number:
            pool_size += declared_number
            whole_text = text_for_reuse(text, ratings, more_dice=declared_number)
    more_dice = pool_size - declared_sum.total
    modifiers = Modifiers(dice=more_dice, extras=extras, names=typed_sum.names)
    modifiers = _with_potence_once(modifiers, declared_sum, ratings)
    return ActionUse(action, modifiers, whole_text)


def _with_potence_once(modifiers: Modifiers, declared_sum: Sum, ratings: Ratings) -> Modifiers:
    """Take typed Potence out of the modifiers if the action's pool has it already.

    Potence, a vampire's supernatural strength, is added unasked to a pool that has Strength and
    does not name Potence. So typing it would count it twice.
    """
    declared_traits = traits_in(declared_sum, ratings)
    was_added_unasked = "strength" in declared_traits and "potence" not in declared_traits
    is_potence_typed = any(trait_key(name) == "potence" for name in modifiers.names)
    if was_added_unasked and is_potence_typed:
        potence = by_trait_key(ratings.traits).get("potence", 0)
        return modifiers._replace(dice=modifiers.dice - potence)
    return modifiers


def find_action_name(
    text: str, action_names: Sequence[str], ratings: Ratings
) -> tuple[str, Modifiers] | None:
    """Split text such as `shoot+1` into an action's name and its modifiers, or return None."""
    text, _note = split_dice_and_note(text)
    for name in action_names:
        if fold(name) == fold(text):
            return name, no_modifiers()

    try:
        typed_sum, extras = read_sum(text, _with_actions_as_macros(ratings, action_names))
    except Refusal:
        # An action hides a macro or a trait of the same name, which may be what the text means.
        is_ordinary_pool = _sum_or_none(text, ratings) is not None
        if is_ordinary_pool:
            return None
        raise

    names_in_text = [name for name in typed_sum.names if name in action_names]
    has_attribute = any(key in ATTRIBUTE_KEYS for key in keys_named_in(typed_sum))
    if has_attribute:
        # In `wits+dodge`, Dodge is the Ability, whatever the actions are called.
        names_in_text = [name for name in names_in_text if not _is_trait(name, ratings)]
    if len(names_in_text) > 1:
        raise Refusal(f"{quote(text)} names more than one declared action. Roll one at a time.")
    if not names_in_text:
        return None
    # The action itself counted as 0 dice, so the total is only what was typed beside it.
    modifiers = Modifiers(dice=typed_sum.total, extras=extras, names=typed_sum.names)
    return names_in_text[0], modifiers


def _with_actions_as_macros(ratings: Ratings, action_names: Sequence[str]) -> Ratings:
    """Add each action's name as a macro of 0 dice, so that `shoot+1` adds up to its modifier, 1."""
    action_keys = {trait_key(name) for name in action_names}
    macros = {}
    for name, roll in ratings.macros.items():
        if trait_key(name) not in action_keys:
            macros[name] = roll
    for name in action_names:
        macros[name] = "0"
    return replace(ratings, macros=macros)


def _is_trait(name: str, ratings: Ratings) -> bool:
    """Whether the name is a trait on the sheet, or a usual one that the sheet leaves out."""
    return bool(ratings.matching(name) or ratings.matching_off_sheet(name))


def find_retyped_action(
    text: str, actions: Sequence[TurnAction], ratings: Ratings
) -> ActionUse | None:
    """Find the action that is typed as it was declared: its name, and then its pool."""
    text, _note = split_dice_and_note(text)
    for action in actions:
        pool = _text_after_name(text, action.name)
        if pool is None:
            continue
        typed_sum = _sum_or_none(pool, ratings)
        is_modifier = pool.startswith(("+", "-"))  # As in `shoot +1`.
        if typed_sum is None or is_modifier:
            continue
        has_declared_traits = bool(actions_with_pool(pool, [action], ratings))
        # A pool of plain numbers, as in `shoot 7`, has no traits to compare.
        if has_declared_traits or typed_sum == _sum_or_none(action.text, ratings):
            return use_by_pool(action, pool, ratings)
    return None


def _text_after_name(text: str, name: str) -> str | None:
    """Return the `7` of `shoot 7` or `shoot: 7`, or None if `name` does not start the text."""
    for separator in (" ", ":"):
        prefix = name + separator
        if text[: len(prefix)].casefold() == prefix.casefold():
            return text[len(prefix) :].strip()
    return None


def actions_with_pool(
    text: str, actions: Sequence[TurnAction], ratings: Ratings
) -> list[TurnAction]:
    """List the actions that have exactly the text's traits.

    If there are none, list those that have two or more traits, all of which are in the text. So
    `dex+firearms+celerity` finds an action declared as `dex+firearms`.
    """
    typed_sum = _sum_or_none(text, ratings)
    if typed_sum is None:
        return []
    typed_traits = traits_in(typed_sum, ratings)

    exact_matches = []
    partial_matches = []
    for action in actions:
        declared_sum = _sum_or_none(action.text, ratings)
        if declared_sum is None or _have_different_macros(typed_sum, declared_sum, ratings):
            continue
        declared_traits = traits_in(declared_sum, ratings)
        if not declared_traits:  # A pool of plain numbers matches only by having the same macros.
            if declared_sum.names and declared_sum.names == typed_sum.names:
                exact_matches.append(action)
        elif declared_traits == typed_traits:
            exact_matches.append(action)
        elif len(declared_traits) > 1 and declared_traits.issubset(typed_traits):
            partial_matches.append(action)

    if exact_matches:
        return exact_matches
    return partial_matches


def _have_different_macros(first: Sum, second: Sum, ratings: Ratings) -> bool:
    """Whether both sums have macros, and none in common.

    That tells a knife from a sword, though both roll the same traits.
    """
    first_macros = {name for name in first.names if name in ratings.macros}
    second_macros = {name for name in second.names if name in ratings.macros}
    if not first_macros or not second_macros:
        return False
    return first_macros.isdisjoint(second_macros)


def _sum_or_none(text: str, ratings: Ratings) -> Sum | None:
    """Add up a pool's text, or return None if it cannot be read."""
    try:
        return sum_of(text, ratings)
    except Refusal:
        return None
