"""Work out what a character defends with: as declared, as usual, or again with fewer dice.

A *declared* defence is one of the actions that a fighter announced for the round. It is *free*
until it is used. Each defence in a round has a die fewer than the one before, so a `Guard` records
the fighter's defences so far. It has how many `times` they defended, the declared defences that
they have used, and the pools of their last declared and their last undeclared (typed) defence.
"""

from dataclasses import replace
from typing import NamedTuple

from bot.features.fights.trackers import fight_of
from bot.features.ratings.traits import ratings_of
from bot.games.storyteller.moves import action_text, declarations, pools
from bot.games.storyteller.moves.action_text import ActionUse, Modifiers
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.trackers.attacks import Guard, last_used_by
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.games.storyteller.trackers.turns import MAX_ACTIONS, TurnAction
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.games import by_trait_key, trait_key
from bot.table.rollers import UnableToRoll
from bot.table.table import Table
from bot.table.text import count
from bot.table.values import Person
from bot.table.view import View
from rules.storyteller import defending_again

DEFEND_MACRO = "defend"


class Defence(NamedTuple):
    """The pool that a target will roll, and any declared action that it uses."""

    prepared_pool: PreparedPool
    action: TurnAction | None
    guard: Guard | None
    """Their guard as it is once this defence has been rolled. Outside a fight there is none."""


def usual_defence(table: Table, who: Person) -> TypedPool | None:
    """Return the `defend` macro, or else a dodge from the sheet, or else the pool last used.

    A character who has no dots in Dodge dodges with Athletics, if the sheet has that.
    """
    ratings = ratings_of(table, who)
    macro = ratings.saved_macro_name(DEFEND_MACRO)
    if macro:
        return TypedPool(text=macro)
    traits = by_trait_key(ratings.traits)
    if "dexterity" not in traits:
        return last_used_by(table, who).defence
    has_dots_in_dodge = bool(traits.get("dodge"))
    if "athletics" in traits and not has_dots_in_dodge:
        return TypedPool(text="dexterity+athletics")
    return TypedPool(text="dexterity+dodge")


def guard_of(view: View, who: Person) -> Guard | None:
    """Return how the character has defended so far in this round, or None outside a fight."""
    fight = fight_of(view, who)
    if fight is None:
        return None
    guard = last_used_by(view, who).guard
    if guard and guard.fight == fight.id and guard.round == fight.round:
        return guard
    return Guard(fight=fight.id, round=fight.round)


def next_defence(table: Table, who: Person, typed: TypedPool | None = None) -> Defence | None:
    """Work out the next defence, and change nothing. Return None if no pool is known.

    A free declared defence comes first, then a repeat of a used one, and then an undeclared pool.
    `typed` is any pool that the player gave, with options such as Willpower.
    """
    guard = guard_of(table, who)
    no_options = TypedPool(text="")
    options = typed or no_options

    # Naming a used defence repeats it, even if another is still free.
    if guard and typed:
        named = _find_used_defence(table, who, guard, typed.text)
        if named:
            guard_with_named_pool = guard.but(declared_pool=named.action.reduced_pool)
            return _repeated_defence(table, who, guard_with_named_pool, named.modifiers, options)

    use = _find_free_defence(table, who, typed)
    if use:
        prepared = declarations.pool_of(table, who, use, options)
        return Defence(prepared, use.action, _guard_after_declared(guard, use.action))

    if guard and guard.declared_pool and typed is None:
        return _repeated_defence(table, who, guard, action_text.no_modifiers(), options)
    if guard and typed:
        limited_guard = _limited_by_matching_defence(table, who, guard, typed)
        return _undeclared_defence(table, who, limited_guard, typed)
    return _undeclared_defence(table, who, guard, typed)


def _limited_by_matching_defence(
    table: Table, who: Person, guard: Guard, typed: TypedPool
) -> Guard:
    """If the typed pool has the traits of a used defence, make that defence's pool its limit."""
    ratings = ratings_of(table, who, VOCABULARY)
    with_same_traits = action_text.actions_with_pool(typed.text, guard.used, ratings)
    if with_same_traits:
        return guard.but(declared_pool=with_same_traits[0].reduced_pool)
    return guard


