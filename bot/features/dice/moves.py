"""Rolling plain dice."""

from bot.features.again.moves import plain_roll
from bot.features.dice.reading import Read, read_dice
from bot.features.secret_rolls.trackers import Secrecy
from bot.table.games import Roller
from bot.table.people import byline, playing
from bot.table.table import Table
from bot.table.text import count, escape, listed
from bot.table.values import Person, Tone, Value
from rules import notation

ROOM_FOR_DICE = 2400
COMPARED = {
    ">": ("reaches", "falls short of"),
    "<": ("stays within", "is over"),
    "=": ("is", "is not"),
}


class AskedDice(Value):
    dice: str


def roll(
    table: Table, dice: str, secret: Secrecy | None, character: str | None, note: str | None
) -> None:
    who = playing(table, character)
    asked = AskedDice(dice=dice)
    plain_roll(table, "dice", who, asked, secret, note, lambda: bool(_roll(table, who, dice)))


def _roll(table: Table, who: Person, dice: str, target: int | None = None) -> str:
    """Returns the verdicts."""
    read = read_dice(table, who, dice)
    for words in (*(expression.comment for expression in read.expressions), read.note):
        table.note(words)
    results, verdicts = throw(table, who, read), []
    if read.traits and who.member is None:
        table.confide(f"{who} adds {escape(listed(read.traits))}.")
    for number, result in enumerate(results):
        shown = notation.render(result, escape)
        opening = "Then" if number else f"{byline(table, who)} rolls"
        is_repeat = number and result.expression.tree is results[number - 1].expression.tree
        if not is_repeat:
            table.say(f"{opening} {shown.reading}", headline="")
        if len(shown.working) <= ROOM_FOR_DICE // len(results):
            table.say(shown.working)
        else:
            table.say(f"{count(sum(map(len, result.dice)), 'die', 'dice')}, too many to list.")
        verdict, tone = _verdict(result, shown.counts_successes, target)
        table.say(verdict, tone, headline=verdict if number else f"{who}: {verdict}")
        verdicts.append(verdict)
    for hint in dict.fromkeys(hint for each in read.expressions for hint in each.hints):
        table.say(escape(hint))
    return ", ".join(verdicts)


def throw(table: Table, who: Person, read: Read) -> list[notation.Result]:
    cup = table.dice_for(who)
    results = notation.evaluate(read.expressions, cup)
    cup.were_fudge(face for result in results for face in result.fudge_faces)
    return results


def _verdict(
    result: notation.Result, counts_successes: bool, target: int | None
) -> tuple[str, Tone | None]:
    total, goal = result.total, result.expression.goal
    if goal:
        sign, target, passes = goal.sign, goal.number, goal.passes(total)
    elif target is not None:
        sign, passes = ">", total >= target
    else:
        counted = count(total, "success", "successes") if counts_successes else f"Total {total}"
        return f"**{counted}**", None
    return f"**{total} {COMPARED[sign][not passes]} {target}**", "good" if passes else "bad"


ROLLER = Roller(
    game="dice",
    read=lambda table, who, dice, _: read_dice(table, who, dice),
    called=_roll,
    again=lambda table, who, asked: bool(_roll(table, who, AskedDice(**asked).dice)),
)
