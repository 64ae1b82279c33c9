"""Extended actions, in which successes add up, roll after roll, until the goal or a botch.

The sum is the action's `tally`, and its `figures` are text such as "3/10". Only the GMs see the
figures of a *veiled* action, until it ends. A `Rest` is the time until which a character may not
roll again. An action's `ending` says how it ended, and is empty while it is open.
"""

from typing import Literal, NamedTuple

from bot.features.clocks.moves.clock_edits import find_or_start
from bot.features.clocks.moves.clock_ticks import advance
from bot.features.clocks.trackers import Clock
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import action_pools, actions, kept_rolls, throws
from bot.games.storyteller.moves.action_pools import Repeat
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.actions import CALLED_OFF, Botch, OnBotch
from bot.games.storyteller.trackers.extended import Extended, Rest
from bot.games.storyteller.trackers.kept_rolls import ForExtended
from bot.games.storyteller.trackers.pools import TypedPool
from bot.games.storyteller.trackers.team import Team
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, shown_name
from bot.table.table import Table
from bot.table.text import join_with_dots, join_words, read_name
from bot.table.typed import format_span, read_span
from bot.table.values import Person
from rules.storyteller import Ending, Result, Ruling

Visibility = Literal["open", "veiled"]

# How a ruling on a veiled action is worded. The number of successes lost would reveal the tally.
RULINGS_WITHOUT_FIGURES = {
    Ruling.LOSE_SOME: "a success lost for each 1",
    Ruling.LOSE_ALL: "all successes lost",
    Ruling.END: "no more tries",
}


class StartOptions(NamedTuple):
    """The optional part of `/extended start`, as it was typed."""

    difficulty: int | None = None
    max_rolls: int | None = None
    on_botch: OnBotch = "ask"
    interval: str | None = None
    pool: str | None = None
    who: str | None = None
    clock: str | None = None
    visibility: Visibility = "open"


def start(table: Table, name: str, goal: int, options: StartOptions) -> None:
    """Start an extended action, and show its card."""
    actions.authorise_on_botch(table, options.on_botch)
    is_veiled = options.visibility == "veiled"
    if is_veiled:
        table.require_or_become_gm("veil an action")
    shared_pool = action_pools.read_shared_pool(
        table,
        options.pool,
        difficulty=options.difficulty,
        usual_difficulty=HOUSE.at(table).difficulty,
    )
    action = Extended(
        name=read_name(name),
        starter=table.me,
        difficulty=shared_pool.difficulty,
        pool=shared_pool.text,
        goal=goal,
        max_rolls=options.max_rolls,
        on_botch=options.on_botch,
        is_veiled=is_veiled,
    )
    if options.interval is not None:
        action = action.but(interval=read_span(options.interval, "interval"))
    if options.who is not None:
        action = action.but(rollers=tuple(actions.read_rollers(table, options.who)))
    if options.clock is not None:
        action = action.but(clock_id=find_or_start(table, options.clock).id)

    stored = table.add(action)
    table.show(stored)
    table.say.verdict(f"{table.me} starts {with_public_figures(action)}")
    table.to_history.words(join_words(action.rollers))
    _tell_gms_of_secrets(table, action)


def _tell_gms_of_secrets(table: Table, action: Extended) -> None:
    """Say in private what a new action keeps from the players.

    Discord shows a command's options on its first reply, so that reply must then be a private one.
    """
    if action.is_veiled:
        table.to_gms.verdict(f"{action} is veiled, at **{action.figures}**")
    clock = table.get(Clock, action.clock_id)
    if clock and clock.visibility == "hidden":
        table.to_gms.verdict(f"Each roll of {action} ticks the hidden clock {clock}")


def with_public_figures(action: Extended) -> str:
    """Name the action, with its tally and its goal unless they are veiled."""
    if action.has_secret_figures:
        return str(action)
    return f"{action}, **{action.figures}**"


def roll(
    table: Table,
    name: str,
    typed: TypedPool | Repeat,
    character: str | None = None,
    note: str | None = None,
) -> None:
    """Roll toward an extended action. `typed` is a `Repeat` if the Roll button was pressed."""
    action = actions.find_open(table, Extended, name)
    require_open_to_rolls(table, action)
    if action.rollers:  # They take no turns, so each of them is always awaited.
        who = action_pools.roller_among(
            table, action, character, taking_part=action.rollers, awaited=action.rollers
        )
    else:
        who = acting_as(table, character)
    rest = check_roller_and_start_rest(table, action, who)

    # The action will remember `last_pool`, for this character's next press of Roll.
    prepared, last_pool = action_pools.take_pool(table, action, who, typed, note)
    throw = throws.roll(table, who, prepared)
    throws.tell_throw(table, throw)
    # `purpose` holds all that counting the roll needs, so that `/amend` can count it again.
    number = action.roll_count + 1
    purpose = ForExtended(action=action.id, last_pools=(last_pool,), number=number, rest=rest)
    count_and_keep(table, purpose, throw)


