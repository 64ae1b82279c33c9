"""Declare actions for a round of a fight, and take them by name.

A `DeclaredTurn` stores a fighter's actions. Each has a pool of dice, which is reduced if there are
several actions. An action is *free* at first, *held* while an attack waits to roll it, and *used*
once rolled. An *extra action*, from Celerity or Rage, comes after the fighter's own turn, and uses
none of the declared actions.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.fights.trackers import Declaring, RoundOver, is_on_extra_action
from bot.features.ratings.traits import MAX_POOL, ratings_of
from bot.games.storyteller.moves import action_text, multiple, pools
from bot.games.storyteller.moves.action_text import ActionUse, Modifiers
from bot.games.storyteller.moves.turn_text import read_actions
from bot.games.storyteller.trackers.attacks import Attack
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.games.storyteller.trackers.turns import DeclaredTurn, TurnAction
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.games import trait_key
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, join_words, quote
from bot.table.values import Person
from bot.table.view import View
from rules import RuleError


class WhichAction(Refusal):
    """It is not plain which of these declared actions is meant."""

    def __init__(self, actions: Sequence[TurnAction]) -> None:
        self.actions = first_of_each_name(actions)
        names = [bold(action.name) for action in self.actions]
        super().__init__(
            f"Which declared action is that: {join_words(names, 'or')}? Give its name as the pool."
        )


def first_of_each_name(actions: Sequence[TurnAction]) -> list[TurnAction]:
    """Keep the first action of each name."""
    first_by_id: dict[str, TurnAction] = {}
    for action in actions:
        first_by_id.setdefault(action.id, action)  # An action's id is a hash of its name.
    return list(first_by_id.values())


def plan_declaration(table: Table, event: Declaring) -> None:
    """When a fighter declares, plan the actions that they typed, in place of any earlier ones.

    `event.actions` is text such as `shoot dex+firearms, dodge 6`. A fighter may also declare in
    free words, which are never read as dice.
    """
    fighter, fighter_before = event.after, event.before
    who = fighter.who
    earlier_turns = table.held_by(DeclaredTurn, who)
    free_words = fighter.declaration
    has_new_words = free_words != fighter_before.declaration
    if has_new_words and not event.actions:
        _warn_if_words_are_pools(table, who, free_words)
    has_same_actions = any(turn.text == event.actions for turn in earlier_turns)
    if has_same_actions:
        return

    actions = []
    if event.actions:
        actions = _plan_actions(table, who, event.actions)
    for turn in earlier_turns:
        has_acted = turn.used_names or any(action.is_held for action in turn.unrolled_actions)
        if has_acted:
            table.require_or_become_gm(f"declare anew for {who}, who has acted this round")
        multiple.drop_turn(table, turn)
    if actions:
        paid_actions = multiple.pay_willpower_for_all(table, who, actions)
        new_turn = DeclaredTurn(
            holder=who, unrolled_actions=tuple(paid_actions), in_fight=True, text=event.actions
        )
        table.add(new_turn)


def _warn_if_words_are_pools(table: Table, who: Person, words: str) -> None:
    """If free words look like several actions with pools, say that they do not count as such."""
    try:  # All that matters is whether they can be read as actions.
        multiple.read_reduced_actions(table, who, words, difficulty=None, split=None)
    except (Refusal, RuleError):
        return
    table.say_secretly_if_npc(who).words("Those are words, so no pool is smaller for them.")


def _plan_actions(table: Table, who: Person, text: str) -> list[TurnAction]:
    """Read the declared actions, and reduce their pools if there are several."""
    actions = read_actions(table, who, text, difficulty=None)
    if len(actions) == 1:
        return actions
    return multiple.with_fewer_dice(table, actions)


def replan(table: Table, who: Person) -> None:
    """Work out the pools of the free actions again, after the character's traits have changed."""
    turn = turn_of(table, who)
    if turn is None:
        return
    try:
        all_actions = _plan_actions(table, who, turn.text)
    except (Refusal, RuleError):
        table.say_secretly_if_npc(who).words(
            f"The actions that {who} declared keep the dice that they had."
        )
        return

    new_actions = _without_used(all_actions, turn.used_names)
    old_names = [action.name for action in turn.unrolled_actions]
    new_names = [action.name for action in new_actions]
    if new_names != old_names:  # The text now reads as other actions, so keep the old ones.
        return

    old_and_new = zip(turn.unrolled_actions, new_actions, strict=True)
    updated_actions = tuple(_with_new_pool(old, new.reduced_pool) for old, new in old_and_new)
    if updated_actions != turn.unrolled_actions:
        table.put(turn.but(unrolled_actions=updated_actions))


def _with_new_pool(action: TurnAction, new_pool: PreparedPool) -> TurnAction:
    """Return the action with the new pool, unless an attack is waiting to roll the old one."""
    if action.is_held:
        return action
    # Willpower that was paid for the old pool counts for the new one.
    new_pool = new_pool.but(is_willpower_paid=action.reduced_pool.is_willpower_paid)
    return action.but(reduced_pool=new_pool)


