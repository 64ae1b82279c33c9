"""Resisted actions, simple and extended. The dice fall only when both pools are in."""

from collections.abc import Sequence

from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import actions, pools
from bot.games.storyteller.moves.actions import Repeat
from bot.games.storyteller.moves.pools import TooHurt
from bot.games.storyteller.trackers.actions import Botch, Contest, OnBotch, Side
from bot.games.storyteller.trackers.pools import Typed
from bot.table.character import in_play
from bot.table.people import anyone, byline, known, playing
from bot.table.refusal import NoGm, Refusal
from bot.table.table import Table
from bot.table.text import escape, listed, read_name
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
    side: Person | None,
    character: str | None,
    note: str | None,
) -> None:
    actions.authorise_on_botch(table, on_botch)
    if side and side.member != table.me.member:
        table.act_as_gm("start a contest for someone else")
    if on_botch != "ask" and goal is None:
        raise Refusal("`on_botch` is for a contest with a `goal`. Give one, or leave it out.")
    if side and character is not None:
        raise Refusal("`side` and `character` both name the first side. Give only one.")
    first = in_play(table, side) if side else playing(table, character)
    if opponent and npc is None:
        second = in_play(table, opponent)
    elif npc is not None and not opponent:
        second = _npc_side(table, npc)
    else:
        raise Refusal(
            "Name the other side: either a member as `opponent`, or an `npc`. "
            "A GM names the first side with `side`."
        )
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
    table.show(table.add(contest))
    table.say(f"{table.me} started {contest}: {first} against {second}.")
    if pool is None:
        table.note(note)
    else:
        _enter(table, contest, contest.sides[0], Typed(text=pool), note)


def _npc_side(table: Table, typed: str) -> Person:
    who = anyone(table, typed)
    is_stranger = all(each.key != who.key for each in known(table))
    if who.member and is_stranger and "@" not in typed:
        raise Refusal(
            f"Do you mean the member <@{who.member}>? Then name them as `opponent`. "
            f'For an NPC of that name, type it inside double quotes: "{escape(who.name)}".'
        )
    return who


def roll(
    table: Table,
    name: str,
    typed: Typed | Repeat,
    character: str | None = None,
    note: str | None = None,
) -> None:
    contest = table.find(Contest, name)
    if any(side.botch for side in contest.sides):
        raise Refusal(f"{contest} waits for a GM's ruling on a botch: see `/resisted show`.")
    table.show(contest)
    side = _own_side(table, contest, character)
    if side.entered:
        waited = listed(other.who for other in contest.sides if not other.entered)
        raise Refusal(
            f"{side.who} is already in for this round, and {contest} waits for {waited}. "
            "A GM can roll for them with `/resisted roll` and `character`."
        )
    _enter(table, contest, side, typed, note)


def _side_of(contest: Contest, who: Person) -> Side:
    for side in contest.sides:
        if side.who.key == who.key:
            return side
    raise Refusal(
        f"{contest} is between {listed(side.who for side in contest.sides)}. "
        "A GM can roll for either with `/resisted roll` and `character`."
    )


def _own_side(table: Table, contest: Contest, character: str | None) -> Side:
    """With no name given: the actor's side; for a GM the NPC's, or else the one awaited."""
    if character is not None:
        return _side_of(contest, playing(table, character, [s.who for s in contest.sides]))
    own = [side for side in contest.sides if side.who.member == table.me.member]
    npcs = [side for side in contest.sides if side.who.member is None]
    if npcs and table.never_had_gm and all(side.entered for side in own):
        raise NoGm(f"roll for {npcs[0].who}")
    if table.is_gm:
        awaited = [side for side in contest.sides if not side.entered]
        own = own + npcs or (awaited if len(awaited) == 1 else [])
    return min(own, key=lambda s: bool(s.entered)) if own else _side_of(contest, table.me)


def _enter(
    table: Table, contest: Contest, side: Side, typed: Typed | Repeat, note: str | None
) -> None:
    contest, declared = actions.take_pool(table, contest, side.who, typed, note)
    contest = contest.with_side(side.but(entered=declared))
    if all(each.entered for each in contest.sides):
        _fall(table, contest, side.who)
    else:
        table.put(contest)
        table.say(f"{byline(table, side.who)} is ready in {contest}.")


