"""Change who is in a team, for `/teamwork members`.

A team with no named `members` is open to anyone who rolls. Its `shares` are the rolls of this
round, and its `last_pools` are what each character last rolled, for the Roll button to repeat.
"""

from bot.games.storyteller.moves import actions, extended, teamwork
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.team import Team
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import join_words
from bot.table.values import Person


def set_members(table: Table, name: str, add: str | None, remove: str | None) -> None:
    """Add or remove members for `/teamwork members`, or show the team if neither is given."""
    team = actions.find_open(table, Team, name)
    if add is None and remove is None:
        table.show(team)
        return
    teamwork.authorise_leader(table, team, verb="change the members of")
    teamwork.require_unpaused(team)

    joining = _read_joining(table, team, add)
    leaving = _read_leaving(table, team, remove)
    leaving_keys = {person.key for person in leaving}
    dropped_shares = tuple(share for share in team.shares if share.who.key in leaving_keys)
    if dropped_shares:  # A player could otherwise get rid of a bad roll by dropping its roller.
        table.require_or_become_gm("drop a member who has rolled in this round")
    _require_allowed_in_extended_action(table, team, joining)

    if joining and not team.members:
        table.say.words(f"{team} now has named members, and takes no others.")
    if team.members or joining:  # Otherwise it stays open to anyone, with no list to change.
        team = _with_changed_members(team, joining, leaving_keys)

    if joining:
        table.say.verdict(f"{table.me} added {join_words(joining)} to {team}.")
    if leaving:
        table.say.verdict(f"{table.me} dropped {join_words(leaving)} from {team}.")
        # A team has nothing to refund, so this only lists the rolls that are lost.
        actions.report_lost_round_and_refund(table, team.but(shares=dropped_shares))
    shares = tuple(share for share in team.shares if share.who.key not in leaving_keys)
    last_pools = tuple(pool for pool in team.last_pools if pool.who.key not in leaving_keys)
    teamwork.save(table, team.but(shares=shares, last_pools=last_pools))


def _require_allowed_in_extended_action(table: Table, team: Team, joining: list[Person]) -> None:
    """If the team's extended action lists who may roll, refuse anyone who is not on that list."""
    extended_action = table.get(Extended, team.toward_id)
    if extended_action:
        for person in joining:
            extended.require_among_rollers(extended_action, person)


def _with_changed_members(team: Team, joining: list[Person], leaving_keys: set[str]) -> Team:
    """Return the team with its new list of named members. Refuse if that would be empty."""
    everyone = _present_members(team) + joining
    staying = [person for person in everyone if person.key not in leaving_keys]
    if not staying:
        raise Refusal(f"That would leave {team} with nobody. `/teamwork end` ends it.")
    return teamwork.with_members(team, staying)


def _present_members(team: Team) -> list[Person]:
    """List the named members or, if anyone may join, those who have rolled, latest last."""
    if team.members:
        return list(team.members)
    rollers = []
    for last_pool in reversed(team.last_pools):  # They are stored latest first.
        if last_pool.who not in rollers:
            rollers.append(last_pool.who)
    return rollers


def _read_joining(table: Table, team: Team, text: str | None) -> list[Person]:
    """Read whom to add, and refuse if all of them are members already."""
    if text is None:
        return []
    joining = teamwork.read_members(table, text, team)
    member_keys = {member.key for member in team.members}
    if all(person.key in member_keys for person in joining):
        raise Refusal(f"{team} already has {join_words(joining)}.")
    return joining


def _read_leaving(table: Table, team: Team, text: str | None) -> list[Person]:
    """Read whom to remove. Someone not in the team stands for their player's characters in it."""
    if text is None:
        return []
    present = _present_members(team)
    leaving = []
    for person in teamwork.read_members(table, text, team):
        matches = [other for other in present if other.key == person.key]
        if not matches and not person.is_npc:
            matches = [other for other in present if other.member == person.member]
        if not matches:
            raise Refusal(f"{person} is not in the team of {team}.")
        leaving += matches
    return leaving