def _without_used(actions: Sequence[TurnAction], used_names: Sequence[str]) -> list[TurnAction]:
    """For each use of a name, leave out the first action of that name."""
    names_to_skip = list(used_names)
    unused = []
    for action in actions:
        if action.name in names_to_skip:
            names_to_skip.remove(action.name)
        else:
            unused.append(action)
    return unused


def end_round(table: Table, _: RoundOver) -> None:
    """When a fight's round ends, drop the turns declared for it, and refund unused Willpower."""
    for turn in table.all(DeclaredTurn):
        if turn.in_fight:
            multiple.drop_turn(table, turn)


def turn_of(view: View, who: Person) -> DeclaredTurn | None:
    """Return the turn that the character declared for this round of a fight, if any."""
    for turn in view.held_by(DeclaredTurn, who):
        if turn.in_fight:
            return turn
    return None


def free_actions(view: View, who: Person, *, defences: bool) -> list[TurnAction]:
    """List the free actions: only the defences if `defences` is true, and else only the others."""
    turn = turn_of(view, who)
    if turn is None:
        return []
    return [action for action in turn.free_actions if action.is_defence == defences]


def declared_names(view: View, who: Person) -> list[str]:
    """List the names of all the actions that were declared for this round, used or not."""
    turn = turn_of(view, who)
    if turn is None:
        return []
    unrolled_names = [action.name for action in turn.unrolled_actions]
    return [*turn.used_names, *unrolled_names]


def _free_action_named(turn: DeclaredTurn, name: str) -> TurnAction | None:
    for action in turn.free_actions:
        if trait_key(action.name) == trait_key(name):
            return action
    return None


def _is_used(view: View, who: Person, name: str) -> bool:
    """Whether every declared action of that name has been used, or is held for an attack."""
    turn = turn_of(view, who)
    if turn is None or _free_action_named(turn, name):
        return False
    return any(trait_key(other) == trait_key(name) for other in declared_names(view, who))


def refuse_if_used(view: View, who: Person, name: str) -> None:
    if _is_used(view, who, name):
        raise Refusal(f"{who} has taken {quote(name)} already in this round.")


def used_action_named_in(table: Table, who: Person, text: str) -> tuple[str, Modifiers] | None:
    """If the text names a used action, as in `shoot+1`, return that name and the modifiers."""
    ratings = ratings_of(table, who, VOCABULARY)
    name_match = action_text.find_action_name(text, declared_names(table, who), ratings)
    if name_match is None:
        return None
    name, modifiers = name_match
    if not _is_used(table, who, name):
        return None
    return name, modifiers


def find_action(
    table: Table,
    who: Person,
    text: str,
    *,
    is_defence: bool = False,
    picked: TurnAction | None = None,
) -> ActionUse | None:
    """Find the free action that a typed pool means: by its name, or else by its traits.

    `picked` is an action whose button was pressed. It is chosen if the text has its traits.
    If the traits fit several actions, `is_defence` says whether to prefer defences or the others.
    """
    turn = turn_of(table, who)
    if turn is None:
        return None
    ratings = ratings_of(table, who, VOCABULARY)
    if picked and action_text.actions_with_pool(text, [picked], ratings):
        return action_text.use_by_pool(picked, text, ratings)

    # The text may be the action's name and then its pool, as declared: `shoot dex+firearms`.
    use = action_text.find_retyped_action(text, turn.free_actions, ratings)
    if use:
        return use

    # It may be the name, with any modifiers: `shoot+1`.
    name_match = action_text.find_action_name(text, declared_names(table, who), ratings)
    if name_match:
        name, modifiers = name_match
        refuse_if_used(table, who, name)
        named_action = _free_action_named(turn, name)
        assert named_action  # A declared action that was not refused as used is free.
        return action_text.use_by_name(named_action, text, modifiers, ratings)

    # It may be the pool alone: `dex+firearms`.
    candidates = action_text.actions_with_pool(text, turn.free_actions, ratings)
    preferred = [action for action in candidates if action.is_defence == is_defence]
    if preferred:
        candidates = preferred
    if not candidates:
        return None
    if len(first_of_each_name(candidates)) > 1:
        raise WhichAction(candidates)
    return action_text.use_by_pool(candidates[0], text, ratings)


def tell_undeclared(table: Table, who: Person) -> None:
    """Say that a roll is none of the character's declared actions, if they have any."""
    turn = turn_of(table, who)
    if turn is None or is_on_extra_action(table, who):
        return
    warning = f"That is none of the actions that {who} declared."
    if turn.free_actions:
        names = [bold(action.name) for action in turn.free_actions]
        warning += f" Those left are {join_words(names)}."
    table.say.words(warning)  # Even an NPC's actions are public by name. Only its dice are not.


