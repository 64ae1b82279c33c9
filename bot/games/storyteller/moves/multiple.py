"""Several actions in one turn."""

import re
from dataclasses import replace

from bot.features.characters.traits import MAX_POOL, matching, traits_of
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import pools
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.games.storyteller.trackers.turns import MAX_ACTIONS, Turn, TurnAction
from bot.table.people import byline, playing, require_player
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import (
    bold,
    count,
    listed,
    plain,
    read_name,
    read_number,
    split_list,
    split_note,
)
from bot.table.values import Person
from rules.storyteller import reduced_pools

MAX_TEXT = 1500
EXAMPLE = "Type them like `7 7 7`, or `shoot 7, dodge 6@7, run 5`."


def read_actions(table: Table, who: Person, text: str, difficulty: int | None) -> list[TurnAction]:
    """Pools in a row, or a list with commas in which each may have a name."""
    text = split_note(text, MAX_TEXT)[0]
    parts = split_list(text)
    if len(parts) == 1:
        tight = re.sub(r" ?([+@-]) ?", r"\1", re.sub(r"(?i) (diff|difficulty|vs) ", "@", text))
        named = re.match(r"[^\d+@-]+ \d", tight)  # shoot 7 dodge 6
        each = r"\D+\d\S*(?: (?:spec|wp)\b)*|\S\D*$" if named else r"\S+(?: (?:spec|wp)\b)*"
        parts = re.findall(each, tight, re.IGNORECASE)
    actions = []
    for number, part in enumerate(parts, 1):
        name, pool = _name_and_pool(table, who, part.strip())
        declared = pools.declare(table, who, Typed(text=pool), difficulty)
        actions.append(TurnAction(name=read_name(name or f"Action {number}"), declared=declared))
    return actions


def _name_and_pool(table: Table, who: Person, part: str) -> tuple[str, str]:
    name, colon, pool = part.rpartition(":")
    if colon:
        return name, pool.strip()
    words, traits = part.split(), traits_of(table, who)
    for start, word in enumerate(words):
        # `dodge 6` is a name and a pool even if Dodge is on the sheet; `dodge dex+dodge` too.
        first = re.split(r"[+@-]| spec\b| wp\b", " ".join(words[start:]))[0]
        if word[0].isdecimal() or matching(first, traits):
            return " ".join(words[:start]), " ".join(words[start:])
    raise Refusal(f"I found no pool in {bold(part[:80])}. {EXAMPLE}")


def plan(
    table: Table, who: Person, text: str, difficulty: int | None, split: str | None
) -> list[TurnAction]:
    """The actions with the dice that are left to each."""
    actions, rules = read_actions(table, who, text, difficulty), HOUSE.at(table)
    if not 2 <= len(actions) <= MAX_ACTIONS:
        raise Refusal(f"Declare 2 to {MAX_ACTIONS} actions. {EXAMPLE}")
    if sum(action.declared.pool.willpower for action in actions) > 1:
        raise Refusal("Willpower goes on one action a turn. Keep `wp` on only one.")
    shares = None
    if split is not None:
        if rules.multiple != "split":
            raise Refusal(
                "This table takes dice off each action and does not split a pool. "
                "Leave out `split`, or have a GM use `/table rules multiple:split`."
            )
        numbers = re.split(r"[ ,;/+]+", plain(split))
        shares = [read_number(n, "Each share of `split`", 1, MAX_POOL) for n in numbers]
    full = [action.declared.pool.dice for action in actions]
    left = reduced_pools(full, rules, shares)
    if min(left) < 1:
        reduced = (f"{max(0, n)} for {bold(a.name)}" for a, n in zip(actions, left, strict=True))
        raise Refusal(
            f"An action with no dice cannot be attempted, and these come to {listed(reduced)}. "
            "Nothing was rolled: declare fewer actions, and the others get more dice."
        )
    planned = []
    for action, whole, dice in zip(actions, full, left, strict=True):
        cut = f"{action.declared.working or whole} − {whole - dice} for multiple actions"
        if rules.multiple == "split":
            cut = f"a share of the smallest pool, {min(full)}"
        declared = Declared(pool=replace(action.declared.pool, dice=dice), working=cut)
        planned.append(action.but(declared=declared))
    return planned


def declare(
    table: Table,
    text: str,
    difficulty: int | None,
    split: str | None,
    one_by_one: bool,
    character: str | None,
    note: str | None,
) -> None:
    who = playing(table, character)
    actions = plan(table, who, text, difficulty, split)
    table.note(split_note(text, MAX_TEXT)[1])
    table.note(note)
    table.say(f"{byline(table, who)} takes {len(actions)} actions.")
    for earlier in table.held(Turn, who):
        table.put(earlier.but(left=()))
        table.say(f"This drops {count(len(earlier.left), 'action')} left from an earlier turn.")
    if one_by_one:
        table.show(table.add(Turn(holder=who, left=tuple(actions[1:]))))
    for action in actions[: 1 if one_by_one else None]:
        pools.roll(table, who, action.declared, f"\n{bold(action.name)}:", whole=True)


def next_action(table: Table, turn_id: str) -> None:
    turn = table.find(Turn, turn_id)
    require_player(table, turn.holder)
    action, *rest = turn.left
    opening = f"{byline(table, turn.holder)} goes on to {bold(action.name)}:"
    pools.roll(table, turn.holder, action.declared, opening, whole=True)
    table.show(table.put(turn.but(left=tuple(rest))))


def stop(table: Table, turn_id: str) -> None:
    turn = table.find(Turn, turn_id)
    require_player(table, turn.holder)
    table.put(turn.but(left=()))
    table.say(f"{byline(table, turn.holder)} gives up {listed(bold(a.name) for a in turn.left)}.")
