"""Rolling plain dice."""

from bot.features.secret_rolls.moves import rolling
from bot.features.secret_rolls.trackers import Secrecy
from bot.table.people import byline, playing
from bot.table.table import Table
from bot.table.text import count, escape, split_note
from rules import notation

ROOM_FOR_DICE = 2400


def roll(
    table: Table, dice: str, secret: Secrecy | None, character: str | None, note: str | None
) -> None:
    who = playing(table, character)
    text, comment = split_note(dice)
    expressions = notation.parse(text)
    with rolling(table, who, secret):
        for words in (*(expression.comment for expression in expressions), comment, note):
            table.note(words)
        cup = table.dice_for(who)
        results = notation.evaluate(expressions, cup)
        cup.were_fudge(face for result in results for face in result.fudge_faces)
        for number, result in enumerate(results):
            shown = notation.render(result, escape)
            table.say(
                f"{'Then' if number else f'{byline(table, who)} rolls'} {shown.reading}",
                headline="",
            )
            if len(shown.working) <= ROOM_FOR_DICE // len(results):
                table.say(shown.working)
            else:
                table.say(f"{count(sum(map(len, result.dice)), 'die', 'dice')}, too many to list.")
            total = f"**Total {result.total}**"
            if shown.counts_successes:
                total = f"**{count(result.total, 'success', 'successes')}**"
            table.say(total, headline=total if number else f"{who}: {total}")
