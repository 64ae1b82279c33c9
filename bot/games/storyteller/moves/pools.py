"""Declaring a pool, rolling it, and telling what fell."""

from dataclasses import replace
from functools import lru_cache

from bot.features.characters.moves.changes import Untracked
from bot.features.characters.traits import (
    MAX_POOL,
    NO_RATINGS,
    ratings_of,
    split_sum,
    tell_working,
)
from bot.features.tracks.moves import pay
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves.pool_text import read_pool
from bot.games.storyteller.trackers.health import health_of
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.games.storyteller.vocabulary import VOCABULARY
from bot.table.character import Character
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import count, escape, listed
from bot.table.values import Person, Tone
from bot.table.view import View
from rules import storyteller
from rules.storyteller import Pool, Result, Roll

WILLPOWER = "Willpower"
DEGREES = ("marginal", "moderate", "complete", "exceptional", "phenomenal")


def take_note(table: Table, typed: Typed, note: str | None) -> Typed:
    """Moves any `# note` out of the pool and into the record."""
    text, comment = split_sum(typed.text)
    table.note(comment)
    table.note(note)
    return typed if text == typed.text else typed.but(text=text)


def declare(table: Table, who: Person, typed: Typed, usual: int | None = None) -> Declared:
    """`usual` is the action's difficulty, for when the roller gives none."""
    usual = usual or HOUSE.at(table).difficulty
    ratings = ratings_of(table, who, VOCABULARY)
    if ratings is NO_RATINGS:
        return with_wounds(table, who, _read_without_sheet(typed, usual))
    return with_wounds(table, who, read_pool(typed, ratings, usual))


class TooHurt(Refusal):
    """Wounds leave a pool no dice."""


def with_wounds(table: Table, who: Person, declared: Declared) -> Declared:
    """As they stand now, whatever they were when the pool was declared."""
    is_exempt = declared.is_beyond_wounds or declared.ignores_wounds or declared.pool.no_botch
    health = None if is_exempt else health_of(table, who)
    if health is None and not declared.wounds:
        return declared
    table.has_read_secrets |= who.member is None
    whole, penalty = declared.pool.dice + declared.wounds, health.penalty if health else 0
    if health and (health.is_down or whole <= penalty):
        leaves = "" if health.is_down else f", which leaves none of {count(whole, 'die', 'dice')}"
        raise TooHurt(f"{who} is {health.state}{leaves}. `/health heal` mends wounds.")
    dice = min(MAX_POOL, whole - penalty)
    return declared.but(pool=replace(declared.pool, dice=dice), wounds=penalty)


def wounds_line(view: View, who: Person, declared: Declared) -> str:
    if declared.wounds and (health := health_of(view, who)):
        return f"Wounds: {health.state}, −{count(declared.wounds, 'die', 'dice')}."
    is_let_off = declared.ignores_wounds and health_of(view, who)
    return "Wounds are left out this once." if is_let_off else ""


@lru_cache(maxsize=256)
def _read_without_sheet(typed: Typed, usual: int) -> Declared:
    return read_pool(typed, NO_RATINGS, usual)


def paid(table: Table, who: Person, declared: Declared) -> Declared:
    """Takes its Willpower off the character's track, if they keep one."""
    if not declared.pool.willpower or declared.is_paid:
        return declared
    if pay(table, who, WILLPOWER, -1, "spends"):
        return declared.but(is_paid=True)
    for sheet in (each for each in table.held(Character, who) if each.traits.get(WILLPOWER)):
        is_npc = who.member is None
        table.say_last(f"{who} has no Willpower track, so none was taken off.", confided=is_npc)
        table.offer(Untracked(sheet.id, WILLPOWER), private=is_npc)
    return declared


def refund(table: Table, who: Person, declared: Declared | None) -> None:
    """For dice that never fell."""
    if declared and declared.is_paid:
        pay(table, who, WILLPOWER, 1, "gets back")


