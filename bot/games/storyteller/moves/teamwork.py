"""Teamwork actions. Each member rolls alone, and nothing is combined until all have rolled.

A `Share` is one member's roll. A *botch* is a critical failure. Once a round is closed, a GM rules
on each: it either ruins the round for all, or its roller *takes it on* alone, and it counts as 0.

An extended action adds up successes over many rolls, and a team's round counts as one of them. It
may make each roller wait a while between rolls, which is called a *rest*.
"""

from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import action_pools, actions, extended, kept_rolls, throws
from bot.games.storyteller.moves.action_pools import Repeat
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.actions import CALLED_OFF, MAX_TEAM, Botch, LastPool
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.kept_rolls import ForTeam
from bot.games.storyteller.trackers.pools import TypedPool
from bot.games.storyteller.trackers.team import Share, Team
from bot.table.character import character_in_play
from bot.table.members import absence_notice, still_awaited
from bot.table.refusal import Refusal
from bot.table.rights import shown_name
from bot.table.seen import OUT_OF_DATE, Outdated
from bot.table.table import Table
from bot.table.text import join_words, read_name
from bot.table.values import Person, new_id, without_repeats
from rules.storyteller import Result, retry_difficulty, team_result

ANYONE_MAY_JOIN = "Anyone may join by rolling."


def start(
    table: Table,
    toward: str | None,
    *,
    name: str,
    members: str | None,
    difficulty: int | None,
    pool: str | None,
) -> None:
    """Start a teamwork action, whose rounds may count `toward` an extended action."""
    extended_action = None
    usual_difficulty = HOUSE.at(table).difficulty
    if toward is not None:
        extended_action = actions.find_open(table, Extended, toward)
        usual_difficulty = extended_action.difficulty
    shared_pool = action_pools.read_shared_pool(
        table, pool, difficulty=difficulty, usual_difficulty=usual_difficulty
    )
    team = Team(
        name=read_name(name),
        starter=table.me,
        difficulty=shared_pool.difficulty,
        pool=shared_pool.text,
    )
    if members is not None:
        team = with_members(team, read_members(table, members, team))
    if extended_action:
        team = _working_toward(table, team, extended_action)
    stored_team = table.add(team)
    table.show_buttons(stored_team)

    verdict = f"{table.me} starts the team {team}"
    if extended_action:
        table.put(extended_action.but(team_id=team.id))
        # Every member is pinged to roll, so say who must still rest, and until when.
        extended.tell_rests(table, extended_action.id)
        verdict += f", for {extended_action}"
    table.say.verdict(verdict)
    if team.members:
        # The reply names the members anyway, as those whom the team waits for.
        table.to_history.words(join_words(team.members))
    else:
        table.say.words(ANYONE_MAY_JOIN)
    table.say.small_print(team.pool_text, f"difficulty {team.difficulty}")


def _working_toward(table: Table, team: Team, action: Extended) -> Team:
    """Link a new team to an extended action. Its pool and members default to the action's."""
    extended.require_unpaused(action)
    other_team = table.get(Team, action.team_id)
    if other_team:
        raise Refusal(f"The team {other_team} already works on {action}.")
    if team.difficulty != action.difficulty:
        raise Refusal(f"{action} sets difficulty {action.difficulty}. Leave `difficulty` out.")
    for member in team.members:
        extended.require_among_rollers(action, member)
    members = team.members or action.rollers
    pool = team.pool or action.pool
    return team.but(toward_id=action.id, members=members, pool=pool)


def read_members(table: Table, text: str, team: Team) -> list[Person]:
    rollers = [share.who for share in team.shares]
    return actions.read_rollers(table, text, taking_part=[*team.members, *rollers])


def with_members(team: Team, people: list[Person]) -> Team:
    """Return the team with these people as its members, each of them once."""
    members = without_repeats(people)
    if len(members) > MAX_TEAM:
        raise Refusal(f"A team has at most {MAX_TEAM} members.")
    return team.but(members=tuple(members))


def require_unpaused(team: Team) -> None:
    if team.awaits_ruling:
        raise Refusal(f"{team} waits for a GM's ruling on a botch: see `/teamwork show`.")


