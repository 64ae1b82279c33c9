"""Reading a pool as typed, rolling it, and telling what fell."""

import re
from collections.abc import Mapping
from functools import lru_cache

from bot.features.characters.traits import MAX_POOL, add_up, matching, split_sum, traits_of
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import count, escape, listed, quote
from bot.table.values import Person, Tone
from rules import storyteller
from rules.storyteller import Pool, Result, Roll

EXAMPLE = "Type a pool such as `7`, `3+4-1`, `7@5` or `dex+brawl`."
FLAGS = re.compile(r"(?<![^ ])(?:(?P<spec>spec|specialty)|(?P<wp>wp|willpower))$", re.IGNORECASE)
TYPED_DIFFICULTY = re.compile(
    r"(?: ?@ ?| (?:diff|difficulty|vs) ?|(?<![+\- ])(?P<bare>,? |,))(?P<number>\d+)$", re.IGNORECASE
)
DEGREES = ("marginal", "moderate", "complete", "exceptional", "phenomenal")


def take_note(table: Table, typed: Typed, note: str | None) -> Typed:
    """Moves any `# note` out of the pool and into the record."""
    text, comment = split_sum(typed.text)
    table.note(comment)
    table.note(note)
    return typed.but(text=text)


def declare(table: Table, who: Person, typed: Typed, usual: int | None = None) -> Declared:
    """`usual` is the action's difficulty, for when the roller gives none."""
    usual = usual or HOUSE.at(table).difficulty
    traits = traits_of(table, who)
    return _read(typed, traits, usual) if traits else _read_without_sheet(typed, usual)


@lru_cache(maxsize=256)
def _read_without_sheet(typed: Typed, usual: int) -> Declared:
    return _read(typed, {}, usual)


def _read(typed: Typed, traits: Mapping[str, int], usual: int) -> Declared:
    text, flags = split_sum(typed.text)[0], set[str | None]()
    difficulty = None
    while True:
        flag, number = FLAGS.search(text), TYPED_DIFFICULTY.search(text)
        before = text[: flag.start()].rstrip() if flag else ""
        # Willpower is also a trait: `willpower` and `wits + willpower` roll it.
        if flag and before and before[-1] not in "+-" and not matching(text, traits):
            flags.add(flag.lastgroup)
            text = before
        elif number and difficulty is None:
            difficulty, text = int(number["number"]), text[: number.start()]
            last = re.split("[+-]", text)[-1].strip()
            if number["bare"] and [traits[t] for t in matching(last, traits)] == [difficulty]:
                raise Refusal(
                    f"Is {difficulty} the rating of {quote(last)}, or the difficulty? "
                    f"Leave a rating out, and write a difficulty as `@{difficulty}`."
                )
        else:
            break
    if difficulty is not None and typed.difficulty not in (None, difficulty):
        raise Refusal(f"The pool says difficulty {difficulty}, the option {typed.difficulty}.")
    text = re.sub(r"(?<=\d) ?(?:d10|dice|d)\b", "", text, flags=re.IGNORECASE)
    dice, working = add_up(text, traits, EXAMPLE)
    if dice > MAX_POOL:
        raise Refusal(f"A pool holds at most {MAX_POOL} dice, and that one comes to {dice}.")
    if difficulty is None:
        difficulty = typed.difficulty or usual
    pool = Pool(
        dice, difficulty, typed.specialty or "spec" in flags, typed.willpower or "wp" in flags
    )
    return Declared(pool=pool, working=working)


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
    rules, pool = HOUSE.at(table), declared.pool
    table.rolled_under = HOUSE.describe(table)
    rolled = storyteller.roll(table.dice_for(who), pool, rules)
    table.say(
        f"{opening} {count(pool.dice, 'die', 'dice')} at difficulty {pool.difficulty}{why}",
        headline="",
    )
    if declared.working:
        table.say(f"Pool: {escape(declared.working)}")
    for line in _explain(rolled, rules):
        table.say(line)
    result = rolled.result
    degree = f" ({DEGREES[min(result.successes, 5) - 1]})" if result.successes and whole else ""
    table.say(
        f"**{verdict(result)}**{degree}",
        tone(result),
        headline=f"{name or who}: **{verdict(result)}**",
    )
    return result


def successes(number: int) -> str:
    return count(number, "success", "successes")


def verdict(result: Result) -> str:
    if result.botches:
        return "Botch"
    return successes(result.successes) if result.successes else "Failure"


def tone(result: Result) -> Tone:
    return "good" if result.successes else "bad" if result.botches else "mixed"


def _explain(rolled: Roll, rules: storyteller.HouseRules) -> list[str]:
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
    if added:
        lines.append(f"Specialty: each 10 adds a die: {', '.join(added)}")
    elif rolled.pool.specialty:
        does = {"reroll": "a 10 would add a die", "double": "a 10 counts twice"}
        lines.append(f"Specialty: {does.get(rules.specialty, 'one extra die')}.")
    if lost:
        victims = [
            f"{'half of ' if lost.count(i) < rolled.dice[i].successes else ''}"
            f"the {rolled.dice[i].face}"
            for i in dict.fromkeys(lost)
        ]
        ones = "A 1 cancels" if len(lost) == 1 else f"{len(lost)} ones cancel"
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
