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
        results = notation.evaluate(expressions, table.dice_for(who))
        for number, result in enumerate(results):
            shown = notation.render(result, escape)
            table.say(f"{'Then' if number else f'{byline(table, who)} rolls'} {shown.reading}")
            if len(shown.working) <= ROOM_FOR_DICE // len(results):
                table.say(shown.working)
            else:
                table.say(f"{count(sum(map(len, result.dice)), 'die', 'dice')}, too many to list.")
            if shown.counts_successes:
                table.say(f"**{count(result.total, 'success', 'successes')}**")
            else:
                table.say(f"**Total {result.total}**")
