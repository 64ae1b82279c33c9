"""Work out what a character defends with: as declared, as usual, or again with fewer dice."""

from dataclasses import replace
from typing import NamedTuple

from bot.features.fights.trackers import fight_of
from bot.features.ratings.traits import ratings_of
from bot.games.storyteller.moves import declarations, pools
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.trackers.attacks import Guard, habits_of
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.games.storyteller.trackers.turns import TurnAction
from bot.table.games import keyed
from bot.table.rollers import Unable
from bot.table.table import Table
from bot.table.text import count
from bot.table.values import Person
from bot.table.view import View
from rules.storyteller import defending_again

MACRO = "defend"


class Defence(NamedTuple):
    """A defence is the pool that a target will roll, and any declared action that it uses."""

    declared: Declared
    action: TurnAction | None
    guard: Guard | None
    """Their guard as it is once this defence has been rolled. Outside a fight there is none."""


def usual_defence(table: Table, who: Person) -> Typed | None:
    """Return the `defend` macro, or else a dodge from the sheet, or else the remembered pool."""
    ratings = ratings_of(table, who)
    if macro := ratings.macro(MACRO):
        return Typed(text=macro)
    if "dexterity" not in (rated := keyed(ratings.traits)):
        return habits_of(table, who).defence
    has_only_athletics = "athletics" in rated and not rated.get("dodge")
    return Typed(text=f"dexterity+{'athletics' if has_only_athletics else 'dodge'}")


def guard_of(view: View, who: Person) -> Guard | None:
    """Return how the character has defended in this round, or None outside a fight."""
    if (fight := fight_of(view, who)) is None:
        return None
    last = habits_of(view, who).guard
    is_current = last and (last.fight, last.round) == (fight.id, fight.round)
    return last if is_current else Guard(fight=fight.id, round=fight.round)


def next_defence(table: Table, who: Person, given: Typed | None = None) -> Defence | None:
    """Work out the next defence, and change nothing. Return None if no pool is known."""
    guard = guard_of(table, who)
    reduced, options = guard.reduced if guard else None, given or Typed(text="")
    goes_on = reduced and (given is None or declarations.is_used(table, who, given.text))
    if action := _declared(table, who, given):
        declared = declarations.pool_of(table, who, action, options)
        guard = guard and guard.but(times=1, typed=None, reduced=declared.without_willpower())
        return Defence(declared, action, guard)
    if reduced and goes_on:
        pool = replace(reduced.pool, difficulty=options.difficulty or reduced.pool.difficulty)
        declared = pools.with_wounds(table, who, reduced.but(pool=pool))
        declared, typed = declared.with_willpower(options.willpower), None
    elif typed := given or (guard and guard.typed) or usual_defence(table, who):
        declared = pools.declare(table, who, typed)
        declared = declared if given else declared.without_willpower()
        if reduced:
            over = declared.pool.dice - pools.with_wounds(table, who, reduced).pool.dice
            declared = _fewer(declared, max(0, over), "for several actions")
    else:
        return None
    if guard is None:
        return Defence(declared, None, None)
    if not (dice := defending_again(declared.pool.dice, guard.times)):
        raise Unable(f"{who} has defended {count(guard.times, 'time')}, and has no dice left.")
    declared = _fewer(declared, declared.pool.dice - dice, "defending again")
    return Defence(declared, None, guard.but(times=guard.times + 1, typed=typed))


def _declared(table: Table, who: Person, given: Typed | None) -> TurnAction | None:
    free = declarations.free_actions(table, who, defences=True)
    if given is None:
        if len(declarations.distinct(free)) > 1:
            raise WhichAction(free)
        return next(iter(free), None)
    guard, is_free = guard_of(table, who), any(x.name == given.text for x in free)
    if guard and guard.reduced and declarations.is_used(table, who, given.text) and not is_free:
        return None
    return declarations.action_called(table, who, given.text)


def _fewer(declared: Declared, dice: int, why: str) -> Declared:
    if not dice:
        return declared
    whole = declared.working or declared.pool.dice + declared.wounds
    pool = replace(declared.pool, dice=declared.pool.dice - dice)
    return declared.but(pool=pool, working=f"{whole} − {dice} {why}")
