"""Run resisted actions, in which two sides roll against each other, once or up to a goal.

A side's dice pool waits in `unrolled_pool` until the other side gives theirs. The side with more
successes wins the round by a `margin`. That is banked (added to its `tally`) once a GM has ruled on
any botch, which is a disastrous roll.

In a reply, `verdict` writes a headline, with a tone such as "good". `words` adds a sentence, and
`change` a row of new figures.
"""

from collections.abc import Sequence

from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import action_pools, actions, kept_rolls, pools, throws
from bot.games.storyteller.moves.action_pools import Repeat
from bot.games.storyteller.moves.pools import TooHurt
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.actions import (
    CALLED_OFF,
    DECIDED,
    Botch,
    LastPool,
    OnBotch,
    Side,
    standing_ruling_text,
)
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.kept_rolls import ForContest
from bot.games.storyteller.trackers.pools import TypedPool
from bot.table.character import character_in_play
from bot.table.people import find_person, known_people
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, is_standing_in, participant_to_act_as, shown_name
from bot.table.table import Table
from bot.table.text import bar, escape, join_words, read_name, signed
from bot.table.values import Person
from rules.storyteller import Result, Ruling, margins


def start(
    table: Table,
    name: str,
    *,
    opponent: Person | None,
    npc: str | None,
    pool: str | None,
    goal: int | None,
    difficulty: int | None,
    on_botch: OnBotch,
    first_player: Person | None,
    character: str | None,
    note: str | None,
) -> None:
    """Start a resisted action, and enter the first side's pool if it is given.

    `first_player` or `character` names the first side, and `opponent` or `npc` the second.
    """
    # With "ask", a GM rules on each botch as it falls. Only a GM may set a ruling in advance.
    actions.authorise_on_botch(table, on_botch)
    if first_player and first_player.member != table.me.member:
        table.require_or_become_gm("start a contest for someone else")
    if on_botch != "ask" and goal is None:
        raise Refusal("`on_botch` is for a contest with a `goal`. Give one, or leave it out.")
    first = _read_first_side(table, first_player, character)
    second = _read_second_side(table, opponent, npc)
    if first.key == second.key:
        raise Refusal(f"{first} cannot be on both sides. Name another `opponent`, or an `npc`.")

    contest = Contest(
        name=read_name(name),
        starter=table.me,
        difficulty=difficulty or HOUSE.at(table).difficulty,
        sides=(Side(who=first), Side(who=second)),
        goal=goal,
        on_botch=on_botch,
    )
    stored_contest = table.add(contest)
    table.show_buttons(stored_contest)
    verdict = f"{table.me} starts {contest}: {first} against {second}"
    if goal:
        verdict += f", first to **{goal}**"
    table.say.verdict(verdict)

    if pool is None:
        table.note(note)
        table.say.small_print(f"difficulty {contest.difficulty}")
    else:
        first_side = contest.sides[0]
        _enter_pool(table, contest, first_side, TypedPool(text=pool), note)
    table.say.small_print(standing_ruling_text(on_botch))


def _read_first_side(table: Table, member: Person | None, character: str | None) -> Person:
    if member is None:
        return acting_as(table, character)
    if character is not None:
        raise Refusal("`side` and `character` both name the first side. Give only one.")
    return character_in_play(table, member)


def _read_second_side(table: Table, opponent: Person | None, npc: str | None) -> Person:
    if opponent is not None and npc is None:
        return character_in_play(table, opponent)
    if npc is not None and opponent is None:
        return _read_npc(table, npc)
    raise Refusal("Name the other side: either a member as `opponent`, or an `npc`.")


def _read_npc(table: Table, name: str) -> Person:
    """Return the person whom the `npc` option names, who may turn out to be a member.

    Refuse the bare name of a member who is new to the table, since an NPC may well be meant.
    """
    who = find_person(table, name)
    is_stranger = all(person.key != who.key for person in known_people(table))
    is_mention = "@" in name
    if who.member and is_stranger and not is_mention:
        raise Refusal(
            f"Do you mean the member {who}? Then name them as `opponent`. "
            f'For an NPC of that name, type it inside double quotes: "{escape(who.name)}".'
        )
    return who


