"""Build a member's recap, and the button that publishes a GM's wrap-up.

A recap tells one member what waits for them, and what has changed since they last acted. It is
written from a digest, whose `stretch` sums up the journal entries of that time. A wrap-up is a GM's
public summary of an evening's play.
"""

from collections.abc import Sequence, Set

from bot.cards.buttons import Button, ButtonRow
from bot.cards.layout import Layout
from bot.cards.parts import Card
from bot.cards.play_button import PLAY
from bot.cards.words import join_lines
from bot.features.board.cards import bring_up_menu
from bot.features.board.pending import awaited_in, how_much_waits, pending_for_reader, rows_for_here
from bot.features.clocks.trackers import Clock
from bot.features.evenings.digest import Digest, news_rows
from bot.features.evenings.moves.wrapup_drafts import Publishing
from bot.features.history.cards.entries import PAGE as HISTORY_PAGE
from bot.table.seen import Seen
from bot.table.text import count
from bot.table.tracker import Tracker

MAX_PENDING_SHOWN = 10
MAX_NEWS_SHOWN = 20

PUBLISH = Button("wrapup.publish", "Publish", "primary")


def publish_button(offer: Publishing) -> ButtonRow:
    """Return the Publish button. The fingerprint is a hash of the draft that the GM was shown."""
    return (PUBLISH(offer.draft_id, offer.fingerprint),)


def recap(digest: Digest, view: Seen, table_id: int, overdue: Set[str]) -> Card:
    """Build a member's recap. `overdue` has the ids of the trackers that are past a deadline."""
    pending = pending_for_reader(view, table_id, overdue)
    this_channel_rows = rows_for_here(pending, view, MAX_PENDING_SHOWN)
    other_channels_row = awaited_in(pending.elsewhere)
    pending_section = join_lines(*this_channel_rows, other_channels_row)
    wrap_up_section = _wrap_up_section(digest)
    shown_pending = pending.here[:MAX_PENDING_SHOWN]
    news_section = _news_section(digest, shown_pending, wrap_up_section)
    sections = [pending_section, news_section, wrap_up_section]

    footer = ""
    if digest.stretch.entry_count:
        footer = count(digest.stretch.entry_count, "new entry", "new entries")

    # The button opens the history at its start, with neither of its two filters.
    first_page = 0
    any_member = ""
    any_words = ""
    history_button = HISTORY_PAGE(first_page, any_member, any_words, label="Entries")
    menu_of_pending_cards = bring_up_menu(pending.here, view)
    return Card(
        headline=f"**Recap**: {how_much_waits(pending)}",
        body="\n\n".join(section for section in sections if section),
        rows=(menu_of_pending_cards, (PLAY(), history_button)),
        footer=footer,
        private=True,
    )


def _news_section(digest: Digest, pending: Sequence[Tracker], wrap_up_section: str) -> str:
    """List the changes that the card's other sections do not show."""
    if not digest.news:
        return f"Nothing has changed {digest.span_text}."

    pending_ids = {tracker.id for tracker in pending}
    other_news = []
    for news in digest.news:
        is_in_wrap_up = _has_row(wrap_up_section, news.text)
        # A clock's news is kept even if the clock is pending: only the news says how far it moved.
        is_in_pending = news.tracker.id in pending_ids and not isinstance(news.tracker, Clock)
        if not is_in_pending and not is_in_wrap_up:
            other_news.append(news)
    if not other_news:
        return ""
    rows = news_rows(other_news, MAX_NEWS_SHOWN)
    return join_lines(f"__What has changed {digest.span_text}__", *rows)


def _has_row(section: str, text: str) -> bool:
    """Whether a whole row of the section, below its heading, is `- ` and this text."""
    row_between_line_breaks = f"\n- {text}\n"
    return row_between_line_breaks in f"{section}\n"


def _wrap_up_section(digest: Digest) -> str:
    """Repeat the last wrap-up, if the reader has not played since or nothing has changed."""
    wrap_up = digest.last_wrap_up
    if wrap_up is None:
        return ""
    # The stretch goes back to the reader's last move.
    has_played_since = not digest.stretch.reaches_wrap_up
    if digest.news and has_played_since:
        return ""
    timestamp = int(wrap_up.at.timestamp())
    time_ago = f"<t:{timestamp}:R>"  # Discord shows this tag as "3 days ago" or the like.
    layout = Layout.of(wrap_up.lines)  # It sorts the lines by kind. `words` are the remarks.
    return join_lines(f"__The last wrap-up, {time_ago}__", layout.words, layout.changes)
