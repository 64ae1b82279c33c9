"""Everything open at a table, for every kind of tracker."""

from bot.cards.buttons import Button, page_buttons
from bot.cards.layout import pages
from bot.cards.parts import Card
from bot.cards.words import lines, waiting
from bot.table.tracker import Tracker, View

LINES_PER_PAGE = 30

PAGE = Button("board")


def board_row(tracker: Tracker, view: View) -> str:
    turn = waiting(tracker.waits())
    return f"- {tracker.summary(view)}" + (f"\n  {turn}" if turn else "")


def _pages(view: View) -> list[str]:
    sections: dict[str, list[str]] = {}
    for tracker in view.all(Tracker):
        if tracker.section:
            sections.setdefault(tracker.section, []).append(board_row(tracker, view))
    text = "\n\n".join(lines(f"__{name}__", *sections[name]) for name in sorted(sections))
    empty = "Nothing is open. Try `/clock new` or `/extended start`, or see `/help`."
    return pages(text or empty, most_lines=LINES_PER_PAGE)


def board(view: View, page: int) -> Card:
    made = _pages(view)
    page = min(page, len(made) - 1)
    return Card(
        title="The board",
        body=made[page],
        rows=(page_buttons(PAGE, page, page < len(made) - 1),),
        footer=f"Page {page + 1} of {len(made)}" if len(made) > 1 else "",
    )


def pinned(view: View) -> Card:
    first, *more = _pages(view)
    footer = "Keeps itself up to date" + (" · /board has the rest" if more else "")
    return Card("The board", first, footer=footer)
