"""Keep a public card to one row of buttons, with More for the others.

A card's *own* buttons are those of the tracker (a clock, an action) that it shows. *Offers* are
further buttons, such as Try again, that belong to the one move that the card answers.
"""

from collections.abc import Sequence
from itertools import chain

from bot.cards.buttons import Button, ButtonRow, Control
from bot.table.values import fingerprint

MORE = Button("more", "More")
"""Its arguments are the tracker's id, the `buttons_fingerprint`, and perhaps `BROUGHT_UP`."""
BROUGHT_UP = "up"
"""Marks a card that someone only asked to see, as opposed to the reply to a change."""
MOST_SHOWN = 4  # buttons in a row, counting More
PLACES_KEPT_FROM_OFFERS = 2
"""Offers leave at least this many places in the row for the tracker's own buttons and More."""

# Discord's limits
MAX_ROWS = 5
MAX_IN_A_ROW = 5

# Widths, in letters
PHONE_WIDTH = 45
BUTTON_PADDING = 6


def buttons_fingerprint(rows: Sequence[ButtonRow]) -> str:
    """Hash the ids of a card's buttons, so that More can tell if the card is out of date.

    The ids are enough: a button such as Confirm has in its id a hash of what it would confirm.
    """
    return fingerprint([button.id for button in chain(*rows)])


def collapsed(rows: Sequence[ButtonRow], offered: ButtonRow, more: Control) -> ButtonRow:
    """Reduce a card's own `rows` and its offers to one row, which ends in `more` if any are hidden.

    Offers are never put behind More, because it can bring back only the tracker's own buttons.
    Any offers for which the row has no room are dropped.
    """
    # A button that `is_behind_more` goes last, and stays hidden even if there is room.
    own = tuple(sorted(chain(*rows), key=lambda button: button.is_behind_more))
    room_for_offers = MOST_SHOWN - min(PLACES_KEPT_FROM_OFFERS, len(own))
    shown_offers = offered[:room_for_offers]
    whole_row = own + shown_offers
    must_hide_one = any(button.is_behind_more for button in own)
    if not own or (_fits(whole_row) and not must_hide_one):
        return whole_row

    ending = (*shown_offers, more)
    # Show the card's first row even if it is too wide for a phone, and always at least one button.
    least_shown = max(1, len(rows[0]))
    shown_count = _count_shown(own, ending, at_least=least_shown)
    short_row = own[:shown_count] + ending
    hidden_count = len(own) - shown_count
    if hidden_count > 1 or must_hide_one:
        return short_row
    # Swapping a single button for More is worth it only if the row then fits.
    if hidden_count == 1 and _fits(short_row):
        return short_row
    return whole_row


def _count_shown(own: ButtonRow, ending: ButtonRow, *, at_least: int) -> int:
    """Count how many of `own` to show before `ending`: `at_least`, and then all that fit a phone.

    The row never has more than `MOST_SHOWN` buttons, even if that means fewer than `at_least`.
    """
    room = MOST_SHOWN - len(ending)
    shown_count = min(room, at_least)
    for button in own[shown_count:room]:
        if button.is_behind_more or not _fits((*own[:shown_count], button, *ending)):
            break
        shown_count += 1
    return shown_count


def wrap_into_rows(buttons: Sequence[Control]) -> tuple[ButtonRow, ...]:
    """Break buttons into rows that fit a phone, or into full rows if there would be too many."""
    rows: list[ButtonRow] = []
    for button in buttons:
        if rows and _fits((*rows[-1], button)):
            rows[-1] += (button,)
        else:
            rows.append((button,))
    if len(rows) <= MAX_ROWS:
        return tuple(rows)

    full_rows = []
    for start in range(0, len(buttons), MAX_IN_A_ROW):
        full_rows.append(tuple(buttons[start : start + MAX_IN_A_ROW]))
    return tuple(full_rows[:MAX_ROWS])


def _fits(row: ButtonRow) -> bool:
    width = sum(len(button.label) + BUTTON_PADDING for button in row)
    return len(row) <= MOST_SHOWN and width <= PHONE_WIDTH
