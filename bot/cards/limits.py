"""Fit text into Discord's limits.

A card is sent as a message's own text (`headline`, pings and `plain_text`) and an embed (`body` and
`footer`). Each text is limited in length, and in its *pieces*: bold spans, mentions, emoji, etc.
"""

import re
from collections.abc import Iterator, Mapping
from math import ceil

from bot.cards.dice import NO_EMOJI, with_dice, without_forged_dice
from bot.cards.parts import Card
from bot.cards.words import join_lines, ping_line
from bot.table.faces import Face
from bot.table.values import with_bold_names

MAX_BODY = 4000
MAX_TEXT = 2000
MAX_OPTION_TEXT = 100
LONGEST_HEADLINE = 500
LONGEST_FOOTER = 1000
ROOM_UNDER_HEADLINE = 600
"""How much of `MAX_TEXT` a headline must leave for the pings and the plain text."""
BYTES_PER_UNIT = 2  # of UTF-16
NO_LINE_LIMIT = 10**6
MAX_PINGS = 25
MAX_PIECES = 180
"""Clients stop drawing a text after 199 formatted pieces (discord-api-docs issue 8501)."""

ESCAPED_MARK = r"\\."  # \*
CODE = r"`[^`\n]*`"  # `2d6`
TAG = r"<[^<>\n]*>"  # <@123>, or a time or a custom emoji
LINK_START = r"https?://"
LINE_MARK = r"^(?:-|-#|#+|>) "  # "- item", "-# small print", "## heading", "> quotation"
EMOJI = r"[\u2600-\u27bf\U0001f000-\U0001faff]"
WHOLE_PIECE = f"{CODE}|{TAG}|{LINK_START}|{LINE_MARK}|{EMOJI}"
SPAN_MARK = r"\*\*?|__|~~"  # Either end of **bold**, *italics*, __underlined__ or ~~struck out~~
# An escaped mark is plain text. It is matched first so that it is not taken for a piece.
PIECE = re.compile(f"{ESCAPED_MARK}|(?P<whole>{WHOLE_PIECE})|(?P<half>{SPAN_MARK})", re.MULTILINE)
ESCAPE_OR_BOLD = re.compile(rf"(?P<escaped>{ESCAPED_MARK})|\*\*")
SPACE_AFTER_COMMA = re.compile(r"(?<=,) ")
ZERO_WIDTH_SPACE = "\u200b"
MENTION_START = re.compile(r"(?<!\\)<")
"""A `<` with no backslash before it. A title or a footer would show its mention as a bare id."""


def utf16_length(text: str) -> int:
    """Count text in UTF-16 units, the stricter of the two ways in which Discord counts."""
    return len(text.encode("utf-16-le")) // BYTES_PER_UNIT


def clip(text: str, limit: int) -> str:
    """Cut text to `limit` UTF-16 units, ending in an ellipsis if it was longer."""
    surely_fits = 2 * len(text) <= limit  # A quick test: a character is at most two units.
    if surely_fits or utf16_length(text) <= limit:
        return text
    kept_units = limit - len("…")
    kept_bytes = text.encode("utf-16-le")[: kept_units * BYTES_PER_UNIT]
    return kept_bytes.decode("utf-16-le", "ignore") + "…"  # "ignore" drops a character cut in two.


def count_formatted_pieces(text: str) -> int:
    """Count the formatted pieces of a text, such as bold spans, mentions and emoji."""
    kinds = [match.lastgroup for match in PIECE.finditer(text)]
    spans = ceil(kinds.count("half") / 2)  # A span such as **bold** has a mark at each end.
    return kinds.count("whole") + spans


def fits(text: str, limit: int) -> bool:
    """Whether Discord would take all of a text, and its clients draw all of it."""
    return utf16_length(text) <= limit and count_formatted_pieces(text) <= MAX_PIECES


def pages(
    text: str, limit: int = MAX_BODY, most_lines: int = NO_LINE_LIMIT, most_pieces: int = MAX_PIECES
) -> list[str]:
    """Cut text into pages between its lines, so that Markdown stays whole."""
    page: list[str] = []
    all_pages = [page]
    used_length = 0
    used_pieces = 0
    for line in _short_lines(with_bold_names(text), limit, most_pieces):
        line_length = utf16_length(line)
        line_pieces = count_formatted_pieces(line)
        is_too_long = used_length + line_length > limit or len(page) >= most_lines
        has_too_many_pieces = used_pieces + line_pieces > most_pieces
        if page and (is_too_long or has_too_many_pieces):
            page = []
            all_pages.append(page)
            used_length = 0
            used_pieces = 0
        page.append(line)
        used_length += line_length + len("\n")
        used_pieces += line_pieces

    page_texts = ["\n".join(page_lines).strip() for page_lines in all_pages]
    filled_pages = [page_text for page_text in page_texts if page_text]
    if not filled_pages:
        return [""]
    return filled_pages