def roll(
    table: Table,
    who: Person,
    declared: Declared,
    opening: str,
    why: str = "",
    *,
    whole: bool = False,
    name: str = "",
) -> Result:
    """`opening` is the sentence up to the dice, and `why` explains the difficulty.

    Only a roll that is the `whole` of its action has a degree of success. In the headline,
    `name` stands for the roller.
    """
    declared = with_wounds(table, who, declared)
    rules, pool = HOUSE.at(table), declared.pool
    table.rolled_under = HOUSE.describe(table)
    rolled = storyteller.roll(table.dice_for(who), pool, rules)
    table.say(
        f"{opening} {count(pool.dice, 'die', 'dice')} at difficulty {pool.difficulty}{why}",
        headline="",
    )
    if declared.working:
        tell_working(table, who, f"Pool: {escape(declared.working)}")
    if wounds := wounds_line(table, who, declared):
        tell_working(table, who, wounds)
    for line in _explain(rolled, rules, declared.specialty):
        table.say(line)
    result = rolled.result
    degree = f" ({DEGREES[min(result.successes, 5) - 1]})" if result.successes and whole else ""
    table.say(
        f"**{verdict(result)}**{degree}",
        tone(result),
        headline=f"{name or who}: **{verdict(result)}**",
    )
    return result


def described(pool: Pool) -> str:
    extras = {
        "specialty": pool.specialty,
        "Willpower": pool.willpower,
        f"{pool.auto} automatic": pool.auto,
        "no botch": pool.no_botch,
    }
    dice = f"{count(pool.dice, 'die', 'dice')} at difficulty {pool.difficulty}"
    return ", ".join([dice, *(extra for extra, applies in extras.items() if applies)])


def successes(number: int) -> str:
    return count(number, "success", "successes")


def verdict(result: Result) -> str:
    if result.botches:
        return "Botch"
    return successes(result.successes) if result.successes else "Failure"


def tone(result: Result) -> Tone:
    return "good" if result.successes else "bad" if result.botches else "mixed"


def _explain(rolled: Roll, rules: storyteller.HouseRules, name: str) -> list[str]:
    # The 1s take the lowest successes; which ones they take makes no difference to the count.
    hits = sorted((d.face, i) for i, d in enumerate(rolled.dice) for _ in range(d.successes))
    lost = [index for _, index in hits[: rolled.cancelled]]
    spent = [index for index, die in enumerate(rolled.dice) if die.is_one][: rolled.cancelled]
    first, added = list[str](), list[str]()
    for index, die in enumerate(rolled.dice):
        struck = index in spent or 0 < die.successes == lost.count(index)
        mark = "~~" if struck else "**" if die.successes else ""
        (added if die.added else first).append(f"{mark}{die.face}{mark}")
    lines = [f"Dice: {', '.join(first)}"]
    specialty = f"Specialty ({escape(name)})" if name else "Specialty"
    if added:
        lines.append(f"{specialty}: each 10 adds a die: {', '.join(added)}")
    elif rolled.pool.specialty:
        does = {"reroll": "a 10 would add a die", "double": "a 10 counts twice"}
        lines.append(f"{specialty}: {does.get(rules.specialty, 'one extra die')}.")
    if rolled.pool.auto:
        lines.append(f"Automatic: {successes(rolled.pool.auto)}, and no botch.")
    if rolled.cancelled:
        victims = [
            f"{'half of ' if lost.count(i) < rolled.dice[i].successes else ''}"
            f"the {rolled.dice[i].face}"
            for i in dict.fromkeys(lost)
        ]
        if automatic := rolled.cancelled - len(lost):
            victims.append(f"{automatic} automatic")
        ones = "A 1 cancels" if rolled.cancelled == 1 else f"{rolled.cancelled} ones cancel"
        lines.append(f"{ones} {listed(victims)}.")
    if rolled.pool.no_botch:
        lines.append("No botch: 1s do nothing.")
    elif any(die.face == 1 and not die.is_one for die in rolled.dice):
        lines.append("A 1 on an added die does not cancel.")
    if not rules.ones_cancel and hits and any(die.is_one for die in rolled.dice):
        lines.append("House rule: 1s do not cancel.")
    if rolled.pool.willpower:
        lines.append("Willpower adds 1.")
    return lines