def fall(table: Table, sides: Sequence[Side], last_in: Person) -> list[Result]:
    """Both pools at once. A side that entered none, or has been hurt out of it since, gets 0."""
    results: list[Result] = []
    for side in sides:
        name = byline(table, side.who) if side.who == last_in else side.who
        opening, result = ("\n" if results else "") + f"{name}", Result()
        try:
            if side.entered:
                result = pools.roll(table, side.who, side.entered, f"{opening} rolls")
        except TooHurt:
            table.say(f"{opening} has no dice left to roll.")
            pools.refund(table, side.who, side.entered)
        results.append(result)
    return results


def _fall(table: Table, contest: Contest, last_in: Person) -> None:
    results = fall(table, contest.sides, last_in)
    won = margins(results[0].successes, results[1].successes)
    contest = contest.but(rolls=contest.rolls + 1)
    for side, result, margin in zip(contest.sides, results, won, strict=True):
        botch = Botch(ones=result.botches) if result.botches and contest.goal else None
        contest = contest.with_side(side.but(entered=None, margin=margin, botch=botch))
    winner = next((side for side in contest.sides if side.margin), None)
    if winner:
        keeps = pools.successes(winner.margin)
        table.say(
            f"\n{winner.who} acts first in {contest}, and keeps {keeps}.",
            "good",
            headline="" if contest.goal else f"{winner.who} wins {contest}",
        )
    else:
        table.say(f"\n{contest} is a tie: neither side keeps a success.", "mixed", headline="a tie")
    if contest.goal is None:
        table.put(contest.but(ending="decided" if winner else "tied"))
        return
    if contest.on_botch != "ask":
        for side in contest.sides:
            contest = _ruled(table, contest, side, Ruling(contest.on_botch), "Standing ruling")
    _bank(table, contest)


def rule(table: Table, name: str, botch_id: str, ruling: Ruling) -> None:
    contest = table.find(Contest, name)
    sides = [side for side in contest.sides if side.botch and side.botch.id == botch_id]
    actions.authorise_ruling(table, bool(sides))
    table.show(contest)
    _bank(table, _ruled(table, contest, sides[0], ruling, f"{table.me} ruled"))


def _ruled(table: Table, contest: Contest, side: Side, ruling: Ruling, by: str) -> Contest:
    if not side.botch or not contest.goal:
        return contest.with_side(side.but(botch=None))
    by = f"{by} for {side.who} in {contest}"
    tally = actions.tell_ruling(table, side.tally, contest.goal, side.botch, ruling, by)
    return contest.with_side(side.but(tally=tally, botch=None, out=ruling is Ruling.END))


def _bank(table: Table, contest: Contest) -> None:
    if any(side.botch for side in contest.sides):
        table.put(contest)
        return
    for side in contest.sides:
        if side.margin and contest.goal:
            banked = side.but(tally=min(contest.goal, side.tally + side.margin), margin=0)
            now = f"{banked.tally}/{contest.goal}"
            table.say(f"{contest.standing(side)} → {now}", headline=f"{contest}: {side.who} {now}")
            contest = contest.with_side(banked)
    _save(table, contest)


def _save(table: Table, contest: Contest) -> None:
    left = [side for side in contest.sides if not side.out]
    winners = [side for side in left if len(left) == 1 or side.tally == contest.goal]
    if winners:
        table.say(f"{winners[0].who} wins {contest}!", "good", headline=True)
    elif not left:
        table.say(f"Nobody wins {contest}.", "bad", headline=True)
    table.put(contest.but(ending="decided" if winners else "" if left else "nobody won"))


def adjust(table: Table, name: str, who: str, by: int) -> None:
    contest = table.find(Contest, name)
    table.act_as_gm("adjust a tally")
    if contest.goal is None:
        raise Refusal(f"{contest} has no goal, so it keeps no tallies.")
    side = _side_of(contest, anyone(table, who, [side.who for side in contest.sides]))
    if any(each.botch for each in contest.sides):
        raise Refusal(f"Rule on the botch in {contest} first: see `/resisted show`.")
    tally = actions.adjusted(side.tally, by, contest.goal)
    table.say(f"{table.me} adjusted {contest}: {contest.standing(side)} → {tally}/{contest.goal}")
    table.show(contest)
    _save(table, contest.with_side(side.but(tally=tally)))


def end(table: Table, name: str) -> None:
    contest = table.find(Contest, name)
    actions.authorise_end(table, contest)
    table.say(f"{table.me} ended {contest.summary(table)}.")
    actions.tell_dropped(table, contest)
    table.put(contest.but(ending="ended"))