def _short_lines(text: str, limit: int, most_pieces: int) -> Iterator[str]:
    """Yield each line. One with too many pieces, such as a row of dice, breaks after a comma."""
    for line in text.split("\n"):
        items: list[str] = []
        used_pieces = 0
        for item in SPACE_AFTER_COMMA.split(clip(line, limit)):
            item_pieces = count_formatted_pieces(item)
            if items and used_pieces + item_pieces > most_pieces:
                yield " ".join(items)
                items = []
                used_pieces = 0
            items.append(item)
            used_pieces += item_pieces
        yield " ".join(items)


def shortened_headline(headline: str) -> str:
    """Cut a headline that is too long. Its bold is removed, since a cut could leave a lone `**`."""
    if utf16_length(headline) <= LONGEST_HEADLINE:
        return headline
    without_bold = ESCAPE_OR_BOLD.sub(r"\g<escaped>", headline)  # Keeps escapes, and drops `**`.
    return clip(without_bold, LONGEST_HEADLINE)


def message_text(card: Card) -> str:
    """Write the text that stands outside the embed. With no embed, it includes the footer."""
    headline = card.headline or f"**{card.title}**"
    headline = clip(headline, MAX_TEXT - ROOM_UNDER_HEADLINE)
    has_embed = bool(card.body or card.picture)
    small_print = ""
    if card.footer and not has_embed:
        small_print = f"-# {card.footer}"
    return join_lines(headline, card.ping_line, card.plain_text, small_print)


def fit_to_discord(card: Card, emoji: Mapping[Face, str] = NO_EMOJI) -> list[Card]:
    """Return the card ready to send, split into several if it is too long for one message.

    Plain text or a footer that is too long for its own place is moved into the body, not cut.
    """
    if len(card.pings) > MAX_PINGS:
        with_first_pings = card.but(pings=card.pings[:MAX_PINGS])
        other_pings = Card(headline="Continued", pings=card.pings[MAX_PINGS:])
        return fit_to_discord(with_first_pings, emoji) + fit_to_discord(other_pings)

    if card.body:
        card = card.but(body=join_lines(card.body, card.waiting_sentence))
    else:
        card = card.but(plain_text=join_lines(card.plain_text, card.waiting_sentence))
    card = _with_tags_written_out(card, emoji)

    # With no body, `message_text` writes the footer outside the embed, where a mention works.
    has_mention_in_footer = bool(card.body and MENTION_START.search(card.footer))
    if has_mention_in_footer or utf16_length(card.footer) > LONGEST_FOOTER:
        card = _with_small_print_in_body(card)
    if not fits(message_text(card), MAX_TEXT):
        body = join_lines(card.plain_text, card.body)
        # An invisible body still makes an embed, which moves the footer out of the message's text.
        card = card.but(plain_text="", body=body or ZERO_WIDTH_SPACE)
    if fits(card.body, MAX_BODY):
        return [card]
    return _one_card_for_each_page(card)


def _with_tags_written_out(card: Card, emoji: Mapping[Face, str]) -> Card:
    """Replace the stored tags for members and dice with names, and with emoji or numbers."""

    def readable(text: str, *, as_pictures: bool = False) -> str:
        if "<" not in text:  # Every tag and custom emoji starts with "<".
            return text
        text = with_bold_names(text)
        text = without_forged_dice(text, emoji)  # A member may have typed one of our dice emoji.
        return with_dice(text, emoji, as_pictures=as_pictures)

    return card.but(
        title=readable(card.title),
        headline=readable(card.headline),
        ping_line=readable(ping_line(card.pings, headline=card.headline)),
        plain_text=readable(card.plain_text),
        body=readable(card.body, as_pictures=card.shows_dice_as_pictures),
        footer=readable(card.footer),
    )


def _with_small_print_in_body(card: Card) -> Card:
    """Move the footer into the body, except for its last item, the history entry's number."""
    small_print, _, entry_number = card.footer.rpartition(" · ")
    one_item_to_a_line = small_print.replace(" · ", "\n")
    short_lines = _short_lines(with_bold_names(one_item_to_a_line), MAX_BODY, MAX_PIECES)
    body = join_lines(card.body, *short_lines)
    return card.but(body=body, footer=clip(entry_number, LONGEST_FOOTER))


def _one_card_for_each_page(card: Card) -> list[Card]:
    """Split a long body over cards. The first has the headline, and the last has the buttons."""
    bodies = pages(card.body)
    cards = []
    for number, body in enumerate(bodies, start=1):
        page = card.but(body=body)
        if number > 1:
            page = page.but(headline="Continued", ping_line="", plain_text="", pings=())
        if number < len(bodies):
            page = page.but(rows=(), footer="", picture=None, file=None)
        cards.append(page)
    return cards
