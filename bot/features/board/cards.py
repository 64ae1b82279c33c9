"""Lay out the board, which lists a table's open trackers of every kind.

A *tracker* is anything that a table keeps, such as a clock or a fight. Its `waits()` say whose turn
it is. It is listed under its `heading`, but only if its kind has a `board_section`.
"""

from collections.abc import Sequence

from bot.cards.buttons import Button, ButtonRow, page_buttons
from bot.cards.limits import pages
from bot.cards.parts import MAX_OPTIONS, Card
from bot.cards.play_button import PLAY
from bot.cards.words import describe_waits, join_lines, unformatted
from bot.table.members import waits_of
from bot.table.seen import Seen
from bot.table.tracker import Tracker
from bot.table.values import with_bold_names

LINES_PER_PAGE = 30
NOTHING_OPEN = "Nothing is open. Press **Play** to start something."

PAGE = Button("board")  # The buttons that turn the page.
BRING_UP = Button("board.card", "Bring up a card…")


def board_row(tracker: Tracker, view: Seen) -> str:
    """Write the tracker's summary as a list item, with whom it waits for on a second line."""
    # Unlike `tracker.waits()`, `waits_of` puts a GM in the place of a player who is away.
    waiting_line = describe_waits(waits_of(view, tracker))
    row = _summary_line(tracker, view)
    if waiting_line:
        row += f"\n  {waiting_line}"
    return row


def _summary_line(tracker: Tracker, view: Seen) -> str:
    return f"- {tracker.summary(view)}"


def bring_up_menu(trackers: Sequence[Tracker], view: Seen) -> ButtonRow:
    """Build the menu that opens a tracker's card. Not all may fit, so waiting ones come first."""
    waiting_first = sorted(trackers, key=_waits_for_nobody)
    choices = {}
    for tracker in waiting_first[:MAX_OPTIONS]:
        choices[tracker.id] = unformatted(tracker.summary(view))
    if not choices:
        return ()
    return (BRING_UP.menu(choices),)


def _waits_for_nobody(tracker: Tracker) -> bool:
    return not tracker.waits()


def trackers_on_board(view: Seen) -> list[Tracker]:
    """List the trackers that have a row: first those that wait for someone, then by heading."""
    trackers = []
    for tracker in view.listed(Tracker):
        if tracker.board_section and tracker.summary(view):
            trackers.append(tracker)
    return sorted(trackers, key=lambda tracker: (_waits_for_nobody(tracker), tracker.heading))


def _headline(trackers: Sequence[Tracker]) -> str:
    headline = f"**The board**: {len(trackers)} open"
    waiting_trackers = [tracker for tracker in trackers if tracker.waits()]
    if waiting_trackers:
        headline += f", {len(waiting_trackers)} waiting for someone"
    return headline


def _page_texts(trackers: Sequence[Tracker], view: Seen) -> list[str]:
    """Write the trackers' rows under their headings, as the text of one or more pages."""
    rows_by_heading: dict[str, list[str]] = {}
    for tracker in trackers:
        heading = "Waiting" if tracker.waits() else tracker.heading
        rows_by_heading.setdefault(heading, []).append(board_row(tracker, view))

    sections = [join_lines(f"__{heading}__", *rows) for heading, rows in rows_by_heading.items()]
    text = "\n\n".join(sections)
    return pages(text or NOTHING_OPEN, most_lines=LINES_PER_PAGE)


def _trackers_on_page(page_text: str, trackers: Sequence[Tracker], view: Seen) -> list[Tracker]:
    """Pick out the trackers whose rows are on this page."""
    page_lines = set(page_text.split("\n"))
    on_page = []
    for tracker in trackers:
        # `pages` has replaced the markup for each member with a bold name, so do the same here.
        line_as_shown = with_bold_names(_summary_line(tracker, view))
        if line_as_shown in page_lines:
            on_page.append(tracker)
    return on_page


def board_page(view: Seen, page: int) -> Card:
    """Build one page of `/board`, counted from 0. A page past the end gives the last one."""
    trackers = trackers_on_board(view)
    page_texts = _page_texts(trackers, view)
    last_page = len(page_texts) - 1
    page = min(page, last_page)
    body = page_texts[page]

    menu = bring_up_menu(_trackers_on_page(body, trackers, view), view)
    previous_and_next = page_buttons(PAGE, page, more=page < last_page)
    footer = ""
    if len(page_texts) > 1:
        footer = f"Page {page + 1} of {len(page_texts)}"
    return Card(
        headline=_headline(trackers),
        body=body,
        rows=(menu, (PLAY(), *previous_and_next)),
        footer=footer,
    )


def pinned_board(view: Seen) -> Card:
    """Build the pinned board. This runs after most moves, so it lays out only the first page."""
    trackers = trackers_on_board(view)
    # Laying out this many trackers is enough to tell whether there is a second page, since each
    # takes at least a line and their heading takes one more.
    page_texts = _page_texts(trackers[:LINES_PER_PAGE], view)
    footer = "Keeps itself up to date"
    if len(page_texts) > 1:
        footer += " · /board has the rest"
    button_row = (PLAY(),)
    return Card(headline="**The board**", body=page_texts[0], rows=(button_row,), footer=footer)