def authorise_leader(table: Table, team: Team, verb: str) -> None:
    """Require a GM, unless the actor started the team. `verb` says what they want to do to it."""
    if not actions.is_started_by_actor(table, team):
        table.require_or_become_gm(f"{verb} {team} in place of {team.starter}, who started it")


def roll(
    table: Table,
    name: str,
    typed: TypedPool | Repeat,
    character: str | None = None,
    note: str | None = None,
) -> None:
    """Roll one member's share, and end the round if it is the last.

    `typed` is a pool, or a `Repeat` when the Roll button reuses an earlier one.
    """
    team = actions.find_open(table, Team, name)
    require_unpaused(team)
    # `show_buttons` also flags any NPC in the team who is named like a Discord member. It comes
    # first, so that a refusal below can suggest that the NPC was meant to be that member.
    table.show_buttons(team)
    who = _find_roller(table, team, character)
    extended_action = table.get(Extended, team.toward_id)
    rest = None
    round_number = 0  # Rounds are numbered only within an extended action, from 1.
    if extended_action:
        # This refuses someone who may not roll for that action, or who is still resting.
        rest = extended.check_roller_and_start_rest(table, extended_action, who)
        round_number = extended_action.roll_count + 1

    prepared, last_pool = action_pools.take_pool(table, team, who, typed, note)
    throw = throws.roll(table, who, prepared)
    team_after_roll = _with_new_share(team, Share(who=who))  # Only to see if the roll is the last.
    # The roll is kept with what it was for, so that `/amend` can take it back and count it again.
    purpose = ForTeam(
        action=team.id,
        last_pools=(last_pool,),
        share_id=new_id(),
        is_last=_have_all_rolled(table, team_after_roll),
        number=round_number,
        rest=rest,
    )
    with kept_rolls.keeping_for_amend(table, purpose, [throw]):
        count_roll(table, purpose, throw)


def count_roll(table: Table, purpose: ForTeam, throw: RolledPool) -> None:
    """Add a throw to the team's round as a new share, when it is rolled and again if amended."""
    team = table.get(Team, purpose.action)
    assert team
    extended_action = table.get(Extended, team.toward_id)
    if extended_action and purpose.rest:
        table.put(extended_action.with_rest(purpose.rest, table.timers.now))
    team = actions.with_last_pools(team, purpose.last_pools)
    # One who has made every roll may end the action, so record whether anyone has.
    team = team.with_only_roller_updated(throw.who)
    team = _with_new_share(team, share_of(purpose, throw))
    # An amended roll that ended its round ends it again, even if an absent member is back by now.
    if purpose.is_last and not _have_all_rolled(table, team):
        team = team.but(is_round_closed=True)
    tell_and_save(table, team, throw)


def tell_and_save(table: Table, team: Team, throw: RolledPool) -> None:
    """Say how one member's roll came out, and store the team, which has that share already."""
    who = throw.who
    takes_no_more_rolls = team.is_round_closed or _have_all_rolled(table, team)
    if takes_no_more_rolls and not team.shares_awaiting_ruling:
        # The team's total will be the headline, so the last roller's name goes beside their dice.
        table.say.throw(f"{shown_name(table, who)} {throw.dice_row}")
        throws.explain_throw(table, throw)
    else:
        verdict = f"{shown_name(table, who)}: **{throws.verdict(throw.result)}** for {team}"
        table.say.verdict(verdict, throws.tone(throw.result))
        throws.tell_throw(table, throw)
    save(table, team)


def _find_roller(table: Table, team: Team, character: str | None) -> Person:
    """Return whom the actor rolls for, or refuse if they may not roll in this round."""
    who = action_pools.roller_among(
        table, team, character, taking_part=team.members, awaited=team.yet_to_roll
    )
    is_member = any(member.key == who.key for member in team.members)
    if team.members and not is_member:
        raise Refusal(
            f"{who} is not in the team of {team}. `/teamwork members` adds members, "
            "and a GM can roll for one with `character`."
        )
    if any(share.who.key == who.key for share in team.shares):
        raise Refusal(
            f"{who} has already rolled in this round of {team}. "
            "A GM can roll for another with `/teamwork roll` and `character`."
        )
    if len(team.shares) >= MAX_TEAM:
        raise Refusal(f"A team has at most {MAX_TEAM} members.")
    own_character = character_in_play(table, table.me)
    if own_character.key == who.key:
        return own_character  # The same person, but `who` may lack a name if added by a mention.
    return who


