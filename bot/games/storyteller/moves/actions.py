"""The steps that extended, resisted and teamwork actions have in common.

A tally is the successes gathered toward a goal. After a botch, a GM's ruling says what that costs.
`table.require_or_become_gm("do this")` refuses anyone but a GM, and lets only a GM undo the move.
"""

from collections.abc import Sequence
from typing import TypeVar

from bot.games.storyteller.moves import pools
from bot.games.storyteller.trackers.actions import (
    MAX_TEAM,
    Action,
    Botch,
    LastPool,
    OnBotch,
    Side,
)
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.team import Share, Team
from bot.table.people import find_people
from bot.table.refusal import NoGm, Refusal
from bot.table.seen import Outdated
from bot.table.table import Id, Table
from bot.table.text import bar, quote, signed
from bot.table.values import Person
from rules.storyteller import Ruling, after_botch

ActionT = TypeVar("ActionT", bound=Action)


def find_open(table: Table, kind: type[ActionT], name: str) -> ActionT:
    """Find an action by its name or `Id`. If it is over, refuse and show how it ended."""
    action = find_even_if_over(table, kind, name)
    if not action.is_open:
        raise Outdated(f"That {kind.noun} is over. {kind.how_to_start}", action, table.seen)
    return action


def find_even_if_over(table: Table, kind: type[ActionT], name: str) -> ActionT:
    """Find an open action by its name, or any action of this scene by its `Id`."""
    if isinstance(name, Id):
        action = table.get(kind, name)
        if action and action.is_in(table.scene):
            return action
    return table.find(kind, name)


def with_last_pools(action: ActionT, last_pools: Sequence[LastPool]) -> ActionT:
    """Return the action with these pools remembered, for each roller's next press of Roll."""
    for last_pool in last_pools:
        action = action.with_last_pool(last_pool)
    return action


def read_rollers(table: Table, text: str, taking_part: Sequence[Person] = ()) -> list[Person]:
    """Read a list of those who are to roll.

    Any unknown name is read as an NPC, and the action would then wait for that NPC to roll. Only a
    GM may add an NPC, so that a player's typo is refused.
    """
    people = find_people(table, text, most=MAX_TEAM, among=taking_part)
    for person in people:
        is_new_npc = person.is_npc and person not in taking_part
        if is_new_npc and table.never_had_gm:
            raise NoGm(f"add the NPC {person} to an action")
        if is_new_npc and not table.is_gm:
            raise Refusal(
                f"{quote(person.name)} is no member or character that I know, and only a GM adds "
                "an NPC. Pick members from the list that appears as you type @."
            )
    if not people:
        raise Refusal("Name the members with mentions, such as @Ana @Ben.")
    return people


def authorise_on_botch(table: Table, on_botch: OnBotch) -> None:
    """Let only a GM set an `on_botch` other than "ask", since that rules on botches in advance."""
    if on_botch != "ask":
        table.require_or_become_gm("set `on_botch`")


def is_started_by_actor(table: Table, action: Action) -> bool:
    return action.starter.member == table.me.member


def authorise_end(table: Table, action: Action) -> None:
    """Refuse a player who may not end this action. A GM may end any.

    A player may end one that they started, before any dice, or one that only they take part in.
    """
    if _is_rolled_by_actor_alone(table, action):
        return
    if not is_started_by_actor(table, action):
        table.require_or_become_gm(f"end {action}, which {action.starter} started")
    elif action.has_begun:
        table.require_or_become_gm(f"end {action} now that others have a part in it")


def _is_rolled_by_actor_alone(table: Table, action: Action) -> bool:
    """Whether the actor has made every roll, and no other player started it or is named in it."""
    if not action.has_begun or action.only_roller is None:  # None means that several have rolled.
        return False
    people = [action.only_roller, *action.people()]
    is_started_by_player = action.starter.member not in table.gm_ids
    if is_started_by_player:
        people.append(action.starter)
    return all(person.member == table.me.member for person in people)


def begin_ruling(table: Table, *, is_awaited: bool) -> None:
    """Refuse a ruling on a botch that no longer awaits one. Let only a GM undo this move.

    The ruling's button has checked already that the actor is a GM.
    """
    if not is_awaited:
        raise Refusal("That botch has had its ruling, or has been amended.")
    table.entry.leave_undo_to_gms()


def tally_after_ruling(tally: int, botch: Botch, ruling: Ruling) -> tuple[int, str]:
    """Return the tally that a ruling leaves, and the ruling in words."""
    new_tally = after_botch(tally, botch.ones, ruling)
    if ruling is Ruling.END:
        return new_tally, "no more tries"
    if new_tally < tally:
        return new_tally, f"{pools.successes_text(tally - new_tally)} lost"
    return new_tally, "nothing lost"


def adjusted_tally(tally: int, by: int, goal: int) -> int:
    """Return the tally moved by `by`, within 0 and the goal, or refuse if that changes nothing."""
    new_tally = max(0, min(goal, tally + by))
    if new_tally == tally:
        raise Refusal(f"That leaves the tally at {tally}/{goal}. Try `by:2` or `by:-1`.")
    return new_tally


def progress_bar(before: int, after: int, goal: int) -> str:
    """Draw a tally's bar and its change, such as +2. The caller says the total."""
    if after == before:
        return bar(after, goal)
    return f"{bar(after, goal)} {signed(after - before)}"


def report_lost_round_and_refund(table: Table, action: Action) -> None:
    """Say which rolls and pools are lost because an action ends in the middle of a round.

    Refund the Willpower of any pool in a contest that was given but never rolled.
    """
    losses = []
    if isinstance(action, Team):
        # A share is one member's result in this round.
        losses = [f"{share.who}: {share_verdict(share)}" for share in action.shares]
    elif isinstance(action, Contest):
        for side in action.sides:
            pools.refund_willpower(table, side.who, side.unrolled_pool)
            losses += _losses_of(side)
    elif isinstance(action, Extended) and action.botch:
        losses = ["a botch that had no ruling"]
    if losses:
        table.say.words(f"Dropped from the round of {action}: {'; '.join(losses)}.")


def _losses_of(side: Side) -> list[str]:
    """Name what one side of a contest has at stake in the present round."""
    losses = []
    if side.unrolled_pool:  # A pool that waits for the other side's.
        losses.append(f"the pool of {side.who}")
    if side.botch:
        losses.append(f"the botch of {side.who}")
    if side.margin:  # Successes that were won, and are not in the tally yet.
        losses.append(f"{pools.successes_text(side.margin)} of {side.who}")
    return losses


def share_verdict(share: Share) -> str:
    """Put one team member's result into words."""
    if share.botch and share.taken_on:  # A GM ruled that it does not ruin the team's round.
        return "Botch, taken on"
    if share.botch:
        return "Botch"
    if share.successes:
        return pools.successes_text(share.successes)
    return "Failure"