def roll(
    table: Table,
    name: str,
    typed: TypedPool | Repeat,
    character: str | None = None,
    note: str | None = None,
) -> None:
    """Enter one side's pool, and roll the round once both are in.

    The Roll button passes `Repeat`, which stands for the pool that the side gave last.
    """
    contest = actions.find_open(table, Contest, name)
    if contest.awaits_ruling:
        raise Refusal(f"{contest} waits for a GM's ruling on a botch: see `/resisted show`.")
    table.show_buttons(contest)

    awaited = [side.who for side in contest.sides if not side.unrolled_pool]
    who = participant_to_act_as(table, character, taking_part=contest.people(), awaited=awaited)
    side = _side_of(contest, who)
    if side.unrolled_pool:
        raise Refusal(
            f"{side.who} is already in for this round, "
            f"and {contest} waits for {join_words(awaited)}. "
            "A GM can roll for them with `/resisted roll` and `character`."
        )
    is_first_in = len(awaited) == len(contest.sides)
    if is_first_in:
        table.say.verdict(f"{shown_name(table, side.who)} is ready in {contest}")
    _enter_pool(table, contest, side, typed, note)


def _side_of(contest: Contest, who: Person) -> Side:
    for side in contest.sides:
        if side.who.key == who.key:
            return side
    raise Refusal(
        f"{contest} is between {join_words(contest.people())}. "
        "A GM can roll for either with `/resisted roll` and `character`."
    )


def _enter_pool(
    table: Table, contest: Contest, side: Side, typed: TypedPool | Repeat, note: str | None
) -> None:
    """Store one side's pool and pay any Willpower. Roll the round if both pools are now in."""
    who = side.who
    # `prepared` is this round's dice. `last_pool` is the pool as typed, for the Roll button.
    prepared, last_pool = action_pools.take_pool(table, contest, who, typed, note)
    contest = contest.with_last_pool(last_pool)
    contest = contest.with_side(side.but(unrolled_pool=prepared))
    if all(each.unrolled_pool for each in contest.sides):
        _roll_round(table, contest, last_in=who)
        return
    table.put(contest)
    if not who.is_npc:  # An NPC's dice are secret until they are rolled.
        pool = throws.describe_dice(table, who, prepared)
        table.say.small_print(f"{who}: {pool}", *throws.list_terms(prepared))


def roll_side(table: Table, side: Side) -> RolledPool | None:
    """Roll a side's pool. Return None if it gave none, or if wounds now leave it no dice."""
    if side.unrolled_pool is None:
        return None
    try:
        return throws.roll(table, side.who, side.unrolled_pool)
    except TooHurt:
        table.say.words(f"{side.who} has no dice left to roll.")
        pools.refund_willpower(table, side.who, side.unrolled_pool)
        return None


def result_of(throw: RolledPool | None) -> Result:
    """Return a throw's result, or a plain failure if nothing was rolled."""
    if throw is None:
        return Result()
    return throw.result


def _roll_round(table: Table, contest: Contest, *, last_in: Person) -> None:
    """Roll both pools, and settle the round. `last_in` is whoever entered the second pool."""
    rolled = []
    for side in contest.sides:
        throw = roll_side(table, side)
        if throw:
            rolled.append(throw)
    if is_standing_in(table, last_in):  # A GM gave the pool for another member.
        table.say.words(f"{table.me} rolls for {last_in}.")

    # Keep the dice and what they were for, so that `/amend` can undo the round and count it again.
    purpose = ForContest(action=contest.id, last_pools=_pools_of_round(contest, last_in))
    with kept_rolls.keeping_for_amend(table, purpose, rolled):
        count_roll(table, purpose, rolled)


def _pools_of_round(contest: Contest, last_in: Person) -> tuple[LastPool, ...]:
    """Return both sides' pools as they were given, in the order in which they were entered."""
    first_in = [who for who in contest.people() if who.key != last_in.key]
    last_pools = []
    for who in (*first_in, last_in):
        last_pool = contest.last_pool_of(who)
        if last_pool:
            last_pools.append(last_pool)
    return tuple(last_pools)


def count_roll(table: Table, purpose: ForContest, rolled: Sequence[RolledPool]) -> None:
    """Settle a round by the dice that were rolled. A side that rolled none simply fails."""
    contest = table.get(Contest, purpose.action)
    assert contest
    # The stored contest lacks the pool that completed the round, so take the pools from `purpose`.
    contest = actions.with_last_pools(contest, purpose.last_pools)
    table.show_buttons(contest)
    labelled_throws = [(str(throw.who), throw) for throw in rolled]
    throws.tell_several(table, labelled_throws)

    throws_by_key = {throw.who.key: throw for throw in rolled}
    results = [result_of(throws_by_key.get(side.who.key)) for side in contest.sides]
    after = _with_results(contest, results)
    if after.goal is None:
        _decide_single_round(table, after)
        return

    botchers = [side.who for side in after.sides if side.botch]
    if botchers:
        table.say.verdict(f"**Botch** by {join_words(botchers)} in {after}", "bad")
    elif _round_winner(after) is None:
        table.say.verdict(f"This round of {after} is a **tie**", "mixed")
    after = _apply_standing_ruling(table, after)
    _bank_margin(table, before=contest, after=after)


