"""The steps that extended, resisted and teamwork actions have in common."""

from typing import TypeVar

from bot.games.storyteller.moves.pools import declare, take_note
from bot.games.storyteller.trackers.actions import REMEMBERED, Action, Botch, LastPool, OnBotch
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.values import Person
from rules.storyteller import Ruling, after_botch

A = TypeVar("A", bound=Action)


class NoPool(Refusal):
    """Roll was pressed with no earlier pool to repeat."""


def take_pool(
    table: Table, action: A, who: Person, typed: Typed | None, note: str | None
) -> tuple[A, Declared]:
    """The pool typed, or for the Roll button the last one here, which is then remembered."""
    if typed is None:
        typed = next((last.typed for last in action.last_pools if last.who.key == who.key), None)
        if typed is None:
            raise NoPool(f"Give your pool with `/{action.command} roll`.")
        declared = declare(table, who, typed, action.difficulty).without_willpower()
    else:
        typed = take_note(table, typed, note)
        declared = declare(table, who, typed, action.difficulty)
    others = (last for last in action.last_pools if last.who.key != who.key)
    last_pools = (LastPool(who=who, typed=typed), *others)[:REMEMBERED]
    return action.but(last_pools=last_pools), declared


def authorise_on_botch(table: Table, on_botch: OnBotch) -> None:
    if on_botch != "ask":
        table.act_as_gm("set `on_botch`")


def authorise_end(table: Table, action: Action) -> None:
    if action.starter.member != table.me.member:
        table.act_as_gm(f"end {action}, which {action.starter} started")
    elif action.has_begun:
        table.act_as_gm(f"end {action} now that dice have been rolled")


def authorise_ruling(table: Table, awaited: bool) -> None:
    if not awaited:
        raise Refusal("That botch has had its ruling.")
    table.act_as_gm("rule on a botch", take_seat=False)


def tell_ruling(table: Table, tally: int, goal: int, botch: Botch, ruling: Ruling, by: str) -> int:
    """Returns the tally that is left."""
    left = after_botch(tally, botch.ones, ruling)
    if ruling is Ruling.END:
        table.say(f"{by}: no more tries.", "bad")
    else:
        lose = "all" if ruling is Ruling.LOSE_ALL else f"{tally - left}"
        table.say(f"{by}: lose {lose}. {tally}/{goal} → {left}/{goal}", "bad")
    return left


def adjusted(tally: int, by: int, goal: int) -> int:
    after = max(0, min(goal, tally + by))
    if after == tally:
        raise Refusal(f"That leaves the tally at {tally}/{goal}. Try `by:2` or `by:-1`.")
    return after


def show(table: Table, kind: type[Action], name: str) -> None:
    table.show(table.find(kind, name))
