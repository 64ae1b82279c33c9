"""Provide the steps that extended, resisted and teamwork actions have in common."""

from typing import NamedTuple, TypeVar

from bot.games.storyteller.moves import pools
from bot.games.storyteller.moves.pools import declare, successes, take_note
from bot.games.storyteller.trackers.actions import (
    REMEMBERED,
    Action,
    Botch,
    Contest,
    Extended,
    LastPool,
    OnBotch,
    Share,
    Team,
)
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.table.people import Missing, standing_in
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bar, signed
from bot.table.values import Person
from rules.storyteller import Ruling, after_botch

A = TypeVar("A", bound=Action)


class Repeat(NamedTuple):
    """A repeat stands in for a typed pool when the Roll button is pressed."""

    willpower: bool = False


def take_pool(
    table: Table, action: A, who: Person, typed: Typed | Repeat, note: str | None
) -> tuple[A, Declared]:
    """Declare the typed pool or, for the Roll button, the roller's last one in this action.

    Pay its Willpower, and return the action, which now remembers the pool, with the pool itself.
    """
    by_gm = standing_in(table, who)
    theirs = [last for last in action.last_pools if last.who.key == who.key]
    if isinstance(typed, Repeat):
        last = next((each for each in theirs if by_gm or not each.by_gm), None)
        if last is None:
            raise Missing(f"Give your pool with `/{action.command} roll`.", who)
        declared = declare(table, who, last.typed, action.difficulty).with_willpower(
            typed.willpower
        )
    else:
        last = LastPool(who=who, typed=take_note(table, typed, note), by_gm=by_gm)
        declared = declare(table, who, last.typed, action.difficulty)
    if declared.pool.difficulty < action.difficulty and not isinstance(action, Contest):
        usual = f"the difficulty of {action}, {action.difficulty}"
        table.say.words(f"This roll is easier than {usual}.")
    # A pool that a GM gives leaves the player's own in place.
    others = (x for x in action.last_pools if x.who.key != who.key or (last.by_gm and not x.by_gm))
    action = action.but(last_pools=(last, *others)[:REMEMBERED])
    return action, pools.pay_willpower(table, who, declared)


def authorise_on_botch(table: Table, on_botch: OnBotch) -> None:
    """Require a GM for a standing ruling on botches."""
    if on_botch != "ask":
        table.act_as_gm("set `on_botch`")


def authorise_end(table: Table, action: Action) -> None:
    """Require a GM to end an action, unless the actor started it and no dice have been rolled."""
    if action.starter.member != table.me.member:
        table.act_as_gm(f"end {action}, which {action.starter} started")
    elif action.has_begun:
        table.act_as_gm(f"end {action} now that dice have been rolled")


def begin_ruling(table: Table, awaited: bool) -> None:
    """Refuse if the botch awaits no ruling, and let only a GM undo one."""
    if not awaited:
        raise Refusal("That botch has had its ruling.")
    table.entry.leave_undo_to_gms()


def ruled(tally: int, botch: Botch, ruling: Ruling) -> tuple[int, str]:
    """Return the tally that a ruling leaves, and the ruling in words."""
    left = after_botch(tally, botch.ones, ruling)
    if ruling is Ruling.END:
        return left, "no more tries"
    return left, f"{successes(tally - left)} lost" if tally > left else "nothing lost"


def progress(before: int, after: int, goal: int) -> str:
    """Draw a tally's bar and its change. The verdict has the figures."""
    return f"{bar(after, goal)} {signed(after - before) if after != before else ''}".strip()


def tell_dropped(table: Table, action: Action) -> None:
    """Say what was rolled or entered and is lost when an action ends in mid-round.

    Refund the Willpower of any pool that was entered in a contest.
    """
    dropped = []
    match action:
        case Team():
            dropped = [f"{share.who}: {share_verdict(share)}" for share in action.shares]
        case Contest():
            for side in action.sides:
                dropped += [f"the pool of {side.who}"] if side.entered else []
                pools.refund(table, side.who, side.entered)
                dropped += [f"the botch of {side.who}"] if side.botch else []
                dropped += [f"{successes(side.margin)} of {side.who}"] if side.margin else []
        case Extended() if action.botch:
            dropped = ["a botch that had no ruling"]
    if dropped:
        table.say.words(f"Dropped from the round of {action}: {'; '.join(dropped)}.")


def share_verdict(share: Share) -> str:
    """Put one team member's result into words."""
    if share.botch:
        return "Botch, taken on" if share.taken_on else "Botch"
    return successes(share.successes) if share.successes else "Failure"


def adjusted(tally: int, by: int, goal: int) -> int:
    """Return the tally moved by `by`, within 0 and the goal, or refuse if that changes nothing."""
    after = max(0, min(goal, tally + by))
    if after == tally:
        raise Refusal(f"That leaves the tally at {tally}/{goal}. Try `by:2` or `by:-1`.")
    return after
