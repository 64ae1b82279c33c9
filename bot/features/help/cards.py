"""Build one page of help, with a Play button and a button for each other page."""

from collections.abc import Sequence

from bot.cards.buttons import Button
from bot.cards.help_page import HelpPage
from bot.cards.parts import Card
from bot.cards.play_button import PLAY

BUTTONS_PER_ROW = 3

TOPIC = Button("help")


def topic_card(pages: Sequence[HelpPage], topic: str | None) -> Card:
    """Build the card of a topic. For no topic or an unknown topic, show the first page."""
    page = _find_page(pages, topic)
    buttons = [PLAY()]
    buttons += [TOPIC(other.topic, label=other.title) for other in pages if other is not page]
    rows = []
    for start in range(0, len(buttons), BUTTONS_PER_ROW):
        rows.append(tuple(buttons[start : start + BUTTONS_PER_ROW]))
    return Card(
        title=page.title,
        body=page.body,
        rows=tuple(rows),
        private=True,
        is_help=True,  # Makes even a command that is written with options into a link.
    )


def _find_page(pages: Sequence[HelpPage], topic: str | None) -> HelpPage:
    for page in pages:
        if page.topic == topic:
            return page
    return pages[0]
