"""Lay out the panel of `/play`: what waits for its reader, their own tracks, and what is open.

A *shortcut* is a button that runs a slash command, and asks for its options in a form.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card
from bot.cards.words import join_lines
from bot.features.board.cards import board_row, bring_up_menu, trackers_on_board
from bot.features.board.pending import Pending, awaited_in, how_much_waits, rows_for_here
from bot.table.refusal import Offer
from bot.table.seen import Seen
from bot.table.text import shorten
from bot.table.tracker import Tracker
from bot.table.values import Person

MOST_IN_SECTION = 4
"""A section has few rows, so that the panel fits a phone. The panel's menu lists more."""
MOST_WAITING_BUTTONS = 2
LONGEST_NAME_ON_BUTTON = 14

ROLL = Button("play.roll", "Roll", "primary")
START = Button("play.start", "Start")
SHEET = Button("play.sheet", "Sheet")
OTHER_GAME = Button("play.games", "Other game")
WAITING = Button("play.waiting", style="primary")
"""Brings up the card of something that waits for the reader."""
BACK = Button("play.back", "Back")

# The id of each of these three holds the full name of a shortcut's command.
SHORTCUT = Button("play.open")
SUBMIT = Button("play.form")
REOPEN = Button("play.reopen", "Open again", "primary")


@dataclass(frozen=True)
class Reopen(Offer):
    """Offers a button that opens a shortcut's form again, after its answers were refused."""

    command: str


def reopen_button(offer: Reopen) -> ButtonRow:
    return (REOPEN(offer.command),)


def panel(view: Seen, pending: Pending, character: Person, buttons: Sequence[ButtonRow]) -> Card:
    """Build the panel of the view's reader, who plays this `character`."""
    pending_ids = {tracker.id for tracker in pending.here}
    on_character = []
    in_scene = []
    for tracker in trackers_on_board(view):
        if tracker.id in pending_ids:
            continue
        # A tracker that follows its holder is part of a character, as wounds are. Those of other
        # characters are left off the panel.
        if not tracker.follows_holder:
            in_scene.append(tracker)
        elif tracker.holder and tracker.holder.key == character.key:
            on_character.append(tracker)

    waiting_here = rows_for_here(pending, view, MOST_IN_SECTION)
    waiting_elsewhere = _rows_for_elsewhere(pending, view)
    sections = [
        join_lines(*waiting_here, *waiting_elsewhere),
        _section("Your character", on_character, view),
        _section("Open here", in_scene, view),
    ]
    menu = bring_up_menu([*pending.here, *on_character, *in_scene], view)  # It opens their cards.
    return Card(
        headline=f"**Play**: {how_much_waits(pending)}",
        body="\n\n".join(section for section in sections if section),
        rows=(_waiting_buttons(pending), *buttons, menu),
        private=True,
    )


def _waiting_buttons(pending: Pending) -> ButtonRow:
    """Return a button that brings up the card of each of the first few things that wait.

    The panel's own Roll cannot answer them, since it always makes a new, separate roll.
    """
    buttons = []
    for tracker in pending.here[:MOST_WAITING_BUTTONS]:
        name = tracker.name or tracker.noun.capitalize()
        label = f"▶ {shorten(name, LONGEST_NAME_ON_BUTTON)}"
        buttons.append(WAITING(tracker.id, label=label))
    return tuple(buttons)


def _section(heading: str, trackers: Sequence[Tracker], view: Seen) -> str:
    if not trackers:
        return ""
    rows = [board_row(tracker, view) for tracker in trackers[:MOST_IN_SECTION]]
    left_out = len(trackers) - len(rows)
    if left_out:
        rows.append(f"And {left_out} more, on `/board`.")
    return join_lines(f"__{heading}__", *rows)


def _rows_for_elsewhere(pending: Pending, view: Seen) -> list[str]:
    """Name the other channels in which the reader is awaited. For a GM, also list what waits."""
    if not view.audience.gm:
        return [awaited_in(pending.elsewhere)]

    rows = []
    rows_left = MOST_IN_SECTION
    not_fully_listed = []
    for channel, trackers in sorted(pending.elsewhere.items()):
        listed = trackers[:rows_left]
        rows_left -= len(listed)
        if listed:
            rows.append(f"__In <#{channel}>__")
        for tracker in listed:
            view_of_its_scene = view.in_scene(tracker.scene)
            rows.append(board_row(tracker, view_of_its_scene))
        if len(listed) < len(trackers):
            not_fully_listed.append(channel)
    return [*rows, awaited_in(not_fully_listed)]


def choice_card(question: str, rows: Sequence[ButtonRow]) -> Card:
    """Build a card of shortcuts, which takes the panel's place until Back is pressed."""
    return Card(headline=f"**Play**: {question}", rows=(*rows, (BACK(),)), private=True)