def share_of(purpose: ForTeam, throw: RolledPool) -> Share:
    botch = None
    if throw.result.botches:
        botch = Botch(ones=throw.result.botches)
    return Share(
        id=purpose.share_id,
        who=throw.who,
        difficulty=throw.roll.pool.difficulty,
        successes=throw.result.successes,
        botch=botch,
    )


def _with_new_share(team: Team, share: Share) -> Team:
    """Add a share to the round, and bring the roller's name up to date among the members."""
    who = share.who
    members = []
    for member in team.members:
        if member.key == who.key:
            members.append(who)
        else:
            members.append(member)
    return team.but(shares=(*team.shares, share), members=tuple(members))


def _have_all_rolled(table: Table, team: Team) -> bool:
    """Whether every named member has rolled, apart from any who are away."""
    if not team.members:  # Anyone may still join.
        return False
    still_expected = still_awaited(table, team, team.yet_to_roll)
    return not still_expected


def save(table: Table, team: Team) -> None:
    """Store the team. Close its round once all have rolled, and combine it if no ruling is due."""
    if _have_all_rolled(table, team) and not team.is_round_closed:
        table.say.words(absence_notice(away=team.yet_to_roll))  # It is empty if nobody is away.
        team = team.but(is_round_closed=True)
    table.show_buttons(team)
    if team.is_round_closed and not team.shares_awaiting_ruling:
        _combine_shares(table, team, is_ruined=False)
    else:
        table.put(team)


def _combine_shares(table: Table, team: Team, *, is_ruined: bool) -> None:
    """Add up the round. It counts toward the team's extended action, or else ends the team."""
    results = [_result_of(share) for share in team.shares]
    # Unless a GM ruled the round ruined, each botch has been taken on by its roller alone.
    result = team_result(results, taken_on=not is_ruined)
    if len(team.shares) > 1:
        terms = [f"{share.who} {share.figure}" for share in team.shares]
        table.say.change(" + ".join(terms))
    team = team.but(roll_count=team.roll_count + 1, is_round_closed=False)

    extended_action = table.get(Extended, team.toward_id)
    if extended_action:
        share_ids = tuple(share.id for share in team.shares)
        table.put(team.but(shares=(), last_round=share_ids))
        # After a team's round, no one member has made every roll of the extended action.
        extended_action = extended_action.but(only_roller=None)
        extended.add_roll(table, extended_action, result, rolled_by=str(team))
        extended.tick_clock(table, extended_action)
        extended.tell_rests(table, extended_action.id)
        return

    outcome = throws.verdict(result)
    if result.botches:
        table.say.verdict(f"{team} is ruined: **{outcome}**", throws.tone(result))
    else:
        table.say.verdict(f"{team}: **{outcome}** together", throws.tone(result))
    table.put(team.but(ending=outcome))


def _result_of(share: Share) -> Result:
    botches = share.botch.ones if share.botch else 0
    return Result(share.successes, botches)


def try_again(table: Table, team_id: str, *, rounds_shown: int) -> None:
    """Reopen a team that has failed, with each member's difficulty 1 higher.

    `rounds_shown` is its `roll_count` when the button was sent, so that a button works only once.
    """
    team = actions.find_even_if_over(table, Team, team_id)
    if not team.may_try_again or team.roll_count != rounds_shown:
        raise Outdated(OUT_OF_DATE, team, table.seen)
    rollers = [share.who for share in team.shares]
    is_taking_part = any(who.member == table.me.member for who in [*team.members, *rollers])
    if not is_taking_part:
        authorise_leader(table, team, "try again with")

    # This also sets every remembered pool to that difficulty. The loop then gives each member who
    # rolled their own difficulty, plus 1.
    harder = team.at_difficulty(retry_difficulty(team.difficulty, failures=1))
    for share in team.shares:
        last_pool = team.last_pool_of(share.who)
        if last_pool:
            harder = harder.with_last_pool(_one_harder(last_pool, share, team))
    reopened = harder.but(ending="", shares=())  # A team with no `ending` is open.
    stored_team = table.add(reopened)  # This refuses if another team has taken its name since.
    table.show_buttons(stored_team)
    table.say.verdict(f"{team} tries again, at **difficulty {harder.difficulty}**")
    table.reply.send_as_new_message()  # An edit of the pressed card would go unnoticed.