def pool_of(
    table: Table, who: Person, use: ActionUse, options: TypedPool, *, is_repeat: bool = False
) -> PreparedPool:
    """Return an action's reduced pool, with its modifiers and the command's `options`.

    `is_repeat` is true if the roll repeats an earlier one, whose text is used again.
    """
    modifiers = use.modifiers
    if is_repeat:  # A `wp` in the text spent Willpower on the first roll only.
        extras = replace(modifiers.extras, flags=modifiers.extras.flags - {"wp"})
        modifiers = modifiers._replace(extras=extras)
    reduced = use.action.reduced_pool
    prepared = with_modifiers(table, who, reduced, modifiers, options)
    adds_willpower = prepared.pool.willpower and not reduced.pool.willpower
    if adds_willpower:
        _refuse_second_willpower(table, who)
    return prepared


def _refuse_second_willpower(view: View, who: Person) -> None:
    """Refuse if an action that is still to be rolled has Willpower on it already."""
    for turn in view.held_by(DeclaredTurn, who):
        if any(action.reduced_pool.pool.willpower for action in turn.unrolled_actions):
            raise Refusal("Willpower goes on one action a turn, and another has it.")


def with_modifiers(
    table: Table, who: Person, reduced: PreparedPool, modifiers: Modifiers, options: TypedPool
) -> PreparedPool:
    """Return a declared action's `reduced` pool as it is to be rolled now.

    `modifiers` is what was typed beside the action's name. In `shoot+1 wp`, its `dice` is 1 and its
    `extras` has the flag `wp`. The command's `options` and the character's wounds apply too.
    """
    declared = reduced.pool
    extras = modifiers.extras
    typed_auto = options.auto + extras.auto
    auto = typed_auto or declared.auto  # Typed automatic successes replace the declared ones.
    # The card credits them to the power Potence only while their number is what Potence gave.
    is_auto_potence = reduced.is_auto_potence and auto == declared.auto
    breakdown = reduced.breakdown
    if modifiers.dice:
        breakdown = _breakdown_with_dice(reduced, modifiers.dice)

    pool = replace(
        declared,
        dice=min(MAX_POOL, declared.dice + modifiers.dice),
        difficulty=extras.settle_difficulty(option=options.difficulty, usual=declared.difficulty),
        specialty=declared.specialty or options.specialty or "spec" in extras.flags,
        willpower=declared.willpower or options.willpower or "wp" in extras.flags,
        no_botch=declared.no_botch or options.no_botch or "no_botch" in extras.flags,
        auto=auto,
    )
    prepared = reduced.but(
        pool=pool,
        breakdown=breakdown,
        is_auto_potence=is_auto_potence,
        specialty=extras.specialty or reduced.specialty,
        ignores_wounds=options.ignores_wounds,
    )
    return pools.with_wounds(table, who, prepared)


def _breakdown_with_dice(prepared: PreparedPool, more_dice: int) -> str:
    """Write how a pool adds up with more or fewer dice, such as "Dexterity 3 + Brawl 2 − 1"."""
    sign = "−" if more_dice < 0 else "+"
    return f"{prepared.sum_so_far} {sign} {abs(more_dice)}"


def mark_used(table: Table, who: Person, action: TurnAction) -> None:
    turn = turn_of(table, who)
    if turn:
        table.put(turn.without(action))


def action_for_plain_roll(table: Table, who: Person, text: str) -> ActionUse | None:
    """Return the declared action that a `/wod` roll takes. An extra action takes none."""
    if is_on_extra_action(table, who):
        return None
    return find_action(table, who, text)


def take_declared_action(
    table: Table, who: Person, typed: TypedPool, *, is_repeat: bool
) -> PreparedPool | None:
    """If a `/wod` roll is a declared action, mark the action as used and return its reduced pool.

    Otherwise return None.
    """
    use = action_for_plain_roll(table, who, typed.text)
    if use is None:
        if not typed.no_botch:  # A roll that cannot botch, such as soak, is no action.
            tell_undeclared(table, who)
        return None
    prepared = pool_of(table, who, use, typed, is_repeat=is_repeat)
    mark_used(table, who, use.action)
    return prepared


def hold_action(table: Table, attack: Attack, action: TurnAction) -> None:
    """Reserve an action for an attack.

    Any Willpower that was paid for it is now the attack's to refund, so the action is marked
    as unpaid.
    """
    turn = turn_of(table, attack.attacker.who)
    if turn:
        unpaid = action.reduced_pool.but(is_willpower_paid=False)
        held_action = action.but(is_held=True, attack_id=attack.id, reduced_pool=unpaid)
        table.put(turn.replacing(action, held_action))


def settle_action(table: Table, attack: Attack, *, was_rolled: bool) -> None:
    """Mark the action that an attack held as used, or free it again if it was never rolled."""
    turn = turn_of(table, attack.attacker.who)
    if turn is None:
        return
    for action in turn.unrolled_actions:
        # Two actions of one name share an id, even if they were declared in different rounds.
        is_held_by_another = action.attack_id not in (None, attack.id)
        if action.is_held and action.id == attack.action_id and not is_held_by_another:
            if was_rolled:
                table.put(turn.without(action))
            else:
                table.put(turn.replacing(action, action.but(is_held=False, attack_id=None)))
            return
