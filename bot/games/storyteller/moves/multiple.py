"""Take several actions in one turn, each with fewer dice.

An action's `reduced_pool` starts as its full pool, and `with_fewer_dice` reduces it. A pool's
`breakdown` is the text that shows how its dice add up.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.features.fights.trackers import is_on_extra_action
from bot.features.ratings.traits import MAX_POOL, split_dice_and_note
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import action_pools, extended, kept_rolls, pools, throws
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.moves.turn_text import (
    EXAMPLE,
    MAX_TEXT,
    extended_action_named,
    read_actions,
)
from bot.games.storyteller.trackers.kept_rolls import ForExtended, ForTurn
from bot.games.storyteller.trackers.turns import MAX_ACTIONS, DeclaredTurn, ShorterTurn, TurnAction
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, shown_name
from bot.table.table import Table
from bot.table.text import bold, count, escape, join_words, plain, read_number
from bot.table.values import Person
from rules.storyteller import HouseRules, Result, reduced_pools

# What may stand between the numbers of `split`, as in "3 2", "3, 2" or "3/2".
SPLIT_SEPARATOR = re.compile(r"[ ,;/+]+")


class NoDiceLeft(Refusal):
    """Taking so many actions leaves at least one of them no dice."""

    def __init__(self, actions: Sequence[TurnAction], dice_left: Sequence[int]) -> None:
        descriptions = []
        for action, dice in zip(actions, dice_left, strict=True):
            descriptions.append(f"{max(0, dice)} for {bold(action.name)}")
        self.actions = actions
        self.dice_left_text = join_words(descriptions)
        super().__init__(
            f"An action with no dice cannot be attempted, and these come to {self.dice_left_text}."
        )


def read_reduced_actions(
    table: Table, who: Person, text: str, difficulty: int | None, split: str | None
) -> list[TurnAction]:
    """Read several actions, and return them with the dice that are left to each."""
    actions = read_actions(table, who, text, difficulty)
    return with_fewer_dice(table, actions, split)


def with_fewer_dice(
    table: Table, actions: Sequence[TurnAction], split: str | None = None
) -> list[TurnAction]:
    """Return the actions with their pools reduced or split, or refuse if any is left no dice.

    `split` is how the player divides the dice, such as `3 2`, at a table that splits a pool.
    """
    rules = HOUSE.at(table)
    if not 2 <= len(actions) <= MAX_ACTIONS:
        raise Refusal(f"Declare 2 to {MAX_ACTIONS} actions. {EXAMPLE}")
    actions_with_willpower = [action for action in actions if action.reduced_pool.pool.willpower]
    if len(actions_with_willpower) > 1:
        raise Refusal("Willpower goes on one action a turn. Keep `wp` on only one.")

    chosen_dice = None
    if split is not None:
        chosen_dice = _read_split(split, rules)
    dice_left = reduced_pools(_full_pools(actions), rules, chosen_dice)
    if min(dice_left) < 1:
        raise NoDiceLeft(actions, dice_left)
    return _with_dice_left(actions, dice_left, rules)


def _read_split(text: str, rules: HouseRules) -> list[int]:
    if rules.multiple != "split":
        raise Refusal(
            "This table takes dice off each action and does not split a pool. "
            "Leave out `split`, or have a GM use `/table rules multiple:split`."
        )
    numbers = SPLIT_SEPARATOR.split(plain(text))
    return [
        read_number(number, "Each share of `split`", low=1, high=MAX_POOL) for number in numbers
    ]


def _full_pools(actions: Sequence[TurnAction]) -> list[int]:
    """List the dice that each action would have if it were the only one."""
    return [action.reduced_pool.pool.dice for action in actions]


def _with_dice_left(
    actions: Sequence[TurnAction], dice_left: Sequence[int], rules: HouseRules
) -> list[TurnAction]:
    """Give each action its smaller pool, and a breakdown that explains it."""
    smallest_pool = min(_full_pools(actions))
    reduced_actions = []
    for index, action in enumerate(actions):
        prepared = action.reduced_pool
        dice = dice_left[index]
        # The reply appends the dice lost to wounds, so the breakdown starts from before wounds.
        if rules.multiple == "split":
            breakdown = f"split from {smallest_pool + prepared.wound_penalty}"
        else:
            base = prepared.sum_so_far
            dice_lost = prepared.pool.dice - dice
            breakdown = f"{base} − {dice_lost} (action {index + 1} of {len(actions)})"
        smaller_pool = replace(prepared.pool, dice=dice)
        reduced = prepared.but(pool=smaller_pool, breakdown=breakdown)
        reduced_actions.append(action.but(reduced_pool=reduced))
    return reduced_actions


def _shorten_turn(actions: Sequence[TurnAction], rules: HouseRules) -> list[TurnAction]:
    """Drop actions that have no dice, last first, until all have some or only one is left."""
    remaining = list(actions)
    while len(remaining) > 1:
        dice_left = reduced_pools(_full_pools(remaining), rules)
        indexes_without_dice = [index for index, dice in enumerate(dice_left) if dice < 1]
        if not indexes_without_dice:
            return _with_dice_left(remaining, dice_left, rules)
        del remaining[indexes_without_dice[-1]]
    return remaining


def declare(
    table: Table,
    text: str,
    difficulty: int | None,
    split: str | None,
    one_by_one: bool,
    character: str | None,
    note: str | None,
) -> None:
    """Roll the actions of `/multiple`, or offer a shorter turn if there are too few dice."""
    who = acting_as(table, character)
    if is_on_extra_action(table, who):
        raise Refusal("An extra action cannot be split. Roll one pool with `/attack` or `/wod`.")
    _actions_text, note_in_text = split_dice_and_note(text, limit=MAX_TEXT)
    table.note(note_in_text)  # The reply quotes both a `# note` in the text and the option `note`.
    table.note(note)
    try:
        actions = read_reduced_actions(table, who, text, difficulty, split)
    except NoDiceLeft as refusal:
        _offer_shorter_turn(table, who, refusal, one_by_one=one_by_one)
    else:
        _take_turn(table, who, actions, one_by_one=one_by_one)


def _offer_shorter_turn(
    table: Table, who: Person, refusal: NoDiceLeft, *, one_by_one: bool
) -> None:
    """Say that the dice do not suffice, and show a card that offers fewer of the actions."""
    table.say.verdict(
        f"{shown_name(table, who)} has too few dice for {len(refusal.actions)} actions, "
        "so nothing is rolled yet.",
        tone="mixed",
    )
    table.say.words(f"Dice left: {refusal.dice_left_text}.")
    fewer_actions = _shorten_turn(refusal.actions, HOUSE.at(table))
    shorter_turn = ShorterTurn(holder=who, actions=tuple(fewer_actions), one_by_one=one_by_one)
    stored_offer = table.put(shorter_turn)
    table.show(stored_offer)


def take_shorter_turn(table: Table, offer_id: str) -> None:
    """Roll the shorter turn that was offered in place of too many actions."""
    shorter_turn = table.get(ShorterTurn, offer_id)
    if shorter_turn is None:
        raise Refusal(f"That turn is no longer on offer. {DeclaredTurn.how_to_start}")
    table.remove(shorter_turn)
    _take_turn(table, shorter_turn.holder, shorter_turn.actions, one_by_one=shorter_turn.one_by_one)


def _take_turn(
    table: Table, who: Person, actions: Sequence[TurnAction], *, one_by_one: bool
) -> None:
    """Roll all the actions or, `one_by_one`, roll the first and keep the others for later."""
    for earlier_turn in table.held_by(DeclaredTurn, who):
        drop_turn(table, earlier_turn)
        if earlier_turn.unrolled_actions:
            actions_left = count(len(earlier_turn.unrolled_actions), "action")
            table.say.words(f"This drops {actions_left} left from an earlier turn.")

    actions = pay_willpower_for_all(table, who, actions)
    if one_by_one:
        first_action, *later_actions = actions
        turn = table.add(DeclaredTurn(holder=who, unrolled_actions=tuple(later_actions)))
        table.show(turn)
        roll_actions(table, who, [first_action])
    else:
        roll_actions(table, who, actions)


def pay_willpower_for_all(
    table: Table, who: Person, actions: Sequence[TurnAction]
) -> list[TurnAction]:
    """Pay the Willpower of any action that spends it, and return the actions marked as paid."""
    paid_actions = []
    for action in actions:
        prepared = pools.pay_willpower(table, who, action.reduced_pool)
        paid_actions.append(action.but(reduced_pool=prepared))
    return paid_actions


def roll_actions(table: Table, who: Person, actions: Sequence[TurnAction]) -> None:
    """Roll each action. One that is named like an extended action counts as a roll of that."""
    purposes = _purposes_of(table, who, actions)  # This may refuse, so it comes before any dice.
    rolled = [throws.roll(table, who, action.reduced_pool) for action in actions]
    if len(rolled) > 1:
        labels = [escape(action.name) for action in actions]
        throws.tell_several(table, list(zip(labels, rolled, strict=True)))
    else:
        throws.tell_throw(table, rolled[0])

    # Verdicts are shown in the order said: first one for all the ordinary actions, and then one
    # for each extended action.
    ordinary_throws = []
    for purpose, throw in zip(purposes, rolled, strict=True):
        if isinstance(purpose, ForTurn):
            ordinary_throws.append((purpose.name, throw))
            kept_rolls.keep_for_amend(table, purpose, [throw])
    if ordinary_throws:
        say_verdict(table, who, ordinary_throws)
    for purpose, throw in zip(purposes, rolled, strict=True):
        if isinstance(purpose, ForExtended):
            extended.count_and_keep(table, purpose, throw)


def _purposes_of(
    table: Table, who: Person, actions: Sequence[TurnAction]
) -> list[ForTurn | ForExtended]:
    """Say what each roll will count toward, which is stored with it for `/amend`.

    An action named like an extended action gets `ForExtended`, and any other gets `ForTurn`. Refuse
    if an extended action is named twice, or this character may not roll for it now.
    """
    purposes: list[ForTurn | ForExtended] = []
    for action in actions:
        extended_action = extended_action_named(table, action.name)
        if extended_action is None:
            purposes.append(ForTurn(name=action.name))
            continue
        earlier_ids = [earlier.action_id for earlier in purposes]
        if extended_action.id in earlier_ids:
            raise Refusal(
                f"The first roll of {extended_action} may end it. "
                "To roll it twice in a turn, set `one_by_one`."
            )
        extended.require_open_to_rolls(table, extended_action)
        # If the action allows one roll in each interval, the character must then wait for the next.
        wait_until_next_roll = extended.check_roller_and_start_rest(table, extended_action, who)
        action_pools.warn_if_easier(table, extended_action, action.reduced_pool)
        purpose = ForExtended(
            action=extended_action.id,
            number=extended_action.roll_count + 1,
            name_in_turn=action.name,
            rest=wait_until_next_roll,
        )
        purposes.append(purpose)
    return purposes


def say_verdict(table: Table, who: Person, named_throws: Sequence[tuple[str, RolledPool]]) -> None:
    """Say one verdict for several actions, in the tone of the worst result."""
    outcomes = []
    for name, throw in named_throws:
        outcomes.append(f"**{throws.verdict(throw.result)}** for {escape(name)}")
    results = [throw.result for _, throw in named_throws]
    worst = min(results, key=_worst_first)
    table.say.verdict(f"{shown_name(table, who)}: {', '.join(outcomes)}", throws.tone(worst))


def _worst_first(result: Result) -> tuple[int, int]:
    """Sort botches before failures, and failures before successes."""
    return result.successes, -result.botches


def drop_turn(table: Table, turn: DeclaredTurn) -> None:
    """Close a turn, and refund the Willpower of the actions that were not rolled."""
    closed_turn = turn.but(unrolled_actions=(), used_names=())  # Either list would keep it open.
    table.put(closed_turn)
    for action in turn.unrolled_actions:
        pools.refund_willpower(table, turn.holder, action.reduced_pool)


def next_action(table: Table, turn_id: str) -> None:
    """Roll the next action of a turn that is taken one by one."""
    turn = table.find(DeclaredTurn, turn_id)
    if not turn.unrolled_actions:
        raise Refusal(f"{turn.holder} has taken every action of this round.")
    action = turn.unrolled_actions[0]
    # This takes nothing if the Willpower was paid when the turn was declared.
    prepared = pools.pay_willpower(table, turn.holder, action.reduced_pool)
    roll_actions(table, turn.holder, [action.but(reduced_pool=prepared)])
    turn = table.put(turn.without(action))
    table.show(turn)


def stop(table: Table, turn_id: str) -> None:
    """Give up the actions that are left in a turn."""
    turn = table.find(DeclaredTurn, turn_id)
    drop_turn(table, turn)
    names = [bold(action.name) for action in turn.unrolled_actions]
    table.say.verdict(f"{shown_name(table, turn.holder)} gives up {join_words(names)}.")
