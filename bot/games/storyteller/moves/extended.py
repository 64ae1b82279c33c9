"""Extended actions: successes add up, roll after roll, until the goal or a botch."""

from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import actions, pools
from bot.games.storyteller.moves.actions import Repeat
from bot.games.storyteller.trackers.actions import Botch, Extended, OnBotch, Team
from bot.games.storyteller.trackers.pools import Typed
from bot.table.people import byline, playing
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import read_name
from rules.storyteller import Result, Ruling


def start(
    table: Table,
    name: str,
    goal: int,
    difficulty: int | None,
    max_rolls: int | None,
    on_botch: OnBotch,
) -> None:
    actions.authorise_on_botch(table, on_botch)
    action = Extended(
        name=read_name(name),
        starter=table.me,
        difficulty=difficulty or HOUSE.at(table).difficulty,
        goal=goal,
        max_rolls=max_rolls,
        on_botch=on_botch,
    )
    table.show(table.add(action))
    table.say(f"{table.me} started {action}, which needs {pools.successes(goal)}.")


def require_unpaused(action: Extended) -> None:
    if action.botch:
        raise Refusal(f"{action} waits for a GM's ruling on a botch: see `/extended show`.")


def roll(
    table: Table,
    name: str,
    typed: Typed | Repeat,
    character: str | None = None,
    note: str | None = None,
) -> None:
    action = table.find(Extended, name)
    require_unpaused(action)
    if team := table.get(Team, action.team):
        raise Refusal(f"The team {team} works on {action}. Roll with `/teamwork roll`.")
    who = playing(table, character)
    action, declared = actions.take_pool(table, action, who, typed, note)
    table.show(action)
    add_roll(table, action, pools.roll(table, who, declared, f"{byline(table, who)} rolls"))


def add_roll(table: Table, action: Extended, result: Result) -> None:
    """One roll of the action, whether a character made it or a team."""
    total = action.tally + result.successes
    after = action.but(rolls=action.rolls + 1, tally=min(total, action.goal))
    if result.botches:
        botch = Botch(ones=result.botches)
        if action.on_botch == "ask":
            table.say(f"{action} stands at {action.figures} until a GM rules.", headline=True)
            _save(table, after.but(botch=botch))
        else:
            _apply(table, after, botch, Ruling(action.on_botch), f"Standing ruling on {action}")
        return
    spare = f", with {total - action.goal} to spare" if total > action.goal else ""
    progress = (
        f"{action.figures} → {after.figures}" if result.successes else f"still {after.figures}"
    )
    table.say(f"{action}: {progress}{spare}", headline=f"{action} {after.figures}")
    _save(table, after)


def rule(table: Table, name: str, botch_id: str, ruling: Ruling) -> None:
    action = table.find(Extended, name)
    actions.authorise_ruling(table, action.botch is not None and action.botch.id == botch_id)
    assert action.botch
    table.show(table.get(Team, action.team) or action)
    _apply(table, action, action.botch, ruling, f"{table.me} ruled on {action}")


def _apply(table: Table, action: Extended, botch: Botch, ruling: Ruling, by: str) -> None:
    tally = actions.tell_ruling(table, action.tally, action.goal, botch, ruling, by)
    ending = "ended by a botch" if ruling is Ruling.END else ""
    _save(table, action.but(tally=tally, botch=None, ending=ending))


def _save(table: Table, action: Extended) -> None:
    """Ends the action if its time has come, and keeps its team in step."""
    if action.is_open and action.tally >= action.goal:
        action = action.but(ending="complete", botch=None)
        table.say(f"{action} is complete!", "good", headline=True)
    elif action.is_open and not action.botch and action.rolls >= (action.max_rolls or 10**9):
        action = action.but(ending="failed: out of rolls")
        table.say(f"{action} fails: the rolls have run out.", "bad", headline=True)
    table.put(action)
    if team := table.get(Team, action.team):
        if action.ending:
            actions.tell_dropped(table, team)
        table.put(team.but(ending=action.ending, paused=action.botch is not None))


def adjust(table: Table, name: str, by: int) -> None:
    action = table.find(Extended, name)
    table.act_as_gm("adjust a tally")
    after = action.but(tally=actions.adjusted(action.tally, by, action.goal))
    table.say(f"{table.me} adjusted {action}: {action.figures} → {after.figures}")
    table.show(after)
    _save(table, after)


def end(table: Table, name: str) -> None:
    action = table.find(Extended, name)
    actions.authorise_end(table, action)
    if team := table.get(Team, action.team):
        actions.authorise_end(table, team)
    table.say(f"{table.me} ended {action} at {action.figures}.")
    actions.tell_dropped(table, action)
    _save(table, action.but(ending="ended", botch=None))