def _with_results(contest: Contest, results: list[Result]) -> Contest:
    """Count the round, and give each side its margin. A botch counts only if there is a goal."""
    first, second = results
    both_margins = margins(first.successes, second.successes)  # 5 against 2 gives (3, 0).
    after = contest.but(roll_count=contest.roll_count + 1)
    for side, result, margin in zip(contest.sides, results, both_margins, strict=True):
        botch = None
        if result.botches and contest.goal:
            botch = Botch(ones=result.botches)
        after = after.with_side(side.but(unrolled_pool=None, margin=margin, botch=botch))
    return after


def _round_winner(contest: Contest) -> Side | None:
    """Return the side that has a margin to bank, or None after a tie."""
    for side in contest.sides:
        if side.margin:
            return side
    return None


def _decide_single_round(table: Table, contest: Contest) -> None:
    """End a contest that has no goal, and so only one round."""
    winner = _round_winner(contest)
    if winner:
        margin = pools.successes_text(winner.margin)
        table.say.verdict(f"{winner.who} wins {contest} by **{margin}**", "good")
        table.put(contest.but(ending=DECIDED))
    else:
        table.say.verdict(f"{contest} is a **tie**", "mixed")
        table.put(contest.but(ending="tied"))


def _apply_standing_ruling(table: Table, contest: Contest) -> Contest:
    """Settle each side's botch at once, if a GM has ruled on botches in advance."""
    if contest.on_botch == "ask":
        return contest
    ruling = Ruling(contest.on_botch)
    for side in contest.sides:
        if side.botch:
            contest, ruling_text = _after_ruling(contest, side, ruling)
            table.say.words(f"Standing ruling: {ruling_text}.")
    return contest


def rule_on_botch(table: Table, name: str, botch_id: str, ruling: Ruling) -> None:
    """Apply a GM's ruling on one side's botch. The buttons that follow the botch call this."""
    contest = actions.find_open(table, Contest, name)
    side = _side_with_botch(contest, botch_id)
    actions.begin_ruling(table, is_awaited=side is not None)
    assert side  # `begin_ruling` refuses a botch that is no longer awaited.

    after, ruling_text = _after_ruling(contest, side, ruling)
    table.say.verdict(f"{table.me} rules in {contest}: {ruling_text}", "bad")
    table.show_buttons(contest)
    _bank_margin(table, before=contest, after=after)


def _side_with_botch(contest: Contest, botch_id: str) -> Side | None:
    for side in contest.sides:
        if side.botch and side.botch.id == botch_id:
            return side
    return None


def _after_ruling(contest: Contest, side: Side, ruling: Ruling) -> tuple[Contest, str]:
    """Return the contest as a ruling on this side's botch leaves it, and the ruling in words."""
    assert side.botch
    tally, ruling_text = actions.tally_after_ruling(side.tally, side.botch, ruling)
    side = side.but(tally=tally, botch=None, is_out=ruling is Ruling.END)
    return contest.with_side(side), f"{ruling_text} for {side.who}"


def _bank_margin(table: Table, before: Contest, after: Contest) -> None:
    """Add the round's margin to its winner's tally, once every botch has had its ruling."""
    winner = _round_winner(after)
    if winner is None or after.awaits_ruling:
        _save(table, before, after)
        return
    goal = after.goal or 0  # Only a contest with a goal keeps tallies, so the 0 is for mypy.
    old_tally = winner.tally
    winner = winner.with_total(old_tally + winner.margin, goal).but(margin=0)
    gain = winner.tally - old_tally  # It may be less than the margin: a tally stops at the goal.
    table.say.verdict(f"{winner.who} gains {gain} in {after}, **{winner.tally}/{goal}**", "good")
    _save(table, before, after.with_side(winner), side_in_verdict=winner)