def _one_harder(last_pool: LastPool, share: Share, team: Team) -> LastPool:
    """Raise the difficulty of a member's pool by 1. It may differ from the team's difficulty."""
    amendment = last_pool.typed.amendment
    if amendment and amendment.difficulty:  # The team may have been edited since they rolled.
        difficulty = amendment.difficulty
    elif share.difficulty:
        difficulty = share.difficulty
    else:  # The share was stored without its difficulty.
        difficulty = team.difficulty
    typed = last_pool.typed.at_difficulty(retry_difficulty(difficulty, failures=1))
    return last_pool.but(typed=typed)


def _tell_step(table: Table, text: str, *, ends_round: bool) -> None:
    """Say the text as the reply's headline, or as a plain line if the round's result follows."""
    if ends_round:
        table.say.words(text)
    else:
        table.say.verdict(text)


def resolve(table: Table, name: str) -> None:
    """End the round without those who have not rolled. Only the starter or a GM may."""
    team = actions.find_open(table, Team, name)
    authorise_leader(table, team, "resolve")
    require_unpaused(team)
    if not team.shares:
        raise Refusal(f"Nobody has rolled in this round of {team}. `/teamwork end` drops it.")
    _end_round(table, team, f"{table.me} resolves {team}")


def skip_absent(table: Table, team: Team, is_overdue: bool) -> bool:
    """End a round that is overdue or waits only for members who are away, if anyone has rolled.

    Return whether the round was ended.
    """
    if team.awaits_ruling or not team.shares:
        return False
    if is_overdue or _have_all_rolled(table, team):
        _end_round(table, team, f"The round of {team} ends")
        return True
    return False


def _end_round(table: Table, team: Team, announcement: str) -> None:
    if team.yet_to_roll:
        announcement += f" without {join_words(team.yet_to_roll)}"
    _tell_step(table, f"{announcement}.", ends_round=not team.shares_awaiting_ruling)
    save(table, team.but(is_round_closed=True))


def rule_on_botch(table: Table, name: str, botch_id: str, *, ruined: bool) -> None:
    """Apply a GM's ruling on one botch, and combine the round if no other ruling is needed."""
    team = actions.find_open(table, Team, name)
    botched_share = _share_awaiting_ruling(team, botch_id)
    actions.begin_ruling(table, is_awaited=botched_share is not None)
    assert botched_share  # Otherwise `begin_ruling` has refused.
    table.show_buttons(team)

    if ruined:
        table.say.words(f"{table.me} rules that the botch of {botched_share.who} ruins it for all.")
        _combine_shares(table, team, is_ruined=True)
        return

    ruling = f"{table.me} rules that {botched_share.who} takes the botch on alone."
    is_last_ruling = len(team.shares_awaiting_ruling) == 1
    _tell_step(table, ruling, ends_round=is_last_ruling)
    shares = []
    for share in team.shares:
        if share is botched_share:
            shares.append(share.but(taken_on=True))
        else:
            shares.append(share)
    save(table, team.but(shares=tuple(shares)))


def _share_awaiting_ruling(team: Team, botch_id: str) -> Share | None:
    """Find the share that has this botch. No botch is ruled on before the round has closed."""
    if not team.is_round_closed:
        return None
    for share in team.shares_awaiting_ruling:
        if share.botch and share.botch.id == botch_id:
            return share
    return None


def end(table: Table, name: str) -> None:
    """End a teamwork action. Any extended action that it works toward goes on without it."""
    team = actions.find_open(table, Team, name)
    actions.authorise_end(table, team)
    table.put(team.but(ending=CALLED_OFF))
    table.say.verdict(f"{table.me} ends the team {team}.")
    actions.report_lost_round_and_refund(table, team)

    extended_action = table.get(Extended, team.toward_id)
    if extended_action:
        _go_on_without_team(table, extended_action)


def _go_on_without_team(table: Table, action: Extended) -> None:
    """Unlink an extended action from its team, and add to the reply's headline that it goes on."""
    if action.is_veiled:  # Its figures are secret from the players.
        table.say.verdict(f"{action} goes on.")
    else:
        table.say.verdict(f"{action} goes on from **{action.figures}**.")
    stored_action = table.put(action.but(team_id=None))
    table.show(stored_action)
