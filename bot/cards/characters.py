"""Character sheets."""

from bot.cards.card import Card, face, lines
from bot.play.people import Character
from bot.play.text import escape
from bot.play.tracker import Tracker
from bot.play.view import View


@face.register
def _character(sheet: Character, view: View) -> Card:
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
