"""Lay out the history's entries for members to read.

An entry's *stamp* is its number and time. A *piece* is one formatted span, such as bold text or a
mention; Discord draws only `MAX_PIECES` of them in a text.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.buttons import Button, ButtonRow, page_buttons
from bot.cards.dice import as_text
from bot.cards.layout import Layout
from bot.cards.limits import MAX_PIECES, count_formatted_pieces, pages
from bot.cards.parts import Card
from bot.cards.words import join_lines
from bot.features.secret_rolls.cards import SHOW
from bot.table.journal import Entry
from bot.table.text import escape, join_with_dots
from bot.table.undo import Redoable, Undoable

PER_PAGE = 6
SHOW_BUTTONS_PER_ROW = 3

ROOM_PER_ENTRY = 630  # characters, including its stamp
LEAST_ROOM_FOR_TEXT = 80  # characters, however long the stamp is

PAGE = Button("history")
UNDO = Button("undo", "Undo")
REDO = Button("redo", "Redo")


def undo_buttons(offer: Undoable) -> ButtonRow:
    """Return Undo. Its id has the entry's revision, which is the entry's key in the store."""
    return (UNDO(offer.revision),)


def redo_buttons(offer: Redoable) -> ButtonRow:
    """Return Redo. Its id has the entry's number and time, since an erase restarts the numbers."""
    return (REDO(offer.label, offer.made_at),)


class Here(NamedTuple):
    """Where the history is being read. A DM has no server."""

    server: int | None
    channel: int


def history_card(
    entries: Sequence[Entry], here: Here, *, page: int, member: int | None, words: str
) -> Card:
    """Build one page of the history. `member` and `words` are what was searched for, if anything.

    `entries` are this page's, newest first, and one more if there is another page.
    """
    entries_on_page = entries[:PER_PAGE]
    has_next_page = len(entries) > PER_PAGE
    if entries_on_page:
        body = _page_text(entries_on_page, here)
    elif member or words:
        body = "No entry matches."
    else:
        body = "Nothing has happened here yet."

    search_to_repeat = (member or "", words)  # These go into the ids of Previous and Next.
    previous_and_next = page_buttons(PAGE, page, has_next_page, *search_to_repeat)
    return Card(
        title="History",
        body=body,
        rows=(previous_and_next, *_show_button_rows(entries_on_page)),
        footer=f"Newest first · page {page + 1}",
        private=True,
    )


def entry_card(entry: Entry, here: Here) -> Card:
    """Build the card that shows one entry in full."""
    return Card(
        headline=f"**History**: entry {entry.label}",
        body=_entry_text(entry, here, in_full=True),
        rows=_show_button_rows([entry]),
        private=True,
    )


def _page_text(entries: Sequence[Entry], here: Here) -> str:
    """Lay entries out for one message.

    If that has more formatted pieces than Discord draws, each entry is cut to an equal number.
    """
    text = "\n\n".join(_entry_text(entry, here) for entry in entries)
    if count_formatted_pieces(text) <= MAX_PIECES:
        return text
    pieces_per_entry = MAX_PIECES // len(entries)
    return "\n\n".join(_entry_text(entry, here, most_pieces=pieces_per_entry) for entry in entries)


def _entry_text(
    entry: Entry, here: Here, *, in_full: bool = False, most_pieces: int = MAX_PIECES
) -> str:
    """Lay an entry out as its card was, with its stamp in the small print.

    Unless it is wanted `in_full`, a long one is cut short and says how to read all of it.
    """
    stamp = _stamp(entry, here)
    # A line may start with a line break, but here a blank line is what separates entries.
    stripped_lines = [line.but(text=line.text.strip()) for line in entry.lines]
    layout = Layout.of(stripped_lines)
    small_print = _small_print(entry, layout, in_full=in_full)
    with_dice_tags = join_lines(
        layout.verdict, layout.words, layout.throws, layout.changes, small_print
    )
    text = as_text(with_dice_tags)  # The dice as numbers in brackets, and not as emoji.

    if not in_full:
        how_to_read_all = f"… all of it: `/history entry:{entry.label}`"
        room = max(LEAST_ROOM_FOR_TEXT, ROOM_PER_ENTRY - len(stamp) - len(how_to_read_all))
        pieces_left = most_pieces - count_formatted_pieces(stamp + how_to_read_all)
        text_pages = pages(text, room, most_pieces=pieces_left)
        text = text_pages[0]
        is_cut_short = len(text_pages) > 1
        if is_cut_short:
            return join_lines(text, how_to_read_all, stamp)

    if small_print:
        return join_with_dots(text, stamp)  # on the same line
    return join_lines(text, stamp)


def _small_print(entry: Entry, layout: Layout, *, in_full: bool) -> str:
    """Write how the result was worked out, and the edition and house rules that applied.

    In a list of entries, the rules are left out of any entry that has other small print.
    """
    if layout.small_print_pieces and not in_full:
        return layout.small_print()
    edition_and_house_rules = escape(entry.rules)
    return layout.small_print(edition_and_house_rules)  # They follow its own small print.


def _stamp(entry: Entry, here: Here) -> str:
    """Write the entry's number and time, and whether it is from elsewhere, undone or secret."""
    unix_time = int(entry.at.timestamp())
    date_and_time = f"<t:{unix_time}:f>"  # Discord shows this tag in the reader's time zone.
    parts = [_linked_number(entry, here), date_and_time]
    scene_or_linked_channel = entry.history_channel
    if scene_or_linked_channel is not None and scene_or_linked_channel != here.channel:
        parts.append(f"<#{scene_or_linked_channel}>")
    if entry.undone:
        parts.append("**undone**")
    if entry.is_secret:
        parts.append("secret")
    return join_with_dots(*parts)


def _linked_number(entry: Entry, here: Here) -> str:
    """Write the entry's number, as a link to its reply if that is known."""
    number = f"#{entry.label}"
    if not entry.channel or not entry.message:
        return number
    server = here.server or "@me"  # A link into a DM has this in place of a server.
    return f"[{number}](https://discord.com/channels/{server}/{entry.channel}/{entry.message})"


def _show_button_rows(entries: Sequence[Entry]) -> tuple[ButtonRow, ButtonRow]:
    """Return Show buttons for imported secret rolls, whose own cards are gone."""
    buttons = []
    for entry in entries:
        secret_roll_id = entry.shown_tracker_id  # Only an entry that came from an export has this.
        if secret_roll_id:
            buttons.append(SHOW(secret_roll_id, label=f"Show #{entry.label}"))
    first_row = tuple(buttons[:SHOW_BUTTONS_PER_ROW])
    second_row = tuple(buttons[SHOW_BUTTONS_PER_ROW:])
    return first_row, second_row