def _find_used_defence(table: Table, who: Person, guard: Guard, text: str) -> ActionUse | None:
    """Find the used defence that the text names, with what is typed beside it, such as `+1`."""
    if not guard.used:
        return None
    ratings = ratings_of(table, who, VOCABULARY)
    free_defences = declarations.free_actions(table, who, defences=True)
    retyped = action_text.find_retyped_action(text, [*free_defences, *guard.used], ratings)
    if retyped:  # The text is a defence's name and then its pool, as declared: `dodge dex+dodge`.
        # A defence may be declared twice. The free one is listed first, so that it is not repeated.
        is_free = any(retyped.action is action for action in free_defences)
        return None if is_free else retyped

    name_match = declarations.used_action_named_in(table, who, text)
    if name_match is None:
        return None
    name, modifiers = name_match
    for action in guard.used:
        if trait_key(action.name) == trait_key(name):
            return ActionUse(action, modifiers, text)
    return None


def _repeated_defence(
    table: Table, who: Person, guard: Guard, modifiers: Modifiers, options: TypedPool
) -> Defence:
    """Defend again with `guard.declared_pool`, less a die for each earlier defence."""
    assert guard.declared_pool
    prepared = declarations.with_modifiers(table, who, guard.declared_pool, modifiers, options)
    return _after_earlier_defences(who, prepared, guard.but(typed_pool=None))


def _find_free_defence(table: Table, who: Person, typed: TypedPool | None) -> ActionUse | None:
    """Find the declared action that the typed pool means.

    With no typed pool, take the free defence, and ask which if several have different names.
    """
    if typed:
        return declarations.find_action(table, who, typed.text, is_defence=True)
    free_defences = declarations.free_actions(table, who, defences=True)
    if not free_defences:
        return None
    if len(declarations.first_of_each_name(free_defences)) > 1:
        raise WhichAction(free_defences)
    return action_text.use_as_declared(free_defences[0])


def _guard_after_declared(guard: Guard | None, action: TurnAction) -> Guard | None:
    """Return the guard after a declared defence.

    It has a reduced pool of its own, so the count of defences starts again from it, at 1.
    Later defences start from the pool as it was declared, without Willpower or typed modifiers.
    """
    if guard is None:
        return None
    pool = action.reduced_pool.without_willpower()
    used = (action.but(reduced_pool=pool), *guard.used)
    return guard.but(times=1, typed_pool=None, declared_pool=pool, used=used[:MAX_ACTIONS])


def _undeclared_defence(
    table: Table, who: Person, guard: Guard | None, typed: TypedPool | None
) -> Defence | None:
    """Defend with the typed pool, or else the one last typed this round, or else the usual one."""
    pool = typed
    if pool is None and guard:
        pool = guard.typed_pool
    if pool is None:
        pool = usual_defence(table, who)
    if pool is None:
        return None

    prepared = pools.prepare(table, who, pool)
    if typed is None:  # Willpower is spent only when it is asked for anew.
        prepared = prepared.without_willpower()
    if guard is None:
        return Defence(prepared, action=None, guard=None)
    if guard.declared_pool:  # It may have no more dice than the defence that was declared.
        declared_with_current_wounds = pools.with_wounds(table, who, guard.declared_pool)
        most_dice = declared_with_current_wounds.pool.dice
        excess_dice = max(0, prepared.pool.dice - most_dice)
        prepared = _take_dice_off(prepared, excess_dice, reason="for several actions")
    return _after_earlier_defences(who, prepared, guard.but(typed_pool=pool))


def _after_earlier_defences(who: Person, prepared: PreparedPool, guard: Guard) -> Defence:
    """Take a die off for each earlier defence in the round, and count this one."""
    dice_left = defending_again(prepared.pool.dice, guard.times)
    if not dice_left:
        raise UnableToRoll(
            f"{who} has defended {count(guard.times, 'time')}, and has no dice left."
        )
    dice_lost = prepared.pool.dice - dice_left
    prepared = _take_dice_off(prepared, dice_lost, reason="defending again")
    return Defence(prepared, action=None, guard=guard.but(times=guard.times + 1))


def _take_dice_off(prepared: PreparedPool, dice: int, *, reason: str) -> PreparedPool:
    """Make the pool smaller, and add that to its breakdown, as in "6 − 1 defending again"."""
    if not dice:
        return prepared
    base = prepared.sum_so_far
    pool = replace(prepared.pool, dice=prepared.pool.dice - dice)
    return prepared.but(pool=pool, breakdown=f"{base} − {dice} {reason}")