def require_unpaused(action: Extended) -> None:
    if action.botch:
        raise Refusal(f"{action} waits for a GM's ruling on a botch: see `/extended show`.")


def require_open_to_rolls(table: Table, action: Extended) -> None:
    """Refuse a single character's roll while the action is paused, or has a team."""
    require_unpaused(action)
    team = table.get(Team, action.team_id)
    if team:
        raise Refusal(f"The team {team} works on {action}. Roll with `/teamwork roll`.")


def require_among_rollers(action: Extended, who: Person) -> None:
    """Refuse someone who is not among the action's rollers, if it names any."""
    is_named = any(roller.key == who.key for roller in action.rollers)
    if action.rollers and not is_named:
        raise Refusal(f"{action} is for {join_words(action.rollers)} to roll, and not for {who}.")


def check_roller_and_start_rest(table: Table, action: Extended, who: Person) -> Rest | None:
    """Refuse someone who may not roll, or is still resting.

    If the action has an interval between rolls, announce and return the rest that this roll starts.
    """
    require_among_rollers(action, who)
    if not action.interval:
        return None
    now = table.timers.now
    for rest in action.rests:
        is_resting = rest.who.key == who.key and rest.until > now
        if is_resting and not table.is_gm:
            raise Refusal(
                f"{action} takes one roll each in {format_span(action.interval)}. {rest} "
                "A GM can roll for them sooner."
            )
    new_rest = Rest(who=who, until=now + action.interval)
    table.say.words(str(new_rest))
    return new_rest


def tell_rests(table: Table, action_id: str) -> None:
    """Say when each resting character may roll again, unless this move has said so already.

    Teamwork calls this as a round begins, since it pings even the members who must still wait.
    """
    action = table.get(Extended, action_id)
    if action is None or not action.is_open:
        return
    lines_so_far = {spoken.line.text for spoken in table.entry.said}
    for rest in action.rests:
        if rest.until > table.timers.now and str(rest) not in lines_so_far:
            table.say.words(str(rest))


def count_and_keep(table: Table, purpose: ForExtended, throw: RolledPool) -> None:
    """Count a new roll, keep it for `/amend`, and tick the action's clock."""
    with kept_rolls.keeping_for_amend(table, purpose, [throw]):
        action = count_roll(table, purpose, throw)
    # `/amend` takes back what the block above changed. The tick is outside it, so it stays.
    tick_clock(table, action)


def count_roll(table: Table, purpose: ForExtended, throw: RolledPool) -> Extended:
    """Add one character's throw to the action, and return the action."""
    action = table.get(Extended, purpose.action)
    assert action
    action = actions.with_last_pools(action, purpose.last_pools)
    action = action.with_rest(purpose.rest, table.timers.now)
    action = action.with_only_roller_updated(throw.who)  # Whoever made every roll may end it.
    table.show_buttons(action)
    return add_roll(table, action, throw.result, rolled_by=shown_name(table, throw.who))


def tick_clock(table: Table, action: Extended) -> None:
    """Tick the action's clock, if it has one. Each roll ticks it once, whatever the result."""
    clock = table.get(Clock, action.clock_id)
    if clock:
        advance(table, clock, by=1)


def add_roll(table: Table, action: Extended, result: Result, *, rolled_by: str) -> Extended:
    """Count one roll of the action, and say its verdict. `rolled_by` is a character or a team."""
    # The `total` is the tally, plus any successes past the goal.
    after = action.with_total(action.total + result.successes)
    after = after.but(roll_count=action.roll_count + 1)
    if result.botches:  # It is the number of 1s in a botch, and otherwise 0.
        after = after.but(botch=Botch(ones=result.botches), last_botched_roll=after.roll_count)
    has_standing_ruling = action.on_botch != "ask"  # With "ask", a botch waits for a GM's ruling.
    if after.botch and has_standing_ruling:
        after, ruling_text = _after_ruling(after, after.botch, Ruling(action.on_botch))
        table.say.words(f"Standing ruling: {ruling_text}.")
    after = after.with_ending_by_figures()  # It may now be complete, or out of rolls.
    say_result(table, after, result, rolled_by)
    return _save(table, action, after)


def say_result(table: Table, action: Extended, result: Result, rolled_by: str) -> None:
    verdict = f"{rolled_by}: **{throws.verdict(result)}** for {with_public_figures(action)}"
    table.say.verdict(verdict, throws.tone(result))


