"""Correct an action after `/amend` changes a roll, when later moves prevent undoing that roll.

In a teamwork action, the roll's *share* (one member's result in a round) is replaced. In an
extended action, the tally moves by the difference in successes. A team's rounds may count toward
an extended action. A roll's `purpose` has the id of the `action` that it was for, and its `number`
among the extended action's rolls.
"""

from bot.games.storyteller.moves import extended, teamwork, throws
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.actions import CALLED_OFF, Action
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.kept_rolls import ForAction, ForExtended, ForTeam
from bot.games.storyteller.trackers.pools import Amendment
from bot.games.storyteller.trackers.team import Team
from bot.table.rights import shown_name
from bot.table.table import Table
from rules.storyteller import Result


def can_correct(table: Table, purpose: ForAction, old: Result, new: Result) -> bool:
    """Whether the action, as it stands now, allows the roll's result to change to `new`."""
    if _team_with_share(table, purpose):
        return True
    action = _extended_action_with_roll(table, purpose)
    if action is None:
        return False
    if not isinstance(purpose, ForExtended | ForTeam):  # A resisted action is never corrected.
        return False
    # What a botch costs depends on the tally at the time, which a correction would change.
    if old.botches or action.last_botched_roll >= purpose.number:
        return False
    if old.successes - new.successes > action.total:  # A GM has lowered the tally by hand.
        return False
    if new.botches:  # For the same reason, only the latest roll may become a botch.
        if isinstance(purpose, ForTeam):  # Its round, which the botch could ruin, is counted.
            return False
        is_last_roll = purpose.number == action.roll_count
        # Counting the roll again would reopen an action that someone has ended.
        return is_last_roll and not action.was_stopped
    return True


def correct(
    table: Table, purpose: ForAction, amendment: Amendment, old: RolledPool, new: RolledPool
) -> None:
    """Replace a team's share, or else move an extended action's tally by the difference."""
    _amend_last_pool(table, purpose, amendment)
    team = _team_with_share(table, purpose)
    if team and isinstance(purpose, ForTeam):
        _replace_share(table, team, purpose, new)
        return
    action = _extended_action_with_roll(table, purpose)
    assert action
    _move_tally(table, action, old, new)


def _team_with_share(table: Table, purpose: ForAction) -> Team | None:
    """Return the roll's team if the roll's share can still be replaced in it, or else None."""
    team = table.get(Team, purpose.action)
    if team is None or not isinstance(purpose, ForTeam):
        return None
    # A team with no extended action rolls one round, which can be counted again after it has ended.
    has_extended_action = bool(team.toward_id)
    has_ended_for_good = team.ending == CALLED_OFF or (has_extended_action and not team.is_open)
    has_share = any(share.id == purpose.share_id for share in team.shares)
    if has_ended_for_good or not has_share:
        return None
    return team


def _extended_action_with_roll(table: Table, purpose: ForAction) -> Extended | None:
    """Return the extended action that has counted the roll, alone or in a team's last round."""
    if not isinstance(purpose, ForTeam):
        return table.get(Extended, purpose.action)
    team = table.get(Team, purpose.action)
    if team is None or purpose.share_id not in team.last_round:
        return None
    return table.get(Extended, team.toward_id)


def _amend_last_pool(table: Table, purpose: ForAction, amendment: Amendment) -> None:
    """Amend the pool that the Roll button repeats, unless the character has rolled again since."""
    action = table.get(Action, purpose.action)
    assert action
    for last_pool in purpose.last_pools:
        # A later roll's pool has another id, and so is left alone.
        action = action.with_last_pool_amended(last_pool.id, amendment)
    table.put(action)


def _replace_share(table: Table, team: Team, purpose: ForTeam, throw: RolledPool) -> None:
    new_share = teamwork.share_of(purpose, throw)
    shares = [new_share if share.id == purpose.share_id else share for share in team.shares]
    team = team.but(shares=tuple(shares))
    if not team.is_open:
        # Put the team back to just before its only round was counted. Saving a team whose round is
        # closed adds up its shares again.
        team = team.but(ending="", is_round_closed=True, roll_count=team.roll_count - 1)
    teamwork.tell_and_save(table, team, throw)


def _move_tally(table: Table, action: Extended, old: RolledPool, new: RolledPool) -> None:
    rolled_by = shown_name(table, new.who)
    throws.tell_throw(table, new)
    total_without_roll = action.total - old.result.successes
    if new.result.botches:
        # `can_correct` allows a new botch only in the last roll, so take that off and add it again.
        before_roll = action.with_total(total_without_roll)
        before_roll = before_roll.but(roll_count=action.roll_count - 1, ending="")
        table.show_buttons(action)  # Unlike `save_correction`, `add_roll` shows none.
        extended.add_roll(table, before_roll, new.result, rolled_by=rolled_by)
        return
    after = action.with_total(total_without_roll + new.result.successes)
    after = after.with_ending_by_figures()  # It may now be complete, out of rolls, or open again.
    extended.say_result(table, after, new.result, rolled_by)
    extended.save_correction(table, action, after)