def _save(
    table: Table, before: Contest, after: Contest, *, side_in_verdict: Side | None = None
) -> None:
    """Store the contest and show both tallies. End it if a side has won or both are out.

    A side is out once a GM rules that it gets no more tries. `side_in_verdict` is the side whose
    tally is in the reply's headline already.
    """
    _tell_tallies(table, before, after, side_in_verdict)
    if after.awaits_ruling:
        table.put(after)
        return

    sides_still_in = [side for side in after.sides if not side.is_out]
    if len(sides_still_in) == 1:
        winners = sides_still_in
    else:
        winners = [side for side in sides_still_in if side.tally == after.goal]

    if len(winners) > 1:  # A round has one winner, so only a correction can lead to this.
        raise Refusal(f"Both sides of {after} would be at its goal. Give a higher one.")

    ending = ""  # A contest with no ending stays open.
    if winners:
        table.say.verdict(f"{winners[0].who} wins!", "good")
        ending = DECIDED
    elif not sides_still_in:
        table.say.verdict(f"Nobody wins {after}.", "bad")
        ending = "nobody won"
    if ending:
        actions.report_lost_round_and_refund(table, after)
    table.put(after.but(ending=ending))


def _tell_tallies(
    table: Table, before: Contest, after: Contest, side_in_verdict: Side | None
) -> None:
    """Say a row for each side's tally. Figures that the verdict has given are not repeated."""
    goal = after.goal or 1  # Only a contest with a goal keeps tallies, so the 1 is for mypy.
    for side_before, side in zip(before.sides, after.sides, strict=True):
        row = [bar(side.tally, goal)]
        if side == side_in_verdict:
            row.append(str(side.who))
        else:
            row.append(after.standing(side))
        if side.tally != side_before.tally:
            row.append(signed(side.tally - side_before.tally))
        if side.margin:
            row.append(f"(+{side.margin} after the ruling)")
        table.say.change(" ".join(row))


def adjust(table: Table, name: str, side_name: str, by: int) -> None:
    """Let a GM add successes to one side's tally, or take some away."""
    contest = actions.find_even_if_over(table, Contest, name)
    table.require_or_become_gm("adjust a tally")
    if contest.goal is None:
        raise Refusal(f"{contest} has no goal, so it keeps no tallies.")
    person = find_person(table, side_name, contest.people())
    side = _side_of(contest, person)
    require_no_pending_ruling(contest)

    tally = actions.adjusted_tally(side.tally, by, contest.goal)
    table.say.verdict(f"{table.me} adjusts {side.who} in {contest} to **{tally}/{contest.goal}**")
    side = side.with_total(tally, contest.goal)
    save_correction(table, contest, contest.with_side(side), side_in_verdict=side)


def require_no_pending_ruling(contest: Contest) -> None:
    """Refuse to change a tally or the goal while a round waits for a ruling."""
    if contest.awaits_ruling:
        raise Refusal(f"Rule on the botch in {contest} first: see `/resisted show`.")


def save_correction(
    table: Table, before: Contest, after: Contest, *, side_in_verdict: Side | None = None
) -> None:
    """Store new tallies or a new goal.

    A contest that was over is judged again if a side was at the goal or is now, or if the goal was
    raised. It may then have a winner, or be open again.
    """
    table.show_buttons(after)
    if before.is_open:
        _save(table, before, after, side_in_verdict=side_in_verdict)
        return

    assert before.goal and after.goal
    was_at_goal = any(side.tally == before.goal for side in before.sides)
    is_at_goal = any(side.tally == after.goal for side in after.sides)
    is_goal_raised = after.goal > before.goal
    if not (was_at_goal or is_at_goal or is_goal_raised):
        # It was called off or ended by a ruling, and it stays ended.
        _tell_tallies(table, before, after, side_in_verdict)
        table.put(after)
        return

    after = _reopened(after)
    if not is_at_goal:
        table.require_free_name_and_room(after)  # A newer action may have taken its name.
        table.say.verdict("It is open again.")
    _save(table, before, after, side_in_verdict=side_in_verdict)


def _reopened(contest: Contest) -> Contest:
    """Return the contest with no ending, and with nothing on either side but its successes.

    A side's `spare` successes are those that went past the goal.
    """
    for side in contest.sides:
        contest = contest.with_side(Side(who=side.who, tally=side.tally, spare=side.spare))
    return contest.but(ending="")


def end(table: Table, name: str) -> None:
    """End a resisted action with no winner."""
    contest = actions.find_open(table, Contest, name)
    actions.authorise_end(table, contest)
    table.say.verdict(f"{table.me} ends {contest.summary(table)}.")
    actions.report_lost_round_and_refund(table, contest)
    table.put(contest.but(ending=CALLED_OFF))
