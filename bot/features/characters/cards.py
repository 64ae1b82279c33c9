"""Character sheets."""

from bot.cards.parts import Card
from bot.cards.words import lines
from bot.table.people import Character
from bot.table.text import escape
from bot.table.tracker import Tracker, View


def sheet_card(sheet: Character, view: View) -> Card:
    traits = [f"{escape(name)} {rating}" for name, rating in sheet.traits.items()]
    rows = (" · ".join(traits[start : start + 3]) for start in range(0, len(traits), 3))
    carried = (t.summary(view) for t in view.held(Tracker, sheet.holder) if t.id != sheet.id)
    return Card(
        title=escape(sheet.name),
        body=lines(
            *(rows if traits else ["No traits yet. Add some with `/character set`."]),
            *(f"- {summary}" for summary in carried if summary),
        ),
    )


def character_list(view: View) -> Card:
    sheets = (
        f"- {sheet.summary(view)} · <@{sheet.holder.member}>" for sheet in view.all(Character)
    )
    empty = f"Everyone plays as themselves. {Character.how_to_start}"
    return Card("Characters", lines(*sheets) or empty, private=True)
