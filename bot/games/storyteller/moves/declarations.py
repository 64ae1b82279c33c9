"""Declare actions for a round of a fight, and take them by name."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.features.fights.trackers import Declaring, RoundOver, is_on_extra_action
from bot.features.ratings.traits import split_sum
from bot.games.storyteller.moves import multiple, pools
from bot.games.storyteller.moves.turn_text import read_actions
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.games.storyteller.trackers.turns import Turn, TurnAction
from bot.table.games import trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, listed, quote
from bot.table.values import Person
from bot.table.view import View
from rules import RuleError


class WhichAction(Refusal):
    """This refusal says that it is not plain which declared action is meant."""

    def __init__(self, actions: Sequence[TurnAction]) -> None:
        self.actions = distinct(actions)
        names = listed((bold(each.name) for each in self.actions), "or")
        super().__init__(f"Which declared action is that: {names}? Give its name as the pool.")


def distinct(actions: Sequence[TurnAction]) -> list[TurnAction]:
    """Keep the first action of each name."""
    firsts = {each.id: each for each in reversed(actions)}
    return [each for each in actions if firsts[each.id] is each]


def read_declaration(table: Table, event: Declaring) -> None:
    """Plan the actions that were typed, in place of any earlier ones. Words are never dice."""
    who, earlier = event.after.who, table.held(Turn, event.after.who)
    if not event.actions and event.after.declared != event.before.declared:
        with suppress(Refusal, RuleError):
            multiple.plan(table, who, event.after.declared, None, None)
            table.say_of(who).words("Those are words, so no pool is smaller for them.")
    if any(turn.text == event.actions for turn in earlier):
        return
    actions = _planned(table, who, event.actions) if event.actions else []
    for turn in earlier:
        if turn.used or turn.free != list(turn.left):
            table.act_as_gm(f"declare anew for {who}, who has acted this round")
        multiple.drop(table, turn)
    if actions:
        paid = tuple(x.but(declared=pools.pay_willpower(table, who, x.declared)) for x in actions)
        table.add(Turn(holder=who, left=paid, in_fight=True, text=event.actions))


def _planned(table: Table, who: Person, text: str) -> list[TurnAction]:
    actions = read_actions(table, who, text, None)
    return actions if len(actions) == 1 else multiple.with_fewer_dice(table, actions)


def replan(table: Table, who: Person) -> None:
    """Give the actions that are left the dice that the character's traits now come to."""
    turn = turn_of(table, who)
    if turn is None:
        return
    try:
        fresh = _planned(table, who, turn.text)
    except (Refusal, RuleError):
        table.say_of(who).words(f"The actions that {who} declared keep the dice that they had.")
        return
    for name in turn.used:
        fresh = [x for x in fresh if x is not next((y for y in fresh if y.name == name), None)]
    left = tuple(
        old if old.is_held else old.but(declared=new.declared.but(is_paid=old.declared.is_paid))
        for old, new in zip(turn.left, fresh, strict=False)
    )
    if left != turn.left and [x.name for x in fresh] == [x.name for x in turn.left]:
        table.put(turn.but(left=left))


def end_round(table: Table, _: RoundOver) -> None:
    """Drop every turn that was declared for a round of a fight, and refund its unused Willpower."""
    for turn in table.all(Turn):
        if turn.in_fight:
            multiple.drop(table, turn)


def turn_of(view: View, who: Person) -> Turn | None:
    """Return the turn that the character declared for this round of a fight, if any."""
    return next((turn for turn in view.held(Turn, who) if turn.in_fight), None)


def free_actions(view: View, who: Person, *, defences: bool) -> list[TurnAction]:
    """List the declared defences, or else the other actions, that are neither used nor held."""
    turn = turn_of(view, who)
    return [each for each in turn.free if each.is_defence == defences] if turn else []


def is_used(view: View, who: Person, typed: str) -> bool:
    """Tell whether a declared action of that name has been used, or is held for an attack."""
    turn = turn_of(view, who)
    taken = [*turn.used, *(each.name for each in turn.left if each.is_held)] if turn else []
    return trait_key(split_sum(typed)[0]) in map(trait_key, taken)


def action_called(view: View, who: Person, typed: str) -> TurnAction | None:
    """Find a declared action that is still free, by its name or else by its pool."""
    turn, wanted = turn_of(view, who), trait_key(split_sum(typed)[0])
    free = turn.free if turn else []
    found = [x for x in free if trait_key(x.name) == wanted]
    found = found or [x for x in free if trait_key(x.text) == wanted and not wanted.isdecimal()]
    if len(distinct(found)) > 1:
        raise WhichAction(found)
    if not found and is_used(view, who, typed):
        raise Refusal(f"{who} has taken {quote(typed)} already in this round.")
    return next(iter(found), None)


def tell_undeclared(table: Table, who: Person) -> None:
    """Say that a roll is none of the character's declared actions, if they have any."""
    if (turn := turn_of(table, who)) and not is_on_extra_action(table, who):
        left = f" Those left are {listed(bold(x.name) for x in turn.free)}." if turn.free else ""
        table.say.words(f"That is none of the actions that {who} declared.{left}")


def pool_of(table: Table, who: Person, action: TurnAction, typed: Typed) -> Declared:
    """Return an action's reduced pool, with the options that were given beside its name."""
    others = (x for turn in table.held(Turn, who) for x in turn.left if x is not action)
    if typed.willpower and any(each.declared.pool.willpower for each in others):
        raise Refusal("Willpower goes on one action a turn, and another has it.")
    pool = action.declared.pool
    pool = replace(
        pool,
        difficulty=typed.difficulty or pool.difficulty,
        specialty=pool.specialty or typed.specialty,
        willpower=pool.willpower or typed.willpower,
    )
    return pools.with_wounds(table, who, action.declared.but(pool=pool))


def use(table: Table, who: Person, action: TurnAction) -> None:
    """Mark a declared action as used."""
    if turn := turn_of(table, who):
        table.put(turn.without(action))


def take_declared(table: Table, who: Person, typed: Typed) -> Declared | None:
    """Return the reduced pool of that name, and mark it as used. An extra action takes none."""
    action = None if is_on_extra_action(table, who) else action_called(table, who, typed.text)
    if action is None:
        if not typed.no_botch:
            tell_undeclared(table, who)
        return None
    declared = pool_of(table, who, action, typed)
    use(table, who, action)
    return declared


def hold(table: Table, who: Person, action: TurnAction) -> None:
    """Keep an action for an attack, which takes over any Willpower that was paid for it."""
    if turn := turn_of(table, who):
        held = action.but(is_held=True, declared=action.declared.but(is_paid=False))
        table.put(turn.replacing(action, held))


def release(table: Table, who: Person, action_id: str | None, *, was_rolled: bool) -> None:
    """Mark an attack's action as used, or free it again if its dice never fell."""
    turn = turn_of(table, who)
    held = (each for each in turn.left if each.is_held and each.id == action_id) if turn else ()
    if turn and (action := next(iter(held), None)):
        freed = turn.replacing(action, action.but(is_held=False))
        table.put(turn.without(action) if was_rolled else freed)