def rule_on_botch(table: Table, name: str, botch_id: str, ruling: Ruling) -> None:
    """Apply a GM's ruling on a botch. Refuse if that botch no longer awaits a ruling."""
    action = actions.find_open(table, Extended, name)
    is_awaited = action.botch is not None and action.botch.id == botch_id
    actions.begin_ruling(table, is_awaited=is_awaited)
    assert action.botch

    after, ruling_text = _after_ruling(action, action.botch, ruling)
    after = after.with_ending_by_figures()
    table.say.verdict(f"{table.me} rules: {ruling_text} for {with_public_figures(after)}", "bad")
    save_correction(table, action, after)


def _after_ruling(action: Extended, botch: Botch, ruling: Ruling) -> tuple[Extended, str]:
    """Return the action as the ruling leaves it, and the ruling in words."""
    tally, ruling_text = actions.tally_after_ruling(action.tally, botch, ruling)
    if action.is_veiled:
        ruling_text = RULINGS_WITHOUT_FIGURES[ruling]
    ending = "ended by a botch" if ruling is Ruling.END else ""
    return action.with_total(tally).but(botch=None, ending=ending), ruling_text


def save_correction(table: Table, before: Extended, after: Extended) -> None:
    """Store a change other than a new roll. Show the team's buttons, or else the action's."""
    after = _save(table, before, after)
    team = table.get(Team, after.team_id)
    if team and team.is_open:
        table.show_buttons(team)
        return
    if team and before.is_open:  # The team was open too, so `_save` has just ended it.
        table.say.words(f"The team {team} ends with it.")
    table.show_buttons(after)


def _save(table: Table, before: Extended, after: Extended) -> Extended:
    """Store the action and show its progress. End, reopen or pause its team along with it."""
    if after.ending != before.ending:
        _announce_ending(table, after)
    if after.is_open and not before.is_open:
        after = _reopen(table, after)
    _tell_progress(table, before, after)

    team = table.get(Team, after.team_id)
    if team:
        if after.ending and team.is_open:
            actions.report_lost_round_and_refund(table, team)
        table.put(team.but(ending=after.ending, paused=after.botch is not None))
    return table.put(after)


def _announce_ending(table: Table, action: Extended) -> None:
    if action.ending == Ending.COMPLETE:
        table.say.verdict("Complete!", "good")
    elif action.ending == Ending.OUT_OF_ROLLS:
        table.say.verdict("It fails: the rolls have run out.", "bad")
    elif action.is_open:
        table.say.verdict("It is open again.")


def _reopen(table: Table, action: Extended) -> Extended:
    """Check that an ended action can reopen. Reopen its team too, or unlink one that is gone."""
    table.require_free_name_and_room(action)
    team = table.get(Team, action.team_id)
    if team is None:
        had_team = bool(action.team_id)
        if had_team:
            table.say.words("Its team stays ended. `/teamwork start` makes another.")
        return action.but(team_id=None)
    # `add` checks the team's name and room. Its `shares` are the members' rolls in this round.
    table.add(team.but(ending="", shares=(), is_round_closed=False))
    return action


def _tell_progress(table: Table, before: Extended, after: Extended) -> None:
    progress = actions.progress_bar(before.tally, after.tally, after.goal)
    if after.has_secret_figures:
        table.to_gms.verdict(f"{after} is at **{after.figures}**")
        table.to_gms.change(progress)
    public_progress = "" if after.has_secret_figures else progress
    to_spare = f"{after.spare} to spare" if after.spare else ""  # successes past the goal
    table.say.change(join_with_dots(public_progress, to_spare, after.rolls_left_text))


def adjust(table: Table, name: str, by: int) -> None:
    """Let a GM add successes to the tally, or take some away. That may end or reopen the action.

    Any successes past the goal are dropped: 10/10 with 2 to spare, less 1, is 9/10.
    """
    action = actions.find_even_if_over(table, Extended, name)
    table.require_or_become_gm("adjust a tally")
    tally = actions.adjusted_tally(action.tally, by, action.goal)
    after = action.with_total(tally).with_ending_by_figures()
    stays_veiled = action.has_secret_figures and after.has_secret_figures
    with table.secretly(stays_veiled):  # Players are told only if it ends or reopens.
        if after.has_secret_figures:
            table.say.verdict(f"{table.me} adjusts {action}")
        else:
            table.say.verdict(f"{table.me} adjusts {action} to **{after.figures}**")
        save_correction(table, action, after)


def end(table: Table, name: str) -> None:
    """End an extended action early, along with any team that works on it."""
    action = actions.find_open(table, Extended, name)
    if action.is_veiled:  # Ending it shows its figures.
        table.require_or_become_gm(f"end {action}, which is veiled")
    actions.authorise_end(table, action)
    team = table.get(Team, action.team_id)
    if team:
        actions.authorise_end(table, team)
    table.say.verdict(f"{table.me} ends {action} at **{action.figures}**")
    # This reports a botch that had no ruling. `_save` reports the team's unfinished round.
    actions.report_lost_round_and_refund(table, action)
    save_correction(table, action, action.but(ending=CALLED_OFF, botch=None))
